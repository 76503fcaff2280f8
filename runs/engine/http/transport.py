"""One HTTP exchange through `requests`, bounded in time and size, to an address that may be vetted first."""

import http.client
import io
import math
import socket
import ssl
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import Any

import requests
import urllib3
from requests.adapters import HTTPAdapter
from requests.utils import DEFAULT_CA_BUNDLE_PATH
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.contrib import socks
from urllib3.exceptions import ConnectTimeoutError, DecodeError, NewConnectionError, ProxyError
from urllib3.util import create_urllib3_context, parse_url
from urllib3.util.connection import create_connection

from runs.engine.http.addresses import CONNECT_SECONDS, refused
from runs.engine.http.lookup import Lookup, system_addresses
from runs.engine.http.reply import Reply
from runs.engine.stop import Stop

Guard = Callable[[IPv4Address | IPv6Address], bool]

# How long a reply may stay silent, as a share of the time that all of it may take.
_SILENCE_SHARE = 0.75
_CHUNK_BYTES = 256 * 1024


class Fault(Stop):
    """The other side gave no whole reply. A `passing` fault is worth another attempt."""

    def __init__(self, reason: str, detail: str, error_type: str, *, passing: bool = False) -> None:
        super().__init__(reason, detail, error_type=error_type)
        self.passing = passing


@dataclass(frozen=True)
class _Limits:
    deadline: float
    silence: float
    guard: Guard | None
    lookup: Lookup | None = None


# urllib3 has no way to pass these down to its connections with a request.
_limits: ContextVar[_Limits] = ContextVar("limits")


@cache
def tls_context(ca_bundle: str | None) -> ssl.SSLContext:
    """Built once, because loading the certificates takes longer than a whole run."""
    context = create_urllib3_context()
    path = Path(ca_bundle or DEFAULT_CA_BUNDLE_PATH)
    context.load_verify_locations(*((None, path) if path.is_dir() else (path, None)))
    return context


class Transport(HTTPAdapter):
    """A pool of connections. With no `Session` around it, it reads no environment and keeps no cookies."""

    def __init__(self, ca_bundle: str | None) -> None:
        super().__init__()
        self._ca_bundle = ca_bundle
        self.poolmanager.pool_classes_by_scheme = _POOLS

    def exchange(
        self,
        request: requests.PreparedRequest,
        *,
        sender: str,
        seconds: float,
        max_bytes: int,
        proxy: str | None,
        guard: Guard | None,
        lookup: Lookup,
    ) -> Reply:
        """Sends the request and reads the whole reply, whatever its status. Raises `Stop`."""
        url = request.url or ""
        limits = _Limits(time.monotonic() + seconds, seconds * _SILENCE_SHARE, None if proxy else guard, lookup)
        _limits.set(limits)
        try:
            if proxy and guard:
                # The proxy chooses the address, so every address that it might choose has to pass.
                host = (parse_url(url).host or "").strip("[]")
                if not all(guard(ip_address(address)) for address, _ in system_addresses(host, 0)):
                    raise refused(host)
            timeout = (min(CONNECT_SECONDS, limits.silence), limits.silence)
            proxies = {"all": proxy} if proxy else {}
            response: Any = self.send(request, stream=True, timeout=timeout, proxies=proxies)
            try:
                return Reply(sender, url, response.status, response.headers, _read_body(response, sender, max_bytes))
            finally:
                # A connection whose reply was read to the end is back in the pool already, and stays open.
                response.close()
                response.release_conn()
        except (OSError, ValueError, urllib3.exceptions.HTTPError, http.client.HTTPException) as error:
            # The error's own text holds the URL, and so perhaps a key.
            if time.monotonic() >= limits.deadline:
                detail = f"{sender} did not finish its answer within {seconds:g} seconds."
                raise Fault("runtime-limit", detail, "TimeoutError") from None
            raise _explain(error, sender, proxy is not None) from None

    def build_response(self, req: Any, resp: Any) -> Any:
        """urllib3's response will do. Wrapping it, and looking for cookies, is a tenth of a request's cost."""
        return resp

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, _ = super().build_connection_pool_key_attributes(request, verify, cert)
        return host, {"ssl_context": tls_context(self._ca_bundle)} if host["scheme"] == "https" else {}

    def cert_verify(self, conn: Any, url: Any, verify: Any, cert: Any) -> None:
        """The context verifies. The stock method would load the certificates again for each connection."""

    def proxy_manager_for(self, proxy: str, **proxy_kwargs: Any) -> Any:
        if proxy.startswith("https:"):
            proxy_kwargs["proxy_ssl_context"] = tls_context(self._ca_bundle)
        manager = super().proxy_manager_for(proxy, **proxy_kwargs)
        manager.pool_classes_by_scheme = _SOCKS_POOLS if proxy.startswith("socks") else _POOLS
        return manager


def get_over(
    sock: socket.socket, origin: str, path: str, headers: dict[str, str], deadline: float, max_bytes: int
) -> tuple[Reply | None, str | None]:
    """Asks for `path` over an open connection. Gives as much of the reply as came, and why that is not all of it."""
    _limits.set(_Limits(deadline, math.inf, None))
    connection = _Connection(headers["Host"], 0, timeout=CONNECT_SECONDS)
    connection.sock = sock
    response, body, cause = None, bytearray(), None
    try:
        connection.request("GET", path, headers=headers, preload_content=False)
        with connection.getresponse() as response:
            while not cause and (chunk := response.read1(_CHUNK_BYTES, decode_content=True)):
                body += chunk
                cause = "response-limit" if len(body) > max_bytes else None
    except (OSError, ValueError, urllib3.exceptions.HTTPError, http.client.HTTPException):
        cause = "timeout" if time.monotonic() >= deadline else "invalid-response"
    if response is None:
        return None, cause
    return Reply(headers["Host"], origin + path, response.status, response.headers, bytes(body[:max_bytes])), cause


def _read_body(response: urllib3.HTTPResponse, sender: str, max_bytes: int) -> bytes:
    body = io.BytesIO()
    for chunk in response.stream(_CHUNK_BYTES, decode_content=True):
        if body.tell() + len(chunk) > max_bytes:
            raise Stop("response-limit", f"{sender} sent more than the limit of {max_bytes / 2**20:g} MiB.")
        body.write(chunk)
    return body.getvalue()


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _explain(error: Exception, sender: str, is_proxied: bool) -> Fault:
    causes = list(_causes(error))
    causes += [argument for cause in causes for argument in cause.args if isinstance(argument, Exception)]

    def caused_by(*types: type[BaseException]) -> bool:
        return any(isinstance(cause, types) for cause in causes)

    def unreachable(why: str, error_type: str) -> Fault:
        return Fault("transport-error", f"{sender} could not be reached: {why}", error_type)

    if is_proxied and caused_by(ProxyError, ConnectTimeoutError, requests.exceptions.InvalidURL):
        return unreachable("the proxy failed or refused. Check the proxy settings.", "ProxyError")
    if caused_by(socket.gaierror):
        return unreachable("its name did not resolve. Check this machine's network.", "NameResolutionError")
    if caused_by(ssl.SSLCertVerificationError):
        why = "its certificate is not trusted. For a private authority, set REQUESTS_CA_BUNDLE."
        return unreachable(why, "SSLCertVerificationError")
    if caused_by(ConnectionRefusedError):
        return unreachable("the connection was refused.", "ConnectionRefusedError")
    if caused_by(NewConnectionError) and caused_by(TimeoutError):
        return unreachable("connecting timed out. Check this machine's network.", "TimeoutError")
    if caused_by(NewConnectionError):
        return unreachable("no connection could be made. Check this machine's network.", "ConnectionError")
    if caused_by(TimeoutError):
        return Fault("transport-error", f"{sender} timed out.", "TimeoutError")
    if caused_by(ssl.SSLError) and not caused_by(ssl.SSLEOFError):
        return unreachable("no TLS connection could be agreed.", "SSLError")
    if caused_by(DecodeError):
        return Fault("invalid-response", f"{sender} sent a damaged compressed answer.", "DecodeError")
    detail = f"The connection to {sender} broke before the answer was whole."
    return Fault("transport-error", detail, "ConnectionError", passing=True)


def _time_left(at_most: float) -> float:
    left = _limits.get().deadline - time.monotonic()
    if left <= 0:
        raise TimeoutError
    return min(left, at_most)


class _TimedReader(io.RawIOBase):
    """Checks the deadline at every read. A socket's own timeout starts afresh with each byte that comes."""

    def __init__(self, sock: socket.socket, raw: io.RawIOBase) -> None:
        self._socket = sock
        self._raw = raw

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        self._socket.settimeout(_time_left(_limits.get().silence))
        return self._raw.readinto(buffer)

    def close(self) -> None:
        self._raw.close()
        super().close()


class _TimedResponse(http.client.HTTPResponse):
    def __init__(self, sock: socket.socket, *args: Any, **kwargs: Any) -> None:
        super().__init__(sock, *args, **kwargs)
        self.fp = io.BufferedReader(_TimedReader(sock, self.fp.detach()))


class _Connection(HTTPConnection):
    response_class = _TimedResponse

    def _new_conn(self) -> socket.socket:
        """Resolves once and connects to the very address that was vetted, so DNS cannot swap in another."""
        guard, lookup = _limits.get().guard, _limits.get().lookup
        # Without a guard, the other side is a provider or a proxy.
        addresses = (lookup if guard and lookup else system_addresses)(self.host.strip("[]"), self.port)
        failure: Exception = refused(self.host)
        for address in addresses:
            try:
                if guard is None or guard(ip_address(address[0])):
                    return create_connection(address[:2], _time_left(CONNECT_SECONDS), None, self.socket_options)
            except OSError as error:
                failure = NewConnectionError(self, "no connection")
                failure.__cause__ = error
        raise failure


class _SocksConnection(socks.SOCKSConnection):
    response_class = _TimedResponse


def _pools(plain: type[HTTPConnection]) -> dict[str, Any]:
    tls = type("TlsConnection", (plain, HTTPSConnection), {})
    return {
        "http": type("Pool", (urllib3.HTTPConnectionPool,), {"ConnectionCls": plain}),
        "https": type("TlsPool", (urllib3.HTTPSConnectionPool,), {"ConnectionCls": tls}),
    }


_POOLS = _pools(_Connection)
_SOCKS_POOLS = _pools(_SocksConnection)
