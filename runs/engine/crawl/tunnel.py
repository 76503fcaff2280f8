"""The browser's only way out: a SOCKS5 proxy on loopback that makes each connection on its behalf.

The browser resolves no name and opens no other socket, so the address guard holds for whatever a page loads:
redirects, frames, workers and WebSockets alike.
"""

import selectors
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

from runs.engine.crawl.failure import PageFailure
from runs.engine.stop import Stop

_NO_AUTHENTICATION = b"\x05\x00"
_CONNECT_BY_NAME = b"\x05\x01\x00\x03"
_GRANTED = b"\x05\x00\x00\x01" + bytes(6)
_REFUSED = b"\x05\x02\x00\x01" + bytes(6)
_IDLE_SECONDS = 60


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
            except Stop as stop:
                self.server.failures[destination] = PageFailure.of(stop)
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
