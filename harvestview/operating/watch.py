"""What the cluster keeps an eye on, apart from its own steps. What it finds is kept by `schedules.alerts.faults`.

To watch something more, add a `Condition`. The overview, `doctor`, the probes, the alert and the ping follow from it.
"""

import logging
import socket
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

import requests
from django.conf import settings
from django.utils import timezone

from harvestview.lib import reserve
from harvestview.lib.messages import listed
from harvestview.lib.steps import run_steps
from runs.inventory import projection
from runs.models import Execution, Run
from runs.queue.health import health
from runs.queue.lifecycle import startable_runs
from schedules.alerts import faults
from schedules.alerts.models import Delivery
from schedules.alerts.sending.time_limit import within
from schedules.models import Occurrence, Schedule

logger = logging.getLogger(__name__)

_LATE = timedelta(minutes=5)
_UNDELIVERED = timedelta(hours=1)
_PING_SECONDS = 10
READ_THE_LOG = "Run `harvestview doctor`, and read the server's log."


class Condition(NamedTuple):
    name: str
    # A sentence that says what is wrong, or nothing if all is well.
    reason: Callable[[], str | None]
    remedy: str
    # For how long it must stay wrong. Everything is late after downtime, and soon caught up.
    patience: timedelta = timedelta(minutes=10)
    # Whether each machine has its own answer, as it has for its disk.
    per_machine: bool = False


def _waiting(what: str, since: datetime | None, allowed: timedelta = _LATE) -> str | None:
    if since and since < timezone.now() - allowed:
        return f"{what} since {since:%Y-%m-%d %H:%M} UTC."
    return None


def _overdue_schedules() -> str | None:
    due = Schedule.objects.filter(next_run_at__isnull=False).order_by("next_run_at")
    return _waiting("A schedule has been waiting to be dispatched", due.values_list("next_run_at", flat=True).first())


def _stalled_queue() -> str | None:
    """A long queue is no fault for as long as it moves."""
    if reserve.is_reached() or not startable_runs().first() or Run.objects.filter(slot__isnull=False).exists():
        return None
    started = Execution.objects.order_by("-id").values_list("run__started_at", flat=True).first()
    is_moving = started and started > timezone.now() - _LATE
    return None if is_moving else "Runs are queued and a slot is free, but none is being started."


def _inventory_backlog() -> str | None:
    ended = projection.waiting_runs().order_by("completed_at").values_list("completed_at", flat=True)
    return _waiting("Finished runs have been waiting to be taken into the inventory", ended.first())


def _runs_set_aside() -> str | None:
    if not (runs := list(projection.set_aside_runs().values_list("target", "inventory_error")[:100])):
        return None
    targets = sorted({target for target, _ in runs})
    named = listed(targets) if len(targets) <= 3 else f"{', '.join(targets[:3])} and other targets"
    return f"Runs of {named} could not be taken into the inventory, so their changes are not known. {runs[0][1]}"


def _review_backlog() -> str | None:
    unreviewed = Occurrence.objects.filter(reviewed=False, finished_at__isnull=False).order_by("finished_at")
    ended = unreviewed.values_list("finished_at", flat=True).first()
    return _waiting("A finished occurrence has been waiting for its alerts to be made", ended)


def _undelivered_alerts() -> str | None:
    pending = Delivery.objects.filter(next_attempt_at__isnull=False).order_by("created_at")
    oldest = pending.values_list("created_at", flat=True).first()
    return _waiting("An alert has been waiting to be delivered", oldest, _UNDELIVERED)


def _disk_low() -> str | None:
    return None if reserve.is_reached() else reserve.near_reason()


CONDITIONS = [
    Condition("disk-low", _disk_low, reserve.REMEDY, patience=timedelta(0), per_machine=True),
    Condition("disk-full", reserve.reached_reason, reserve.REMEDY, patience=timedelta(0), per_machine=True),
    Condition("schedules-overdue", _overdue_schedules, f"The schedule's page may say why. {READ_THE_LOG}"),
    Condition("queue-stalled", _stalled_queue, READ_THE_LOG),
    Condition("inventory-behind", _inventory_backlog, READ_THE_LOG),
    Condition(
        "runs-set-aside",
        _runs_set_aside,
        "Run `harvestview doctor`, and mend the cause. They are tried again every two minutes, and by "
        "`harvestview rebuild`. If a run itself is damaged, check its target again.",
        patience=timedelta(minutes=1),
    ),
    Condition("alerts-behind", _review_backlog, READ_THE_LOG),
    Condition("alerts-undelivered", _undelivered_alerts, "On the Alerts page, mend its channel or discard it."),
]


def look() -> None:
    run_steps((f"looking for the fault {each.name}", partial(_look_at, each)) for each in CONDITIONS)


def _look_at(condition: Condition) -> None:
    host = socket.gethostname() if condition.per_machine else ""
    if reason := condition.reason():
        faults.note(condition.name, reason, condition.remedy, patience=condition.patience, host=host)
    else:
        faults.clear(condition.name, host=host)


def is_well() -> bool:
    state = health()
    is_alive = (state.scheduler_enabled, state.worker_enabled) == (state.scheduler_available, state.worker_available)
    return is_alive and not faults.current().exists()


def ping() -> None:
    """Its failure is no fault: the monitor notices that by itself, and a fault would stop the next ping."""

    def request() -> None:
        with requests.get(settings.PING_URL, timeout=_PING_SECONDS, stream=True) as reply:
            reply.raise_for_status()

    try:
        within(_PING_SECONDS, request)
    except (requests.RequestException, TimeoutError) as error:
        # The error's own words would quote the URL, which is a secret.
        cause = f"status {error.response.status_code}" if isinstance(error, requests.HTTPError) else None
        logger.warning("HARVESTVIEW_PING_URL could not be requested (%s).", cause or type(error).__name__)
