"""The Markdown extension and the runtime's packing."""

import gzip
import html
import io
import json
import lzma
import re
import struct
import tomllib
from pathlib import Path

import markdown
import material
import pytest

from calc.publish import project
from calc.publish.project import BuildError, compute_digest
from calc.publish.runtime import bytecode
from calc.publish.runtime.archives import read_zip
from calc.publish.runtime.splitting import split_module
from tests.support.site import CALCULATORS, PAGES, ROOT


def convert_markdown(text):
    return markdown.markdown(text, extensions=["fenced_code", "calc.publish.blocks.extension"])


def test_formulas_become_mathml_but_code_stays_code():
    page = convert_markdown(
        "Sea $x$.\n\n$$ \\frac{VP}{2} $$\n\n`$y$`\n\n```\n$$ z $$\n::: calculator no\n```"
    )
    assert page.count("<math") == 2
    assert 'class="ink-tp">VP<' in page
    assert "<code>$y$</code>" in page


def test_a_cell_named_inside_words_is_left_alone():
    assert "Tasa\u00a0de\u00a0FP</mi>" in html.unescape(convert_markdown(r"$\text{Tasa de FP}$"))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("::: calculator nada", ImportError),
        ("::: figures.render_counts 1", TypeError),
        (r"$\fracc$", ValueError),
    ],
)
def test_a_bad_block_stops_the_build(text, error):
    with pytest.raises(error):
        convert_markdown(text)


def test_another_python_version_may_not_compile_the_runtime():
    with pytest.raises(BuildError, match=r"Python 3\.15"):
        bytecode.validate_compiler((3, 15))


def read_runtime_file(site, name):
    [path] = site.glob(f"assets/*/{name}.xz")
    return lzma.decompress(path.read_bytes())


def read_bundle(site, name):
    return read_zip(read_runtime_file(site, name))


def test_the_first_lesson_gets_only_bytecode_and_only_its_own(site):
    paths = [*read_bundle(site, "stdlib"), *read_bundle(site, "first")]
    assert [path for path in paths if not path.endswith(".pyc")] == ["index.json"]
    excluded = ("zipfile", "numpy", "xml", "inspect", "calc/exercises/topics")
    excluded += ("calc/predictions", "calc/parsing/pasted")
    assert [path for path in paths if path.startswith(excluded)] == []


def test_the_index_has_untraced_library_modules_and_no_host_code(site):
    bundles_by_module = json.loads(read_bundle(site, "first")["index.json"])["bundles"]
    assert bundles_by_module["numpy"] == ["numpy"]
    assert bundles_by_module["encodings.koi8_r"] == []
    assert "encodings/koi8_r.pyc" in read_bundle(site, "fallback")
    excluded = ("calc.cli", "calc.publish", "numpy.random", "encodings.gbk", "encodings.big5")
    assert [name for name in bundles_by_module if name.startswith(excluded)] == []


def measure_first_download(site, page):
    """Return the bytes that `page` transfers before its first result, from a host that gzips."""
    file = site / page / "index.html"
    text = file.read_text("utf-8")
    main_bundle = re.search('name="calculators" content="(.+?)"', text)[1]
    names = ["primary.wasm", "pyodide.asm.mjs", "worker.js", "stdlib", "first", main_bundle]
    if page == "predicciones/":
        names += ["secondary.patch", "numpy"]
    runtime = [path.read_bytes() for name in names for path in site.glob(f"assets/*/{name}.xz")]
    linked = re.findall(r'(?:src|href)="([^"]+\.(?:css|js))"', text.partition("</head>")[0])
    texts = [file.read_bytes(), *((file.parent / path).read_bytes() for path in linked)]
    return sum(map(len, [*runtime, *map(gzip.compress, texts)]))


def test_downloads_before_a_first_result_are_within_budget(site):
    pages = [page for page, _, scope in CALCULATORS if scope == "calculadora"]
    sizes = {page: measure_first_download(site, page) for page in pages}
    assert 1e6 < sizes[""] < 2.1e6
    assert sizes.pop("predicciones/") < 4.5e6
    assert {page: size for page, size in sizes.items() if size > sizes[""] + 0.15e6} == {}


def test_the_patch_restores_the_full_module():
    module = (project.PYODIDE / "pyodide.asm.wasm").read_bytes()
    primary, patch = split_module(module, profile=range(0, 20_000, 7))
    assert len(primary) < len(module) / 2
    [splice_count] = struct.unpack_from("<I", patch)
    inserted = io.BytesIO(patch[4 + 12 * splice_count :])
    parts, offset = [], 0
    for start, delete_count, insert_count in struct.iter_unpack(
        "<3I", patch[4:][: 12 * splice_count]
    ):
        parts += [primary[offset:start], inserted.read(insert_count)]
        offset = start + delete_count
    assert compute_digest(b"".join(parts) + primary[offset:]) == compute_digest(module)


def test_compilation_is_reproducible(site, tmp_path, monkeypatch):
    """Otherwise every deployment would make readers download the runtime again."""
    monkeypatch.setattr(project, "CACHE", tmp_path)
    published = read_bundle(site, "stdlib")
    sources = bytecode.load_library_sources()
    published_sources = {path[:-1]: sources[path[:-1]] for path in published}
    assert bytecode.compile_sources("libraries", published_sources) == published


def test_the_docs_name_the_wheel_that_is_published():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    texts = [page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]]
    listed = set(re.findall(r"descargas/(\S+\.whl)", "\n".join(texts)))
    assert listed == {f"metricas_de_clasificacion-{version}-py3-none-any.whl"}


def test_a_pasted_link_shows_the_pages_own_title_and_summary(site):
    pages = [(site / page / "index.html").read_text("utf-8") for page in PAGES]
    for name in ("title", "description"):
        contents = {re.search(f'property="og:{name}" content="([^"]+)"', page)[1] for page in pages}
        assert len(contents) == len(PAGES)


def test_the_notices_name_every_library_inside_the_themes_scripts(site):
    maps = Path(material.__file__).parent.glob("templates/assets/javascripts/**/*.js.map")
    sources = [source for file in maps for source in json.loads(file.read_bytes())["sources"]]
    libraries = set(re.findall(r"node_modules/([^/]+)", " ".join(sources)))
    listed = re.findall(r"=== (\S+)", (site / "avisos/tema.txt").read_text("utf-8"))
    assert "rxjs" in libraries
    assert libraries <= set(listed)
