"""The production web server, on a socket that the supervisor keeps open across restarts."""

import errno
import socket
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import WSGITask

from harvestview.access import body_limits
from harvestview.cluster.connections import MOST_CONNECTIONS, Connection, Pools
from harvestview.cluster.supervisor import Pulse, Service
from harvestview.lib.errors import Unavailable

# Above every limit of ours, so that it bounds only the framing of a chunked body.
_MOST_RECEIVED = 2 * 1024**3


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Unavailable(f"Port {port} on {host} is already in use. Choose another with --port.") from None
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise Unavailable(f"Cannot listen on {host} port {port}: {reason}. Check --host and --port.") from None


def _proxy_options() -> dict[str, Any]:
    """The public URL gives the scheme, and the proxy gives the client's address, which sign-in throttles by."""
    if not settings.PUBLIC_URL:
        return {}
    return {
        "url_scheme": settings.PUBLIC_URL.partition(":")[0],
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for"},
    }


class _Application(WSGIHandler):
    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:  # type: ignore[override]
        """Django and waitress both leave the body on a reply to HEAD, where a client takes it for the next reply."""
        response = super().__call__(environ, start_response)
        if environ["REQUEST_METHOD"] != "HEAD":
            return cast(Iterable[bytes], response)
        response.close()
        return []


class _Request(HTTPRequestParser):
    """Waitress stores a whole body before Django sees its request. One that is too large goes on without it."""

    path: str
    headers: dict[str, str]
    is_too_large = False

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if self.body_rcv is None:
            return consumed
        length = self.content_length or len(self.body_rcv)
        if length <= body_limits.limit_for(self.path):
            return consumed
        self.close()
        self.body_rcv = self.error = None
        self.headers.update(CONTENT_LENGTH=str(length), CONNECTION="close")
        self.is_too_large = self.completed = True
        self.expect_continue = False
        return len(data)


class _Reply(WSGITask):
    def finish(self) -> None:
        if self.get_environment()["REQUEST_METHOD"] == "HEAD":
            self.write(b"")  # the headers alone, where waitress would go on to end a chunked body
        else:
            super().finish()


class _Connection(Connection):
    """Hears a refused body out, keeping none of it: closing on a client that is still sending can lose it the reply."""

    parser_class = _Request
    task_class = _Reply
    _has_refused = _is_draining = False

    def service(self) -> None:
        self._has_refused = cast(_Request, self.requests[0]).is_too_large
        super().service()

    def received(self, data: bytes) -> bool:
        return False if self._has_refused else super().received(data)

    def handle_close(self) -> None:
        if self._has_refused and self.socket and not self._is_draining:
            self._is_draining = True
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
                self.will_close = False
                return
        super().handle_close()


def service(listener: socket.socket) -> Service:
    def run(pulse: Pulse) -> None:
        server = create_server(
            _Application(),
            sockets=[listener],
            _dispatcher=Pools(),  # type: ignore[arg-type]
            # With room for its own sockets, and for those that are being closed.
            connection_limit=MOST_CONNECTIONS + 20,
            asyncore_use_poll=True,
            ident="HarvestView",
            max_request_body_size=_MOST_RECEIVED,
            **_proxy_options(),
        )
        server.channel_class = _Connection  # type: ignore[union-attr]
        pulse()
        server.run()

    return Service("web server", run)
