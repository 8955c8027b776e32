"""Reads mkdocs.yml for the Markdown blocks, which run without MkDocs' own configuration."""

from collections.abc import Iterator
from typing import Any

import yaml

from calc.publish.project import ROOT


def load_site_config() -> Any:
    # `BaseLoader` ignores MkDocs' custom YAML tags, and loads every scalar as a string.
    return yaml.load((ROOT / "mkdocs.yml").read_text("utf-8"), yaml.BaseLoader)


def _iter_nav_files(entry: Any) -> Iterator[str]:
    if isinstance(entry, str):
        yield entry
    else:
        for children in entry.values() if isinstance(entry, dict) else entry:
            yield from _iter_nav_files(children)


def list_page_files() -> list[str]:
    return list(_iter_nav_files(load_site_config()["nav"]))


def list_lesson_files() -> list[str]:
    """Return the Markdown files of the numbered lessons, in course order."""
    config = load_site_config()
    return list(_iter_nav_files(config["nav"][: int(config["extra"]["lesson_groups"])]))
