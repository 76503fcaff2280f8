"""django-q2's cluster, adjusted so that any of its processes can be killed without wedging the others."""

import pickle
import select
import signal
import socket
import threading
import uuid
from multiprocessing import Process
from typing import Any

from django_q import cluster

from harvestview.cluster import tasks
from harvestview.cluster.supervisor import Pulse, Service
from harvestview.lib import locks

# Longer than SQLite's busy timeout, so that waiting for a lock is not taken for a hang.
_STALE_SECONDS = 45
_LARGEST_TASK = 256 * 1024


class _Mailbox:
    """Stands in for a multiprocessing queue, whose idle reader holds a lock that its death never releases."""

    def __init__(self) -> None:
        self._reader, self._writer = socket.socketpair(type=socket.SOCK_DGRAM)
        self._reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _LARGEST_TASK)
        self._writer.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _LARGEST_TASK)

    def put(self, task: Any) -> None:
        self._writer.send(pickle.dumps(task))

    def get(self) -> Any:
        return pickle.loads(self._reader.recv(_LARGEST_TASK))

    def empty(self) -> bool:
        return not select.select([self._reader], [], [], 0)[0]

    def qsize(self) -> int:
        return 0 if self.empty() else 1


class _Sentinel(cluster.Sentinel):  # type: ignore[misc]
    def __init__(self) -> None:
        # The cluster is stopped by a signal to its group, so no event need cross from one process to another.
        super().__init__(threading.Event(), threading.Event(), uuid.uuid4(), start=False)
        self.event_out = threading.Event()
        self.task_queue, self.result_queue = _Mailbox(), _Mailbox()

    def status(self) -> str:
        # Each round of the guard asks. If a killed worker kept its timer's lock, the alarm ends the wait for it.
        signal.alarm(_STALE_SECONDS)
        return str(super().status())

    def reincarnate(self, process: Process) -> None:
        super().reincarnate(process)
        process.kill()  # A frozen worker would outlast the polite signal, and keep its locks.


def _run(pulse: Pulse) -> None:
    with locks.lease_holder() as holder:
        tasks.begin(holder, pulse)
        _Sentinel().start()


SERVICE = Service("cluster", _run, stale_after=_STALE_SECONDS)
