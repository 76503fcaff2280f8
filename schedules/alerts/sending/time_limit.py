"""A total time limit for network code that is not ours.

A socket's own timeout starts afresh with every byte, and a thread cannot be killed. So the work gets a thread, Python's
audit hook tells us each socket that it connects, and when the time is up those are shut down.
"""

import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from typing import Any


class _Work(threading.Thread):
    def __init__(self, work: Callable[[], None]) -> None:
        super().__init__(daemon=True)
        self._work = work
        self._sockets: list[socket.socket] = []
        self._is_over = False
        self.outcome = Future[None]()

    def run(self) -> None:
        try:
            self.outcome.set_result(self._work())
        except Exception as error:
            self.outcome.set_exception(error)

    def connects(self, sock: socket.socket) -> None:
        if self._is_over:
            raise TimeoutError
        # A copy, because TLS takes the descriptor away from the socket that it wraps.
        self._sockets.append(socket.fromfd(sock.fileno(), sock.family, sock.type))

    def cut_off(self) -> None:
        self._is_over = True
        for sock in self._sockets:
            with suppress(OSError), sock:
                sock.shutdown(socket.SHUT_RDWR)


def within(seconds: float, work: Callable[[], None]) -> None:
    """Raises what `work` raises, or TimeoutError."""
    _watch_connections()
    thread = _Work(work)
    thread.start()
    try:
        thread.outcome.result(seconds)
    finally:
        thread.cut_off()


@cache
def _watch_connections() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "socket.connect" and isinstance(thread := threading.current_thread(), _Work):
            thread.connects(arguments[0])

    sys.addaudithook(hook)
