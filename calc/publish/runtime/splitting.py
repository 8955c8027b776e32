"""Splits the interpreter into a primary module and a patch that restores the full module.

The primary module has the functions of a profile; every other function traps. Function indices and
the memory layout are unchanged, so a memory snapshot is valid for both modules.
"""

import struct
from collections.abc import Container
from itertools import groupby

from calc.publish.runtime import wasm
from calc.publish.runtime.wasm import Section

_TRAP_BODY = b"\x00\x00\x0b"  # No locals; unreachable; end.


def _find_first_instruction(body: bytes) -> int:
    group_count, offset = wasm.decode_leb128(body, 0)
    for _ in range(group_count):
        # A number of locals, then their type, which takes one byte in Emscripten's output.
        offset = wasm.decode_leb128(body, offset)[1] + 1
    return offset


def instrument_module(module: bytes) -> bytes:
    """Add a memory, exported as `profile`, whose byte `i` is set when function body `i` runs."""
    sections = wasm.read_sections(module)
    bodies = []
    for index, body in enumerate(wasm.iter_function_bodies(sections[Section.CODE])):
        # i32.const 0; i32.const 1; i32.store8 in memory 1 at offset `index`.
        probe = b"\x41\x00\x41\x01\x3a\x40\x01" + wasm.encode_leb128(index)
        start = _find_first_instruction(body)
        bodies.append(wasm.encode_sized(body[:start] + probe + body[start:]))
    exports = [entry for _, entry in wasm.iter_exports(sections[Section.EXPORT])]
    sections[Section.CODE] = wasm.encode_vector(bodies)
    # The module's only memory, and one more of a single 64 KiB page.
    sections[Section.MEMORY] = wasm.encode_vector([sections[Section.MEMORY][1:], b"\x00\x01"])
    sections[Section.EXPORT] = wasm.encode_vector([*exports, b"\x07profile\x02\x01"])
    return wasm.write_module(sections)


def _list_segments(module: bytes, profile: Container[int]) -> list[tuple[bytes, bytes]]:
    """Cut `module` into consecutive `(primary_bytes, full_bytes)` pairs."""
    segments = [(wasm.HEADER, wasm.HEADER)]
    for section_id, content in wasm.read_sections(module).items():
        parts = [(content, content)]
        if section_id == Section.CODE:
            bodies = list(wasm.iter_function_bodies(content))
            parts = [(wasm.encode_leb128(len(bodies)),) * 2] + [
                (
                    wasm.encode_sized(body if index in profile else _TRAP_BODY),
                    wasm.encode_sized(body),
                )
                for index, body in enumerate(bodies)
            ]
        primary_header, full_header = (
            bytes([section_id]) + wasm.encode_leb128(sum(map(len, side)))
            for side in zip(*parts, strict=True)
        )
        segments += [(primary_header, full_header), *parts]
    return segments


def split_module(module: bytes, profile: Container[int]) -> tuple[bytes, bytes]:
    """Return `(primary, patch)`, where `profile` has the indices of the bodies to keep.

    The patch is a count of splices; then, for each, its offset in `primary`, the number of bytes to
    delete and the number to insert; then the inserted bytes. Integers are little-endian uint32.
    """
    primary, inserted, splices = bytearray(), bytearray(), []
    segments = _list_segments(module, profile)
    for is_unchanged, group in groupby(segments, key=lambda pair: pair[0] == pair[1]):
        primary_bytes, full_bytes = map(b"".join, zip(*group, strict=True))
        if not is_unchanged:
            splices.append(struct.pack("<3I", len(primary), len(primary_bytes), len(full_bytes)))
            inserted += full_bytes
        primary += primary_bytes
    return bytes(primary), struct.pack("<I", len(splices)) + b"".join(splices) + inserted
