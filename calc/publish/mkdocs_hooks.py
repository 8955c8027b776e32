"""The MkDocs hooks, which add the assets to the site. No other module imports MkDocs.

`calc` is imported inside each hook, so that `mkdocs serve` reloads edited code.
"""

import os
import re
import sys
from pathlib import Path
from typing import Any, Literal

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

_session = {"authoring": False}


def on_startup(command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
    _session["authoring"] = command == "serve"


def on_config(config: MkDocsConfig) -> None:
    config.extra["authoring"] = _session["authoring"]
    if _session["authoring"]:
        for name in [name for name in sys.modules if name.partition(".")[0] == "calc"]:
            del sys.modules[name]


def on_files(files: Files, config: MkDocsConfig) -> Files:
    from calc.publish.assets import build_assets, is_published

    assets = build_assets()
    config.extra |= {"script": assets.script_path, "style_sheet": assets.style_sheet_path}
    added = [File.generated(config, path, content=data) for path, data in assets.files.items()]
    return Files([*(file for file in files if is_published(file.src_uri)), *added])


def on_page_content(html: str, page: Page, **_: Any) -> None:
    from calc.publish.runtime.modules import find_main_bundle

    page.meta["main_bundle"] = find_main_bundle(html)
    # MkDocs validates links against the ids in the Markdown, which lacks the generated blocks.
    calculator_ids = re.findall(r'<section class="calculator" id="([^"]+)"', html)
    page.present_anchor_ids = {*(page.present_anchor_ids or ()), *calculator_ids}


def on_post_page(output: str, **_: Any) -> str:
    from calc.publish.blocks.calculator_block import adopt_heading

    return adopt_heading(output)


def on_post_build(config: MkDocsConfig) -> None:
    from calc.downloads import write_downloads
    from calc.publish.assets import write_service_worker
    from calc.publish.search import add_keywords

    site_directory = Path(config.site_dir)
    add_keywords(site_directory)
    write_service_worker(site_directory, config.extra["script"])
    # The wheel's build hook disables them.
    if os.environ.get("METRICAS_DOWNLOADS") != "0":
        write_downloads(site_directory, site_directory)
