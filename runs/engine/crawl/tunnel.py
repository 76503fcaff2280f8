"""The browser's only way out: a SOCKS5 proxy on loopback that makes each connection on its behalf.

The browser resolves no name and opens no other socket, so the address guard holds for whatever a page loads:
redirects, frames, workers and WebSockets alike.
"""

import selectors
import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address
from socketserver import BaseRequestHandler, ThreadingTCPServer
from typing import Any
from urllib.parse import unquote, urlsplit

import socks

from runs.engine.crawl.failure import PageFailure
from runs.engine.http.addresses import may_connect

_NO_AUTHENTICATION = b"\x05\x00"
_CONNECT_BY_NAME = b"\x05\x01\x00\x03"
_GRANTED = b"\x05\x00\x00\x01" + bytes(6)
_REFUSED = b"\x05\x02\x00\x01" + bytes(6)
_IDLE_SECONDS = 60
_CONNECT_SECONDS = 10
_PROXY_TYPES = {"http": socks.HTTP, "socks4": socks.SOCKS4, "socks5": socks.SOCKS5}


def dial(host: str, port: int, *, allowed: Sequence[IPv4Network | IPv6Network], proxy: str | None) -> socket.socket:
    """Resolve once and connect to the very address that was vetted, so that DNS cannot swap in another."""
    try:
        entries = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise PageFailure("dns", f"{host} could not be reached: its name did not resolve.") from None
    detail = f"{host} has an address that is not public. To allow it, set HARVESTVIEW_ALLOW_NETWORKS."
    failure = PageFailure("address-refused", detail)
    for family, *_, address in entries:
        if not may_connect(ip_address(address[0]), allowed):
            continue
        try:
            return _through(proxy, address) if proxy else _directly(family, address)
        except TimeoutError:
            failure = PageFailure("timeout", f"{host} timed out.")
        except socks.ProxyConnectionError:
            raise PageFailure("proxy", "The proxy could not be reached. Check the proxy settings.") from None
        except OSError:
            failure = PageFailure("connection", f"{host} could not be reached on port {port}.")
    raise failure


def _directly(family: int, address: Any) -> socket.socket:
    remote = socket.socket(family, socket.SOCK_STREAM)
    try:
        remote.settimeout(_CONNECT_SECONDS)
        remote.connect(address)
    except OSError:
        remote.close()
        raise
    return remote


def _through(proxy: str, address: Any) -> socket.socket:
    url = urlsplit(proxy)
    if (kind := _PROXY_TYPES.get(url.scheme.rstrip("ah"))) is None:
        raise PageFailure("proxy", f"The browser cannot use an {url.scheme} proxy. Give it an http or socks one.")
    remote: socket.socket = socks.create_connection(
        address[:2],
        _CONNECT_SECONDS,
        proxy_type=kind,
        proxy_addr=url.hostname,
        proxy_port=url.port,
        proxy_username=url.username and unquote(url.username),
        proxy_password=url.password and unquote(url.password),
    )
    return remote


class Tunnel(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, dial: Callable[[str, int], socket.socket]) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.dial = dial
        # The browser learns only that the proxy said no. This keeps why, by host and port.
        self.failures: dict[tuple[str, int], PageFailure] = {}
        self.url = f"socks5://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.05,), name="tunnel", daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Connection(BaseRequestHandler):
    server: Tunnel
    request: socket.socket

    def handle(self) -> None:
        with suppress(OSError):
            self.request.settimeout(_IDLE_SECONDS)
            self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            destination = self._destination()
            try:
                remote = self.server.dial(*destination)
            except PageFailure as failure:
                self.server.failures[destination] = failure
                self.request.sendall(_REFUSED)
                return
            with remote:
                remote.settimeout(_IDLE_SECONDS)
                self.request.sendall(_GRANTED)
                _relay(self.request, remote)

    def _destination(self) -> tuple[str, int]:
        self._read(self._read(2)[1])
        self.request.sendall(_NO_AUTHENTICATION)
        # Chromium sends an IP address as a name too.
        if self._read(4) != _CONNECT_BY_NAME:
            raise ConnectionError
        host = self._read(self._read(1)[0]).decode("ascii", "replace")
        return host, int.from_bytes(self._read(2))

    def _read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (more := self.request.recv(size - len(data))):
                raise ConnectionError
            data += more
        return data


def _relay(one: socket.socket, other: socket.socket) -> None:
    with selectors.DefaultSelector() as selector:
        selector.register(one, selectors.EVENT_READ, (one, other))
        selector.register(other, selectors.EVENT_READ, (other, one))
        while ready := selector.select(_IDLE_SECONDS):
            for key, _ in ready:
                source, sink = key.data
                if not (data := source.recv(64 * 1024)):
                    return
                sink.sendall(data)
