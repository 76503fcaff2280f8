"""Our own tables are the queue. django-q2's tasks are only wake-ups, which may be lost or doubled without harm."""

import time
import uuid
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.db import Error, close_old_connections
from django.utils import timezone
from django_q.brokers.orm import ORM
from django_q.conf import Conf
from django_q.signing import SignedPackage

from harvestview.cluster import tasks
from runs.inventory.projection import waiting_runs
from runs.queue.health import BEAT_SECONDS
from runs.queue.lifecycle import startable_count
from schedules.alerts import outbox
from schedules.dispatch.claim import due_schedules

# Seconds between looks for stored tasks, which only django-q2's own scheduler makes.
_STORED_EVERY = 1


class _WakeUp(NamedTuple):
    task: Callable[[], None]
    # It is looked at once in each period of so many seconds.
    every: float
    # How many to hand out now.
    wanted: Callable[[], int] = lambda: 1
    # django-q2's time limit, where -1 is none.
    timeout: int = settings.Q_CLUSTER["timeout"]  # type: ignore[assignment]


_WAKE_UPS = (
    _WakeUp(tasks.tick, 0.1, lambda: settings.SCHEDULER_ENABLED and due_schedules().exists()),
    _WakeUp(tasks.drain, 0.1, lambda: settings.WORKER_ENABLED and startable_count(), timeout=-1),
    _WakeUp(tasks.heartbeat, BEAT_SECONDS),
    _WakeUp(tasks.upkeep, BEAT_SECONDS),
    # A run of a million findings takes minutes.
    _WakeUp(tasks.project, BEAT_SECONDS, lambda: waiting_runs().exists(), timeout=3600),
    _WakeUp(tasks.deliver, 1, lambda: outbox.due().exists()),
)


class WakeUpBroker(ORM):  # type: ignore[misc]
    def __init__(self, list_key: str | None = None) -> None:
        super().__init__(list_key)
        self._looked_in: dict[_WakeUp, float] = {}
        self._stored_looked_at = 0.0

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
                tasks.report("Looking for tasks", error)
        time.sleep(Conf.POLL)
        return None

    def _wanted(self, wake_up: _WakeUp) -> int:
        period = time.monotonic() // wake_up.every
        if period == self._looked_in.get(wake_up):
            return 0
        self._looked_in[wake_up] = period
        try:
            return wake_up.wanted()
        except Error as error:
            tasks.report("Looking for work", error)
            close_old_connections()
            return 0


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
