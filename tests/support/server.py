"""A static server like GitHub Pages (a sub-path, gzip, a ten-minute cache) with fault injection."""

import functools
import gzip
import mimetypes
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

_DEFAULT_PREFIX = "/curso/"
_CHUNK_BYTES = 16_384
_COMPRESSED_TYPES = ("text/", "javascript", "json", "wasm", "svg")
_compress_gzip = functools.cache(functools.partial(gzip.compress, compresslevel=6))


class StaticServer(ThreadingHTTPServer):
    """`failures` maps a path suffix, without `.xz`, to `missing`, `cut`, `altered`, `mistyped`,
    `stalled` or `held`. `injected_html` is appended to the body of every page. The site is served
    under each path of `prefixes`.
    """

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site_directory, bits_per_second=None):
        super().__init__(("127.0.0.1", 0), _StaticHandler)
        self.site_directory = Path(site_directory)
        self.bits_per_second = bits_per_second
        self.url = f"http://127.0.0.1:{self.server_port}{_DEFAULT_PREFIX}"
        self.prefixes = [_DEFAULT_PREFIX]
        self.latency_seconds = 0
        self.failures = {}
        self.injected_html = b""
        self.is_down = False
        self.released = threading.Event()
        self.requests = []
        self.sent = []
        self._bandwidth_lock = threading.Lock()
        self._next_send_time = 0.0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.is_down = True
        self.released.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Ignore connections that the browser closes."""

    def compress_files(self):
        """Fill the gzip cache, so that a benchmark does not time the compression."""
        for file in self.site_directory.rglob("*.*"):
            if file.is_file() and file.suffix not in (".xz", ".zip", ".whl"):
                _compress_gzip(file.read_bytes())

    def throttle_response(self, size):
        """Sleep for the transfer time of `size` bytes; all connections share the bandwidth."""
        with self._bandwidth_lock:
            self.sent.append((time.time(), size))
            if not self.bits_per_second:
                return
            # The 5 ms of slack compensate for a late wake-up from `sleep`.
            start = max(self._next_send_time, time.monotonic() - 0.005)
            self._next_send_time = end = start + 8 * size / self.bits_per_second
        time.sleep(max(0, end - time.monotonic()))


class _StaticHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        server = self.server
        if server.is_down:
            self.close_connection = True
            return
        path = unquote(urlsplit(self.path).path)
        time.sleep(server.latency_seconds)
        prefix = next((each for each in server.prefixes if path.startswith(each)), "")
        file = server.site_directory / path.removeprefix(prefix).lstrip("/")
        file = file / "index.html" if path.endswith("/") else file
        name = path.removesuffix(".xz")
        failure = next((kind for end, kind in server.failures.items() if name.endswith(end)), None)
        if failure == "held":
            server.released.wait(60)
        if failure == "missing" or not prefix or not file.is_file():
            page = server.site_directory / "404.html"
            body = page.read_bytes() if page.exists() else b""
            self._send(404, {"Content-Type": "text/html"}, body)
            return
        body = file.read_bytes()
        if file.suffix == ".html":
            body = body.replace(b"</body>", server.injected_html + b"</body>")
        half = len(body) // 2
        if failure == "cut":
            body = body[:half]
        elif failure == "altered":
            body = body[:half] + bytes([body[half] ^ 1]) + body[half + 1 :]
        media_type, encoding = mimetypes.guess_type(file)
        if encoding or not media_type:
            media_type = "application/octet-stream"
        headers = {
            "Content-Type": "text/plain" if failure == "mistyped" else media_type,
            "Cache-Control": "max-age=600",
            "ETag": f'"{zlib.crc32(body)}"',
        }
        if self.headers["If-None-Match"] == headers["ETag"]:
            self._send(304, headers, b"")
            return
        if any(kind in media_type for kind in _COMPRESSED_TYPES):
            body, headers["Content-Encoding"] = _compress_gzip(body), "gzip"
        self._send(200, headers, body, stall=failure == "stalled")

    def do_HEAD(self):
        self.do_GET()

    def _send(self, status, headers, body, stall=False):
        self.server.requests.append((self.path, status))
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        for start in range(0, 0 if self.command == "HEAD" else len(body), _CHUNK_BYTES):
            chunk = body[start : start + _CHUNK_BYTES]
            self.server.throttle_response(len(chunk))
            self.wfile.write(chunk)
            if stall:
                self.server.released.wait(120)
