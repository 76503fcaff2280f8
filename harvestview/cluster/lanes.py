"""Bounds each kind of task. The cluster has a worker for every place in every lane, so none can take another's."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings


class Lanes:
    """An empty file, in which each place is a byte to lock. The kernel frees a place if its worker dies.

    Make it before the workers are forked.
    """

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile(dir=settings.HOME)  # noqa: SIM115
        self._places: dict[str, range] = {}
        start = 0
        for lane, width in settings.CLUSTER_LANES.items():
            self._places[lane] = range(start, start + width)
            start += width

    @contextmanager
    def entered(self, lane: str) -> Iterator[bool]:
        """Holds a place for the block, and gives False if there is none."""
        place = next(filter(self._take, self._places[lane]), None)
        try:
            yield place is not None
        finally:
            if place is not None:
                fcntl.lockf(self._file, fcntl.LOCK_UN, 1, place)

    def room(self, lane: str) -> int:
        """Only one process may ask, since all share the file's position."""
        free = 0
        for place in self._places[lane]:
            os.lseek(self._file.fileno(), place, os.SEEK_SET)
            with suppress(BlockingIOError, PermissionError):
                os.lockf(self._file.fileno(), os.F_TEST, 1)
                free += 1
        return free

    def _take(self, place: int) -> bool:
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, place)
        except (BlockingIOError, PermissionError):
            return False
        return True
