"""Our own tables are the queue. django-q2's tasks are only wake-ups, which may be lost or doubled without harm."""

import time
import uuid
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.db.models import QuerySet
from django.utils import timezone
from django_q.brokers.orm import ORM
from django_q.conf import Conf
from django_q.models import OrmQ
from django_q.signing import SignedPackage

from harvestview.cluster import tasks
from harvestview.cluster.attempts import report
from runs.inventory.projection import waiting_runs
from runs.queue.health import BEAT_SECONDS
from runs.queue.lifecycle import startable_count
from schedules.alerts import outbox
from schedules.dispatch.claim import due_schedules

# Seconds between looks for stored tasks, which only django-q2's own scheduler makes.
_STORED_EVERY = 1
# A task is handed out this often even if no work is seen for it. If looking for its work fails, the task then meets
# that failure and keeps it as a fault. Later it clears the fault.
_ANYWAY_SECONDS = 30


class _WakeUp(NamedTuple):
    task: Callable[[], None]
    # It is looked at once in each period of so many seconds.
    every: float
    # How many to hand out now, if its lane has room for them.
    wanted: Callable[[], int] = lambda: 1
    # django-q2's time limit, where -1 is none.
    timeout: int = settings.Q_CLUSTER["timeout"]  # type: ignore[assignment]


_WAKE_UPS = (
    _WakeUp(tasks.tick, 0.1, lambda: settings.SCHEDULER_ENABLED and due_schedules().exists()),
    _WakeUp(tasks.drain, 0.1, startable_count, timeout=-1),
    _WakeUp(tasks.heartbeat, BEAT_SECONDS),
    _WakeUp(tasks.upkeep, BEAT_SECONDS),
    _WakeUp(tasks.project, BEAT_SECONDS, lambda: waiting_runs().exists(), timeout=tasks.LONG_TIMEOUT),
    _WakeUp(tasks.deliver, 1, lambda: outbox.due().exists()),
    _WakeUp(tasks.keep_watch, 10),
)


class WakeUpBroker(ORM):  # type: ignore[misc]
    def __init__(self, list_key: str | None = None) -> None:
        super().__init__(list_key)
        self._looked_in: dict[_WakeUp, float] = {}
        self._handed_out_at = dict.fromkeys(_WAKE_UPS, time.monotonic())
        self._stored_looked_at = 0.0

    @staticmethod
    def get_connection(list_key: str | None = None) -> QuerySet[OrmQ]:
        """django-q2's own connects at once, so no cluster could start while the disk is full."""
        if not connection.in_atomic_block:
            close_old_connections()
        return OrmQ.objects.using(Conf.ORM)  # type: ignore[no-any-return]

    def dequeue(self) -> list[tuple[int | None, str]] | None:
        # Without an acknowledgement ID, a task is neither stored nor delivered again.
        packages: list[tuple[int | None, str]] = [
            (None, _package(wake_up)) for wake_up in _WAKE_UPS for _ in range(self._wanted(wake_up))
        ]
        if packages:
            return packages
        if time.monotonic() > self._stored_looked_at + _STORED_EVERY:
            self._stored_looked_at = time.monotonic()
            try:
                return super().dequeue()  # type: ignore[no-any-return]
            except Error as error:
                # Left to django-q2, this would stop all wake-ups for ten seconds.
                report("Looking for tasks", error)
        time.sleep(Conf.POLL)
        return None

    def _wanted(self, wake_up: _WakeUp) -> int:
        period = time.monotonic() // wake_up.every
        if period == self._looked_in.get(wake_up):
            return 0
        self._looked_in[wake_up] = period
        if not (room := tasks.room_for(wake_up.task)):
            return 0
        try:
            count = min(wake_up.wanted(), room)
        except Error as error:
            report("Looking for work", error)
            close_old_connections()
            count = 0
        if count := count or int(time.monotonic() > self._handed_out_at[wake_up] + _ANYWAY_SECONDS):
            self._handed_out_at[wake_up] = time.monotonic()
        return count


def _package(wake_up: _WakeUp) -> str:
    task = {
        "id": uuid.uuid4().hex,
        "name": wake_up.task.__name__,
        "func": wake_up.task,
        "args": (),
        "kwargs": {},
        "started": timezone.now(),
        "timeout": wake_up.timeout,
    }
    return str(SignedPackage.dumps(task))
