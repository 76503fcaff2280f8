"""What the cluster's workers execute. Each task looks for its own work, so it is safe at any time, on any machine."""

import fcntl
import logging
import signal
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from enum import IntEnum, auto
from functools import wraps
from typing import IO, NamedTuple

from django.conf import settings
from django.db import Error
from django.db.models.functions import Now

from harvestview.cluster.supervisor import Pulse
from harvestview.lib import locks
from harvestview.lib.encryption import BadKey
from runs.inventory import projection
from runs.models import Heartbeat
from runs.queue import health, holds, lifecycle, worker
from schedules import retention
from schedules.alerts import outbox, review
from schedules.dispatch import claim, sync
from schedules.reports import weekly

logger = logging.getLogger(__name__)

_REPORT_AGAIN_SECONDS = 30

Task = Callable[[], None]


class _Lane(IntEnum):
    """The cluster has a worker for each beside its slots, so no slow task can hold up the heartbeat or a tick."""

    HEARTBEAT = auto()
    DISPATCH = auto()
    UPKEEP = auto()
    SLOW = auto()


class _Cluster(NamedTuple):
    holder: str
    pulse: Pulse
    # An empty file, in which each lane is a byte to lock.
    lanes: IO[bytes]


# Set before the workers are forked.
_cluster: _Cluster
_reported_at: dict[tuple[str, type], float] = {}


def begin(holder: str, pulse: Pulse) -> None:
    """Frees what this machine's last cluster held, and beats, so that the first tick finds a worker."""
    global _cluster
    _cluster = _Cluster(holder, pulse, tempfile.TemporaryFile(dir=settings.HOME))  # noqa: SIM115
    release_dead_holders()
    health.beat(holder)
    pulse()


def report(what: str, error: Exception) -> None:
    """Logs a fault, though not for each of the many tries a second that meet it while a database is away."""
    kind = ("" if isinstance(error, Error) else what, type(error))
    if time.monotonic() > _reported_at.get(kind, float("-inf")) + _REPORT_AGAIN_SECONDS:
        _reported_at[kind] = time.monotonic()
        reason = " ".join(str(error).split())
        logger.error("%s failed: %s", what, reason, exc_info=None if isinstance(error, Error | BadKey) else error)


def _attempt(step: Callable[[], object]) -> None:
    try:
        step()
    except Exception as error:
        report(f"{step.__module__}.{step.__name__}", error)


def _in_lane(lane: _Lane) -> Callable[[Task], Task]:
    """A task that finds its lane taken ends at once. The kernel frees a lane if its worker dies."""

    def decorate(task: Task) -> Task:
        @wraps(task)
        def in_its_lane() -> None:
            try:
                fcntl.lockf(_cluster.lanes, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, lane)
            except (BlockingIOError, PermissionError):
                return
            try:
                _attempt(task)
            finally:
                fcntl.lockf(_cluster.lanes, fcntl.LOCK_UN, 1, lane)

        return in_its_lane

    return decorate


@_in_lane(_Lane.HEARTBEAT)
def heartbeat() -> None:
    health.beat(_cluster.holder)
    _cluster.pulse()


@_in_lane(_Lane.DISPATCH)
def tick() -> None:
    _dispatch()


def _dispatch() -> None:
    if settings.SCHEDULER_ENABLED:
        # A machine that wakes from sleep has a stale heartbeat at the very moment that everything is due.
        if not health.live_heartbeats().filter(holder=_cluster.holder).exists():
            health.beat(_cluster.holder)
        claim.tick()


def drain() -> None:
    """Needs no lane: it ends as soon as it finds no free slot."""
    stopping: list[int] = []
    signal.signal(signal.SIGTERM, lambda number, _: stopping.append(number))
    try:
        worker.drain(should_stop=lambda: bool(stopping))
    except Exception as error:
        report("Executing runs", error)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if stopping:
        signal.raise_signal(signal.SIGTERM)


def release_dead_holders() -> None:
    """Ends what this machine's dead processes left, and any run whose lease has expired."""
    dead = locks.dead_holders()
    lifecycle.fail_abandoned(dead)
    claim.recover(dead)
    if dead:
        Heartbeat.objects.filter(holder__in=dead).delete()
        outbox.release(dead)
        sync.reconcile()
        locks.forget(dead)


@_in_lane(_Lane.UPKEEP)
def upkeep() -> None:
    """The steps that cost next to nothing when they have nothing to do."""
    for step in (release_dead_holders, holds.release, review.review, weekly.send_due):
        _attempt(step)


@_in_lane(_Lane.SLOW)
def project() -> None:
    projection.catch_up()


@_in_lane(_Lane.SLOW)
def deliver() -> None:
    outbox.deliver()


@_in_lane(_Lane.DISPATCH)
def reconcile() -> None:
    """The repairs that read every active dispatch, and a tick in case the wake-ups have failed."""
    sync.reconcile()
    Heartbeat.objects.filter(beat_at__lt=Now() - timedelta(days=1)).delete()
    _dispatch()


@_in_lane(_Lane.SLOW)
def prune() -> None:
    retention.apply_retention()
    retention.remove_unused_secrets()


# For django-q2's own scheduler, with the minutes between calls.
PERIODIC = {reconcile: 1, prune: 10}
