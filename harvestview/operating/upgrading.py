"""Keeps the databases from being migrated while HarvestView is at work on them, and stops a server if they were.

Each release migrates before it starts to work. So whatever is at work while a migration is pending is older.
Only signs that 1.0.0 gives too are read: its file locks, its heartbeat and the leases of its runs.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connections
from django.db.models.functions import Now

from harvestview.databases import WrongDatabase, name_of, pending_migrations, schema_of
from harvestview.lib import locks
from harvestview.lib.messages import listed
from harvestview.operating import stamps
from runs.models import Heartbeat, Run
from runs.queue.lifecycle import LEASE

logger = logging.getLogger(__name__)

_LOOK_SECONDS = 0.2
# A sign that lies further ahead is from before the clock was set back.
_MOST_AHEAD = timedelta(seconds=1)
_NO_HOST = "a machine that is executing a run"


@contextmanager
def alone() -> Iterator[None]:
    """Refuses if anything else is at work. No server can start on this data folder during the block."""
    with locks.exclusive("serve") as acquired:
        if not acquired and not _is_served():
            raise CommandError("Another command needs this data folder to itself. Try again when it has ended.")
        if not acquired or locks.live_holders():
            raise _refusal(f"the data folder {settings.HOME}")
        if hosts := _hosts_at_work():
            raise _refusal(listed(sorted(hosts - {_NO_HOST} or hosts)))
        yield


def _is_served() -> bool:
    """Servers share the lock. A restore or a move has it to itself."""
    with locks.shared("serve") as acquired:
        return acquired


def _refusal(place: str) -> CommandError:
    return CommandError(
        f"The databases need migrating, but an older release of HarvestView is still at work on {place}. Nothing was "
        "changed. Stop `harvestview serve`, `harvestview worker` and any other of its commands there, and on every "
        "other machine of the installation. Then try again."
    )


def _hosts_at_work() -> set[str]:
    """A recent sign may be the last of a process that was killed, so this waits for it to be renewed or to lapse."""
    if not {Heartbeat._meta.db_table, Run._meta.db_table} <= schema_of("runs").tables:
        return set()
    if first := _signs():
        logger.warning("HarvestView was at work a moment ago. Waiting up to %d s to see if it still is.", LEASE.seconds)
    while signs := first and _signs():
        if signs - first:
            return {host for host, _ in signs}
        time.sleep(_LOOK_SECONDS)
    return set()


def _signs() -> set[tuple[str, datetime | None]]:
    dead = locks.dead_holders()
    beats = Heartbeat.objects.filter(beat_at__range=(Now() - LEASE, Now() + _MOST_AHEAD)).exclude(holder__in=dead)
    leased = Run.objects.filter(lease_expires_at__range=(Now(), Now() + LEASE + _MOST_AHEAD))
    leases = leased.exclude(lease_holder__in=dead).values_list("lease_expires_at", flat=True)
    return {*beats.values_list("host", "beat_at"), *((_NO_HOST, expiry) for expiry in leases)}


def reason_to_stop() -> str:
    """Why a server must not go on with the databases as they are now. An outage is no reason, since it passes."""
    try:
        outdated = [alias for alias in connections if pending_migrations(alias)]
        stamps.check()
    except WrongDatabase as error:
        return str(error)
    except (CommandError, DatabaseError):
        return ""
    return f"{name_of(outdated[0])} now has an older schema. Start again to migrate it." if outdated else ""
