"""A small web site on loopback, scripted by its test, that logs every request."""

import socket
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer


@dataclass(frozen=True)
class Request:
    path: str
    headers: Message
    body: bytes = b""


@dataclass(frozen=True)
class Reply:
    body: str | bytes = ""
    status: int = 200
    content_type: str = "text/html; charset=utf-8"
    headers: dict[str, str] = field(default_factory=dict)


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


def refresh(content):
    return f'<meta http-equiv="refresh" content="{content}">'


def scrambled(address, key):
    """An e-mail address as Cloudflare hides it."""
    return bytes([key, *(byte ^ key for byte in address.encode())]).hex()


class Site:
    """Serves `pages` for the length of a `with` block.

    `pages` maps a path to HTML, a `Reply`, or a function from a `Request` to either, and may be changed while
    the site runs. A path is looked up with its query, then without; `fallback` answers the rest.
    """

    def __init__(self, pages=None, *, fallback=None, address="127.0.0.1", port=0, tls=None):
        self.pages = dict(pages or {})
        self.fallback = fallback or Reply("Not found", status=404)
        self.requests = []
        self.connections = []
        self._scheme = "https" if tls else "http"
        self._server = _Server((address, port), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True, do_handshake_on_connect=False)
        self.address, self.port = self._server.server_address

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def url(self, path="/", host=None):
        return f"{self._scheme}://{host or self.address}:{self.port}{path}"

    @property
    def paths(self):
        """What was asked for, in order, without what crawlers and browsers ask of every site."""
        return [r.path for r in self.requests if r.path not in ("/robots.txt", "/favicon.ico")]

    def answer(self, request):
        self.requests.append(request)
        page = self.pages.get(request.path, self.pages.get(request.path.partition("?")[0], self.fallback))
        reply = page(request) if callable(page) else page
        return reply if isinstance(reply, Reply) else Reply(reply)


class _Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 128

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = 64 * 1024

    def setup(self):
        super().setup()
        self.server.site.connections.append(self.connection)

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.site.answer(Request(self.path, self.headers, sent))
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        headers = {"Content-Type": reply.content_type, "Content-Length": str(len(body))} | reply.headers
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass
