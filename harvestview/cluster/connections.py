"""Keeps clients that are idle, slow or many from using up the web server's threads, connections and temporary files."""

import re
import socket
import time
from contextlib import suppress
from typing import Any, cast

from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

# With a temporary file for each, this stays inside the usual limit of 1,024 open files.
MOST_CONNECTIONS = 300
_MOST_UNSENT = 1024**3
_STALLED_SECONDS = 5
# A request goes to the first pool whose pattern is in its path. Each thread keeps a connection to each database.
_POOLS = {r"\.(csv|json)$|/export(-database)?$|^/evidence/(database|[-0-9a-f]{36})/$": 3, "^/api/": 4, "": 4}


class Pools:
    """Downloads, the API and the pages have threads of their own, so that none of them waits for another."""

    def __init__(self) -> None:
        self._pools = {re.compile(pattern): ThreadedTaskDispatcher() for pattern in _POOLS}
        for pattern, pool in self._pools.items():
            pool.set_thread_count(_POOLS[pattern.pattern])

    def add_task(self, connection: Any) -> None:
        path = getattr(connection.requests[0], "path", "")  # A malformed request has none.
        next(pool for pattern, pool in self._pools.items() if pattern.search(path)).add_task(connection)


class Connection(HTTPChannel):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if len(others := self._others()) >= MOST_CONNECTIONS:
            # Where waitress would stop accepting, the one that has been silent for longest makes room.
            unserved = [other for other in others if not other.requests]
            for other in sorted(unserved, key=lambda other: other.last_activity)[:1]:
                other.cut_off()

    def _flush_outbufs_below_high_watermark(self) -> None:
        """Waitress waits here for the client, which thereby keeps a thread and its read of the database.

        Instead the reply is made in full, and waits in temporary files.
        """
        if self.total_outbufs_len > self.adj.outbuf_high_watermark:
            waiting = [other for other in self._others() if other.total_outbufs_len]
            if self.total_outbufs_len + sum(other.total_outbufs_len for other in waiting) > _MOST_UNSENT:
                for other in waiting:
                    if other.last_activity < time.time() - _STALLED_SECONDS:
                        other.cut_off()

    def writable(self) -> bool:
        # Waitress closes a connection that has timed out only once it can write to it, which may be never.
        if self.will_close and self.total_outbufs_len:
            self.cut_off()
        return super().writable()

    def cut_off(self) -> None:
        """Any thread may call it. The server's loop then finds the socket at its end, and closes it."""
        self.will_close = True
        if sock := self.socket:
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)

    def _others(self) -> list["Connection"]:
        every = list(cast(dict[int, Connection], self.server.active_channels).values())
        return [other for other in every if other is not self and not other.will_close]
