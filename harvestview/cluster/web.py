"""The production web server, on a socket that the supervisor keeps open across restarts."""

import errno
import socket
from collections.abc import Iterable
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress.server import create_server

from harvestview.cluster.supervisor import Pulse, Service
from runs.errors import Unavailable

# The largest upload, with room for a form's framing. Each route has its own, lower limit.
_LARGEST_BODY = 1025 * 1024 * 1024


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


def service(listener: socket.socket) -> Service:
    def run(pulse: Pulse) -> None:
        server = create_server(
            _Application(),
            sockets=[listener],
            threads=6,
            ident="HarvestView",
            max_request_body_size=_LARGEST_BODY,
            **_proxy_options(),
        )
        pulse()
        server.run()

    return Service("web server", run)
