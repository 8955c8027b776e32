"""Serves a built site on the loopback interface."""

from functools import cache, partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from calc.downloads import DOWNLOADS_DIRECTORY, build_downloads

# Not `mimetypes`: the Windows registry can map JavaScript to text/plain.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".xml": "application/xml",
}
_build_downloads_once = cache(build_downloads)


class _SiteRequestHandler(SimpleHTTPRequestHandler):
    error_message_format = '<html lang="es"><p>Error %(code)d. <a href="/">Ir al curso</a>.</p>'

    def send_head(self) -> BytesIO | BinaryIO | None:
        """Serve the downloads from memory, because the site's directory may be read-only."""
        path = self.path.partition("?")[0].removeprefix("/")
        if not path.startswith(f"{DOWNLOADS_DIRECTORY}/"):
            return super().send_head()
        content = _build_downloads_once(Path(self.directory)).get(path)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return BytesIO(content)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        if code == HTTPStatus.NOT_FOUND:
            page = Path(self.directory, "404.html").read_text("utf-8")
            self.error_message_format = page.replace("%", "%%")
        super().send_error(code, message, explain)

    def guess_type(self, path: object) -> str:
        return _MEDIA_TYPES.get(Path(str(path)).suffix, "application/octet-stream")

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        """Log nothing, because a request's query has the reader's numbers."""


class _SiteServer(ThreadingHTTPServer):
    # The service worker asks for every file at once.
    request_queue_size = 64


def build_local_server(site_directory: Path, port: int) -> ThreadingHTTPServer:
    return _SiteServer(
        ("127.0.0.1", port), partial(_SiteRequestHandler, directory=str(site_directory))
    )
