"""Whether anything is there to dispatch schedules and execute runs."""

import socket
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now

from harvestview.lib import reserve
from harvestview.lib.errors import Unavailable
from runs.models import Heartbeat

BEAT_SECONDS = 2
_FRESH_FOR = timedelta(seconds=4 * BEAT_SECONDS)
# A beat may land while the question is being answered. One further ahead is from before the clock was set back.
_MOST_AHEAD = timedelta(seconds=0.5)


class Health(NamedTuple):
    scheduler_enabled: bool
    scheduler_available: bool
    worker_enabled: bool
    worker_available: bool


def live_heartbeats() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(beat_at__gt=Now() - _FRESH_FOR, beat_at__lt=Now() + _MOST_AHEAD)


def health() -> Health:
    """For the whole installation: a role that is off here but alive on another machine counts as enabled."""
    alive = list(live_heartbeats().values_list("scheduler", "worker"))
    scheduler = any(is_scheduler for is_scheduler, _ in alive)
    worker = any(is_worker for _, is_worker in alive)
    return Health(settings.SCHEDULER_ENABLED or scheduler, scheduler, settings.WORKER_ENABLED or worker, worker)


def require_worker() -> None:
    """Refuses unless a run that is queued now can be executed."""
    reserve.require_room()
    if not health().worker_available:
        raise Unavailable(
            "No worker is available to execute runs. Start `harvestview serve` or `harvestview worker`, "
            "with HARVESTVIEW_RUN_WORKER enabled."
        )


def beat(holder: str) -> None:
    if not Heartbeat.objects.filter(holder=holder).update(beat_at=Now()):
        Heartbeat.objects.get_or_create(
            holder=holder,
            defaults={
                "host": socket.gethostname(),
                "scheduler": settings.SCHEDULER_ENABLED,
                "worker": settings.WORKER_ENABLED,
                "beat_at": Now(),
            },
        )
