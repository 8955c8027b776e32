"""Runs `metricas evaluar` on a path or on a text."""

import json

import pytest

from calc.cli.main import main


@pytest.fixture
def run_command(tmp_path, capsys):
    def run_command(source, *options):
        if isinstance(source, str):
            (path := tmp_path / "datos.csv").write_text(source, "utf-8")
        else:
            path = source
        return main(["evaluar", str(path), *map(str, options)]), *capsys.readouterr()

    return run_command


@pytest.fixture
def run_json(run_command):
    def run_json(source, *options):
        exit_code, output, errors = run_command(source, *options, "--json")
        assert exit_code == 0, errors
        return json.loads(output)

    return run_json


@pytest.fixture
def run_failing(run_command):
    def run_failing(source, *options):
        exit_code, output, errors = run_command(source, *options)
        assert (exit_code, output) == (1, "")
        return errors

    return run_failing
