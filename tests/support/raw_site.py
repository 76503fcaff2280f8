"""Ports on loopback that behave as no good web server does."""

import socket
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace


@contextmanager
def closed_port():
    """Refuses connections. It stays bound, so that nothing else can take it."""
    with socket.socket() as sock:
        sock.bind(("127.0.0.1", 0))
        yield SimpleNamespace(port=sock.getsockname()[1])


@contextmanager
def raw_site(first=b"", again=b"", *, pause=0.0, tls=None, address="127.0.0.1", port=0):
    """Sends `first`, and then `again` without end. With neither, it takes connections and says nothing."""
    is_over = threading.Event()

    def answer(sock):
        with suppress(OSError), tls.wrap_socket(sock, server_side=True) if tls else sock as connection:
            connection.sendall(first)
            while not is_over.wait(pause if again else None):
                connection.sendall(again)

    def serve():
        with suppress(OSError):
            while True:
                threading.Thread(target=answer, args=(server.accept()[0],), daemon=True).start()

    with socket.create_server((address, port), backlog=128) as server:
        threading.Thread(target=serve, daemon=True).start()
        try:
            yield SimpleNamespace(port=server.getsockname()[1])
        finally:
            is_over.set()
            server.shutdown(socket.SHUT_RDWR)
