"""Reads and writes the parts of the WebAssembly binary format that the build edits."""

from collections.abc import Iterator
from enum import IntEnum

HEADER = b"\0asm\1\0\0\0"


class Section(IntEnum):
    IMPORT = 2
    MEMORY = 5
    EXPORT = 7
    CODE = 10
    DATA = 11


def encode_leb128(value: int) -> bytes:
    if value < 128:
        return bytes([value])
    return bytes([128 + value % 128]) + encode_leb128(value // 128)


def decode_leb128(data: bytes, offset: int) -> tuple[int, int]:
    """Return the unsigned integer at `offset` and the offset that follows it.

    >>> decode_leb128(encode_leb128(624485), 0)
    (624485, 3)
    """
    if data[offset] < 128:
        return data[offset], offset + 1
    high_bits, end = decode_leb128(data, offset + 1)
    return data[offset] - 128 + 128 * high_bits, end


def encode_sized(content: bytes) -> bytes:
    """Prefix `content`, a name, function body or section, with its length."""
    return encode_leb128(len(content)) + content


def decode_sized(data: bytes, offset: int) -> tuple[bytes, int]:
    size, start = decode_leb128(data, offset)
    return data[start : start + size], start + size


def encode_vector(items: list[bytes]) -> bytes:
    return encode_leb128(len(items)) + b"".join(items)


def read_sections(module: bytes) -> dict[int, bytes]:
    """Map each section id to its content. `module` may have at most one custom section."""
    sections, offset = {}, len(HEADER)
    while offset < len(module):
        section_id = module[offset]
        assert section_id not in sections
        sections[section_id], offset = decode_sized(module, offset + 1)
    return sections


def write_module(sections: dict[int, bytes]) -> bytes:
    return HEADER + b"".join(bytes([key]) + encode_sized(sections[key]) for key in sections)


def iter_exports(section: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield the name and the encoded entry (name, kind and index) of each export."""
    count, start = decode_leb128(section, 0)
    for _ in range(count):
        name, kind_offset = decode_sized(section, start)
        _, end = decode_leb128(section, kind_offset + 1)
        yield name, section[start:end]
        start = end


def iter_function_bodies(section: bytes) -> Iterator[bytes]:
    count, offset = decode_leb128(section, 0)
    for _ in range(count):
        body, offset = decode_sized(section, offset)
        yield body


def iter_data_segments(section: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield the encoded header and the data of each segment, which must have a constant address."""
    count, start = decode_leb128(section, 0)
    for _ in range(count):
        # The header is: active in memory 0; i32.const; the address; end.
        header_end = decode_leb128(section, start + 2)[1] + 1
        data, end = decode_sized(section, header_end)
        yield section[start:header_end], data
        start = end
