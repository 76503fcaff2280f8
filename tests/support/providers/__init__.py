"""A stand-in for every provider: one HTTP server on loopback, with a path prefix for each source.

    with StandIn() as providers:
        environment = providers.environment()                  # points every source here, unlimited
        providers.hosts("crtsh", "example.com", ["www.example.com"])
        providers.script("rapiddns", Answer(503), Answer())    # one fault, then the usual answer
        providers.script("crtsh", Answer(hang=True), target="slow.example")
        providers.limit("certspotter", 10, seconds=1)          # any faster gets a 429
        ...
        [request.status for request in providers.requests if request.source == "crtsh"]

Until `hosts` says otherwise, each source knows `www.`, `mail.` and `api.` of any target. Sources that give
addresses, URLs, e-mails or breaches derive them from those names. `page_size` makes answers page,
and `ignores_paging` makes every page the first. `dates` maps a name to the time that providers give for it,
by default in 2019. `caps` maps a source to the most names that it hands out (rapiddns, virustotal, securityTrails,
otx, netlas, subdomainapp, scanmalware, and those that page to a total).
`refusals` has the providers' own error replies.
"""

import json
import re
import socket
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from runs.engine.setting_values import setting_name
from tests.support.providers.answer import Answer
from tests.support.providers.formats import FORMATS
from tests.support.providers.networks import Networks
from tests.support.providers.rdap import Registry

__all__ = ["KEY", "Answer", "Request", "StandIn"]

KEY = "stand-in-key-7f3a"
_CURSORS = ("after", "cursor", "next", "offset", "page", "resumeKey", "s", "search_after", "searchAfter")
_USUAL_LABELS = ("api", "mail", "www")


@dataclass
class Request:
    source: str
    method: str
    # Without the source's prefix.
    path: str
    query: dict
    headers: Message
    body: bytes
    # The client's port, which tells connections apart.
    port: int
    target: str | None = None
    status: int | None = None
    # From the stand-in's `caps` and `dates`, for the provider's format.
    cap: int | None = None
    dates: dict | None = field(default=None, repr=False)
    at: float = field(default_factory=time.monotonic)

    @property
    def json(self):
        return json.loads(self.body)


class StandIn:
    def __init__(self, tls=None):
        """`tls` is a server's `ssl.SSLContext`, to speak HTTPS."""
        self.requests = []
        self.page_size = 1_000_000
        self.ignores_paging = False
        self.caps = {}
        self.registry = Registry()
        self.networks = Networks()
        self.dates = defaultdict(lambda: datetime(2019, 1, 5, tzinfo=UTC))
        self._hosts = {}
        self._scripts = {}
        self._limits = {}
        self._recent = defaultdict(deque)
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"

    def __enter__(self):
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *exception):
        self._closing.set()
        socket.create_connection(("127.0.0.1", self.port)).close()  # Wakes the thread that accepts.
        self._thread.join()
        self._server.server_close()

    def environment(self, keys=False):
        """Settings that send every provider and RDAP here, without allowances. With `keys`, each has `KEY` too."""
        settings = {"HARVESTVIEW_RDAP_URL": f"{self.url}/rdap", "HARVESTVIEW_RDAP_RATE": "unlimited"}
        for source in (*FORMATS, "routeviews"):
            prefix = f"HARVESTVIEW_SOURCE_{setting_name(source)}"
            settings |= {f"{prefix}_URL": f"{self.url}/{source}", f"{prefix}_RATE": "unlimited"}
            settings |= {f"{prefix}_KEY": KEY} if keys else {}
        return settings

    def hosts(self, source, target, names):
        """Sets the full names that a source knows for a target."""
        self._hosts[source, target] = list(names)

    def script(self, source, *answers, target=None):
        """Each request gets the next answer, and the last one stays. No answers ends the script."""
        self._scripts[source, target] = list(answers)

    def limit(self, source, requests, seconds=1):
        """Answers 429 to any request beyond so many in any period of that length."""
        self._limits[source] = (requests, seconds)

    def _serve(self):
        while not self._closing.is_set():
            self._server.handle_request()

    def _answer(self, request):
        """How to send the reply, and what it holds."""
        provider = self.registry if request.source == "rdap" else FORMATS.get(request.source)
        if request.source == "routeviews" or request.path.startswith("/shodan/host/"):
            provider = self.networks
        request.target = provider and provider.target(request)
        request.cap, request.dates = self.caps.get(request.source), self.dates
        with self._lock:
            self.requests.append(request)
            manner = self._throttle(request) or self._scripted(request)
        if manner.status != 200 or manner.body is not None:
            return manner, manner
        if not provider:
            return manner, Answer(404)
        usual = [f"{label}.{request.target}" for label in _USUAL_LABELS]
        names = self._hosts.get((request.source, request.target), usual)
        content = provider.answer(_unpaged(request) if self.ignores_paging else request, names, self.page_size)
        return manner, content if isinstance(content, Answer) else Answer(body=content)

    def _throttle(self, request):
        if request.source not in self._limits:
            return None
        allowed, seconds = self._limits[request.source]
        recent = self._recent[request.source]
        while recent and recent[0] <= request.at - seconds:
            recent.popleft()
        if len(recent) >= allowed:
            return Answer(429, headers={"Retry-After": int(recent[0] + seconds - request.at) + 1})
        recent.append(request.at)
        return None

    def _scripted(self, request):
        script = self._scripts.get((request.source, request.target)) or self._scripts.get((request.source, None))
        if not script:
            return Answer()
        return script.pop(0) if len(script) > 1 else script[0]


def _unpaged(request):
    query = {name: value for name, value in request.query.items() if name not in _CURSORS}
    return replace(request, query=query, body=re.sub(rb'"page(_token)?"', b'"ignored"', request.body))


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def server_bind(self):
        # The stock method looks up the host's name.
        self.socket.bind(self.server_address)
        self.server_address = self.socket.getsockname()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):  # Clients that are killed half-way are what many tests are about.
            super().handle()

    def do_GET(self):
        stand_in = self.server.stand_in
        url = urlsplit(self.path)
        source, _, path = url.path[1:].partition("/")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(url.query, keep_blank_values=True))
        request = Request(source, self.command, f"/{path}", query, self.headers, body, self.client_address[1])
        manner, content = stand_in._answer(request)
        request.status = content.status

        if stand_in._closing.wait(None if manner.hang else manner.delay):
            self.close_connection = True
            return
        payload = content.encode()
        headers = {"Content-Length": len(payload), **content.headers, **manner.headers}
        lines = [
            f"HTTP/1.1 {content.status} Stand-in",
            *(f"{name}: {value}" for name, value in headers.items()),
        ]
        head = "\r\n".join([*lines, "", ""]).encode()
        if manner.drip:
            self.close_connection = True
            self.wfile.write(f"{lines[0]}\r\n\r\n".encode())
            while not stand_in._closing.wait(manner.drip):
                self.wfile.write(b" ")
        else:
            self.close_connection = manner.cut
            self.wfile.write(head + (payload[: len(payload) // 2] if manner.cut else payload))

    do_POST = do_GET

    def log_message(self, *arguments):
        pass
