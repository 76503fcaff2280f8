"""What the cluster's workers execute. Each task looks for its own work, so it is safe at any time, on any machine."""

import signal
import time
from collections.abc import Callable
from ctypes import c_double
from functools import partial, wraps
from multiprocessing.sharedctypes import RawValue
from typing import NamedTuple

from django.conf import settings
from django.db import Error

from harvestview.cluster.attempts import attempt, report
from harvestview.cluster.lanes import Lanes
from harvestview.cluster.supervisor import Pulse, stop_everything
from harvestview.lib import locks, reserve
from harvestview.lib.steps import Step, run_steps
from harvestview.operating import growth, leftovers, stamps, upgrading, watch
from runs import compaction
from runs.inventory import projection
from runs.models import Heartbeat
from runs.queue import health, holds, lifecycle, worker
from schedules import retention
from schedules.alerts import faults, outbox, review
from schedules.dispatch import claim, sync
from schedules.reports import weekly

_PING_EVERY_SECONDS = 60
# A run of a million findings takes minutes to project, and as long to put in a checkpoint.
LONG_TIMEOUT = 3600
# Half of the time between two calls.
_COMPACT_SECONDS = 300

Task = Callable[[], None]


class _Cluster(NamedTuple):
    holder: str
    pulse: Pulse
    lanes: Lanes
    began_at: float
    # Shared by the workers, any of which may be the next to ping.
    pinged_in: c_double


# Set before the workers are forked.
_cluster: _Cluster
_lane_of: dict[Task, str] = {}


def begin(holder: str, pulse: Pulse) -> None:
    """Frees what this machine's last cluster held, and beats, so that the first tick finds a worker."""
    global _cluster
    _cluster = _Cluster(holder, pulse, Lanes(), time.monotonic(), RawValue(c_double, -1))
    attempt(*_RECOVERY)
    try:
        health.beat(holder)
    except Error as error:
        report("The heartbeat", error)  # Failing here would only start the cluster again a second later.
    pulse()


def room_for(task: Task) -> int:
    return _cluster.lanes.room(_lane_of[task])


def _in_lane(lane: str) -> Callable[[Task], Task]:
    """A task that finds its lane full ends at once. The lanes are those of `settings.CLUSTER_LANES`."""

    def decorate(task: Task) -> Task:
        @wraps(task)
        def in_its_lane() -> None:
            with _cluster.lanes.entered(lane) as has_place:
                if has_place:
                    task()

        _lane_of[in_its_lane] = lane
        return in_its_lane

    return decorate


@_in_lane("heartbeat")
def heartbeat() -> None:
    """It keeps no fault, because its silence is noticed, and it must not wait for a second database."""
    try:
        health.beat(_cluster.holder)
    except Exception as error:
        report("The heartbeat", error)
        if not reserve.is_full_disk(error):  # which no restart would mend
            return
    _cluster.pulse()


@_in_lane("dispatch")
def tick() -> None:
    attempt("Dispatching schedules", _dispatch)


def _dispatch() -> None:
    if settings.SCHEDULER_ENABLED and claim.due_schedules().exists():
        # A machine that wakes from sleep has a stale heartbeat at the very moment that everything is due.
        if not health.live_heartbeats().filter(holder=_cluster.holder).exists():
            health.beat(_cluster.holder)
        claim.tick()


@_in_lane("runs")
def drain() -> None:
    stopping: list[int] = []

    def execute() -> None:
        if lifecycle.startable_count():
            worker.drain(should_stop=lambda: bool(stopping))

    signal.signal(signal.SIGTERM, lambda number, _: stopping.append(number))
    try:
        attempt("Executing runs", execute)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if stopping:
        signal.raise_signal(signal.SIGTERM)


def release_dead_holders() -> None:
    """Ends what this machine's dead processes left, and any run whose lease has expired."""
    dead = locks.dead_holders()
    lifecycle.fail_abandoned(dead)
    if dead:
        Heartbeat.objects.filter(holder__in=dead).delete()
        outbox.release(dead)
    steps: list[Step] = [("finishing dispatches", partial(claim.recover, dead))]
    if dead:
        # What these fail to do is left to expiring leases and the periodic repair, and not tried again every time.
        steps += [("repairing dispatches", sync.reconcile), ("forgetting processes", partial(locks.forget, dead))]
    run_steps(steps)


_RECOVERY = ("Taking over interrupted work", release_dead_holders)


@_in_lane("upkeep")
def upkeep() -> None:
    """The steps that cost next to nothing when they have nothing to do."""
    attempt(*_RECOVERY)
    attempt("Releasing follow-ups", holds.release)
    attempt("Making alerts", review.review)
    attempt("Making weekly reports", weekly.send_due)


@_in_lane("inventory")
def project() -> None:
    attempt("Updating the inventory", projection.catch_up)


@_in_lane("inventory")
def project_again() -> None:
    attempt("Trying runs that were set aside", projection.try_again, per_machine=False)


@_in_lane("delivery")
def deliver() -> None:
    attempt("Delivering alerts", outbox.deliver)


@_in_lane("watch")
def keep_watch() -> None:
    if upgrading.reason_to_stop():
        stop_everything()  # The supervisor looks for itself, and says why.
        return
    attempt("Keeping the disk reserve", reserve.look_after)
    has_looked = attempt("Looking for faults", watch.look)
    if attempt("Announcing faults", _announce) and has_looked and settings.PING_URL:
        attempt("Pinging the monitor", _ping)


def _announce() -> None:
    # After downtime every fault is unseen, and none is known to be over.
    if time.monotonic() > _cluster.began_at + faults.FORGOTTEN_AFTER.total_seconds():
        faults.forget_unseen()
    faults.announce()


def _ping() -> None:
    period = time.monotonic() // _PING_EVERY_SECONDS
    if period != _cluster.pinged_in.value and watch.is_well():
        _cluster.pinged_in.value = period
        watch.ping()


@_in_lane("dispatch")
def reconcile() -> None:
    """The repairs that read every active dispatch, and the stamps."""
    attempt("Repairing dispatches", sync.reconcile, per_machine=False)
    attempt("Stamping the databases", stamps.advance, per_machine=False)


@_in_lane("pruning")
def prune() -> None:
    attempt("Removing what has expired", leftovers.remove, per_machine=False)
    attempt("Removing unused secrets", retention.remove_unused_secrets, per_machine=False)
    attempt("Pruning", retention.apply_retention, per_machine=False)
    attempt("Compacting runs", partial(compaction.compact, _COMPACT_SECONDS), per_machine=False)
    attempt("Noting the databases' sizes", growth.note_sizes, per_machine=False)


class Period(NamedTuple):
    minutes: int
    timeout: int = settings.Q_CLUSTER["timeout"]  # type: ignore[assignment]


# For django-q2's own scheduler, which gives each call to one machine.
PERIODIC = {reconcile: Period(1), project_again: Period(2, LONG_TIMEOUT), prune: Period(10, LONG_TIMEOUT)}
