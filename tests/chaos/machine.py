"""The `harvestview` command with a clock that the harness can step, and leases of seconds instead of minutes."""

import mmap
import os
import sqlite3
import struct
import threading
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

LEASE_SECONDS = 3
FRESH_SECONDS = 3


class Clock:
    """An offset from the true time, shared through a file."""

    def __init__(self, path):
        with Path(path).open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), 8)

    @property
    def offset(self):
        return struct.unpack("d", self._memory)[0]

    def step(self, seconds):
        self._memory[:] = struct.pack("d", self.offset + seconds)

    def now(self):
        return datetime.now(UTC) + timedelta(seconds=self.offset)


def use_clock(clock):
    """SQLite reads its machine's clock, so it is stepped too. PostgreSQL keeps the true time."""
    from django.db.backends.signals import connection_created
    from django.utils import timezone

    helpers = threading.local()

    def stepped(name, *arguments):
        if getattr(helpers, "pid", None) != os.getpid():
            helpers.pid, helpers.database = os.getpid(), sqlite3.connect(":memory:")
        now = f"{clock.now():%Y-%m-%d %H:%M:%S.%f}"
        values = [now if str(argument).lower() == "now" else argument for argument in arguments]
        return helpers.database.execute(f"SELECT {name}({', '.join('?' * len(values))})", values).fetchone()[0]

    def step_sqlite(connection, **_):
        for name in ("strftime", "julianday") if connection.vendor == "sqlite" else ():
            connection.connection.create_function(name, -1, partial(stepped, name))

    connection_created.connect(step_sqlite, weak=False)
    timezone.now = clock.now


def shorten_waits():
    from runs.queue import health

    health.BEAT_SECONDS, health._FRESH_FOR = 0.5, timedelta(seconds=FRESH_SECONDS)

    from runs.queue import lifecycle, worker
    from schedules.alerts import outbox
    from schedules.dispatch import batches, claim

    lifecycle.LEASE = claim.LEASE = outbox._LEASE = timedelta(seconds=LEASE_SECONDS)
    claim.RETRY_AFTER = timedelta(seconds=1)
    worker._RENEW_SECONDS = 0.5
    outbox._LONGEST_PAUSE_SECONDS = 2
    batches.CHUNK = 2  # so that a fault can fall between the chunks of a small batch


if __name__ == "__main__":
    import django

    from harvestview import cli

    os.environ["DJANGO_SETTINGS_MODULE"] = "harvestview.settings"
    use_clock(Clock(os.environ["CHAOS_CLOCK"]))
    django.setup()
    shorten_waits()
    cli.main()
