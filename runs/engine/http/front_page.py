"""One `GET` of a site whose certificate may be bad, for the actions that look at many hosts."""

from __future__ import annotations

import socket
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from requests.utils import DEFAULT_CA_BUNDLE_PATH
from urllib3.connection import port_by_scheme

from runs.engine.config import EngineConfig
from runs.engine.http.reply import Reply
from runs.engine.http.transport import get_over
from runs.engine.stop import Stop

Scheme = Literal["https", "http"]
Connect = Callable[[str, int, float], socket.socket]

# For connecting, and again for the handshake and the reply.
SECONDS = 10.0
MAX_BYTES = 1024 * 1024

# OpenSSL's codes for a certificate that is trusted, but is for another name or address.
_MISMATCHES = (62, 64)
_CAUSES = {
    "ConnectionRefusedError": "refused",
    "TimeoutError": "timeout",
    "NameResolutionError": "dns",
    "ProxyError": "proxy",
    "ConnectionError": "unreachable",
}


@dataclass
class FrontPage:
    scheme: Scheme
    reply: Reply | None = None
    # Why there is no reply, or why its body is not whole.
    cause: str | None = None
    # Set if the fault is this installation's, and so says nothing about the site.
    own_fault: Stop | None = None
    # In DER.
    certificate: bytes | None = None
    trust: Literal["valid", "untrusted", "wrong-name"] = "valid"


def authority_of(host: str, scheme: Scheme, port: int) -> str:
    return (f"[{host}]" if ":" in host else host) + ("" if port == port_by_scheme[scheme] else f":{port}")


def fetch(
    connect: Connect,
    config: EngineConfig,
    host: str,
    scheme: Scheme,
    path: str = "/",
    *,
    port: int | None = None,
    seconds: float | None = None,
    certificate: Literal["judged", "required", "ignored"] = "judged",
) -> FrontPage:
    """Follows no redirect and never tries again. A failure is part of the result."""
    page = FrontPage(scheme)
    port = port or config.web_ports[scheme == "http"]
    seconds = seconds or min(SECONDS, config.request_seconds)
    authority = authority_of(host, scheme, port)
    first = None if scheme == "http" else _accepting() if certificate == "ignored" else _verifying(config.ca_bundle)

    def ask(context: ssl.SSLContext | None) -> None:
        with connect(host, port, seconds) as plain:
            deadline = time.monotonic() + seconds
            plain.settimeout(seconds)
            with context.wrap_socket(plain, server_hostname=host) if context else plain as sock:
                if isinstance(sock, ssl.SSLSocket):
                    page.certificate = sock.getpeercert(binary_form=True)
                headers = {"Host": authority, "User-Agent": config.user_agents[0], "Accept": "*/*"}
                page.reply, page.cause = get_over(sock, f"{scheme}://{authority}", path, headers, deadline, MAX_BYTES)

    try:
        try:
            ask(first)
        except ssl.SSLCertVerificationError as error:
            # Python does not hand over a certificate that it has turned down. Nothing secret is sent.
            page.trust = "wrong-name" if error.verify_code in _MISMATCHES else "untrusted"
            if certificate == "required":
                raise
            ask(_accepting())
    except Stop as stop:
        page.cause = _CAUSES.get(stop.error_type or "", stop.reason)
        if page.cause == "proxy" or not (stop.error_type or stop.reason == "address-refused"):
            page.own_fault = stop
    except TimeoutError:
        page.cause = "timeout"
    except OSError:
        page.cause = "tls"
    return page


@cache
def _verifying(ca_bundle: str | None) -> ssl.SSLContext:
    """Trusts the operator's authorities beside the public ones, since an estate has certificates of both."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.hostname_checks_common_name = False
    for path in map(Path, filter(None, (DEFAULT_CA_BUNDLE_PATH, ca_bundle))):
        context.load_verify_locations(*((None, path) if path.is_dir() else (path, None)))
    return context


@cache
def _accepting() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context
