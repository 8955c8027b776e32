"""The zip and xz formats of the runtime's files."""

import io
import lzma
import zipfile

from calc.publish.project import build_cached

type Files = dict[str, bytes]


def write_zip(files: Files, compression: int = zipfile.ZIP_STORED) -> bytes:
    """Archive `files` sorted and without timestamps, so that equal files give equal bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(path), content, compression)
    return buffer.getvalue()


def read_zip(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def compress_xz(name: str, content: bytes) -> bytes:
    """Compress `content`, using the build cache's entry `name`."""
    # The browser's decoder supports only CRC32, and allocates the whole dictionary.
    filters = [{"id": lzma.FILTER_LZMA2, "pb": 0, "lc": 2, "dict_size": max(len(content), 4096)}]
    return build_cached(
        f"xz/{name}",
        [content, repr(filters).encode()],
        lambda: lzma.compress(content, check=lzma.CHECK_CRC32, filters=filters),
    )
