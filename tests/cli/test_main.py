"""I/O errors and signals end the command without a traceback."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from calc.cli import evaluate
from calc.cli.main import main
from tests.support.site import ROOT

COMMAND = [sys.executable, "-c", "import sys, calc.cli.main as m; sys.exit(m.main())"]
TABLE = b"real,pred\n1,1\n0,1\n0,0\n1,0\n"


def run_with_stdout(output, *arguments):
    process = subprocess.run(
        [*COMMAND, *arguments], input=TABLE, stdout=output, stderr=subprocess.PIPE, cwd=ROOT
    )
    return process.returncode, process.stderr.decode()


def test_broken_pipe_exits_silently():
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    with os.fdopen(write_descriptor, "wb") as pipe:
        assert run_with_stdout(pipe, "evaluar", "-") == (141, "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a device that is always full")
def test_full_disk_is_reported():
    with Path("/dev/full").open("wb") as full:
        code, errors = run_with_stdout(full, "evaluar", "-")
    assert code == 1
    assert errors == "Error: No se pudo escribir el resultado: no queda espacio en el disco.\n"


def test_sigint_exits_silently():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "evaluar", "-"], cwd=ROOT, **pipes) as process:
        # More than a pipe holds, so this returns only once the command is reading.
        process.stdin.write(TABLE * 50_000)
        process.send_signal(signal.SIGINT)
        assert process.communicate() == (b"", b"")
    assert process.returncode == 130


def test_memory_error_is_reported(monkeypatch, capsys):
    monkeypatch.setattr(evaluate, "run_evaluate", lambda _: bytearray(2**62))
    assert main(["evaluar", "datos.csv"]) == 1
    assert capsys.readouterr().err.startswith("Error: No hay memoria suficiente.")
