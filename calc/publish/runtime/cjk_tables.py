"""Removes the tables of the Chinese, Japanese and Korean codecs, 0.15 MB of compressed data.

The browser cannot reach them, because `bytecode.py` omits the `encodings` modules that use them.
"""

from calc.publish.project import BuildError
from calc.publish.runtime import wasm
from calc.publish.runtime.wasm import Section

# Data is in link order, where `_codecs_cn` to `_codecs_tw` are consecutive. These are parts
# of the first decoding table of the former, and of the last one of the latter.
_FIRST_TABLE = bytes.fromhex("a1a2a1a3a1a4").decode("gb2312").encode("utf-16-le")
_LAST_TABLE = bytes.fromhex("f9d6f9d7f9d8").decode("cp950").encode("utf-16-le")
_EXPECTED_SIZES = range(500_000, 600_000)


def remove_cjk_tables(module: bytes) -> bytes:
    """Empty the data segments of `module` that lie between `_FIRST_TABLE` and `_LAST_TABLE`."""
    sections = wasm.read_sections(module)
    segments = list(wasm.iter_data_segments(sections[Section.DATA]))
    first = next(index for index, (_, data) in enumerate(segments) if _FIRST_TABLE in data)
    # The Hong Kong codec, in between, has the same characters as `_LAST_TABLE`.
    last = [index for index, (_, data) in enumerate(segments) if _LAST_TABLE in data][1]
    removed = range(first + 1, last)
    size = sum(len(segments[index][1]) for index in removed)
    if size not in _EXPECTED_SIZES:
        raise BuildError(f"The CJK tables span {size} bytes: check this Pyodide's data layout.")
    sections[Section.DATA] = wasm.encode_vector(
        [
            header + wasm.encode_sized(b"" if index in removed else data)
            for index, (header, data) in enumerate(segments)
        ]
    )
    return wasm.write_module(sections)
