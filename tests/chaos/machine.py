"""The `harvestview` command with a clock that the harness can step, short waits, and points at which it can die."""

import mmap
import os
import pkgutil
import shutil
import signal
import sqlite3
import struct
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

LEASE_SECONDS = 3
FRESH_SECONDS = 3
# The harness arms one by making a file of that name. The first process to return from the function is killed.
CRASH_POINTS = {
    "rows-shared": "runs.compaction:_copy",
    "views-switched": "runs.compaction:_share",
    "checkpoint-written": "runs.inventory.retention:write_checkpoint",
    "evidence-deleted": "runs.inventory.retention:delete_in_steps",
    "runs-deleted": "runs.inventory.retention:_remove_snapshots",
    "revision-written": "schedules.operations:_revise",
    "revision-committed": "schedules.operations:_report",
    "grants-committed": "runs.authorization:GrantChange.carry_out",
}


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

    from waitress.adjustments import Adjustments

    from harvestview.cluster import attempts, broker, tasks
    from harvestview.operating import watch
    from runs.queue import lifecycle, patience, worker
    from schedules.alerts import faults, outbox
    from schedules.alerts.sending import attempt
    from schedules.dispatch import claim

    lifecycle.LEASE = claim.LEASE = timedelta(seconds=LEASE_SECONDS)
    claim.RETRY_AFTER = timedelta(seconds=1)
    worker._RENEW_SECONDS = 0.5
    patience._PAUSES = (1,) * len(patience._PAUSES)
    attempt.MOST_SECONDS, outbox._LEASE, outbox._LONGEST_PAUSE_SECONDS = 4, timedelta(seconds=8), 1
    attempts._PATIENCE, faults._RECOVERED_AFTER = timedelta(seconds=1), timedelta()
    # The others wait ten minutes, which only a step of the clock lets pass.
    soon = timedelta(minutes=1)
    watch.CONDITIONS[:] = [
        each._replace(patience=timedelta()) if each.patience <= soon else each for each in watch.CONDITIONS
    ]
    broker._WAKE_UPS = [each._replace(every=min(each.every, 1)) for each in broker._WAKE_UPS]
    broker._ANYWAY_SECONDS, tasks._PING_EVERY_SECONDS = 3, 1
    Adjustments.outbuf_high_watermark = 2**16  # so that a download of a few megabytes can stall


def split_small_batches():
    """So that a fault can fall between their chunks. A large batch still fills the queue at once."""
    from schedules.dispatch import batches

    usual, submit_chunk = batches.CHUNK, batches.submit_chunk

    def submit(occurrences):
        batches.CHUNK = usual if any(each.dispatch_count > 100 for each in occurrences) else 2
        try:
            return submit_chunk(occurrences)
        finally:
            batches.CHUNK = 2

    batches.CHUNK, batches.submit_chunk = 2, submit


def report_no_room_while(marker):
    """Mounting a small disk would take privileges."""
    usage = shutil.disk_usage
    shutil.disk_usage = lambda path: usage(path)._replace(free=0) if marker.exists() else usage(path)


def lay_crash_points(folder):
    def then_die(function, name):
        def call(*arguments, **options):
            result = function(*arguments, **options)
            with suppress(FileNotFoundError):
                (folder / name).unlink()
                os.kill(os.getpid(), signal.SIGKILL)
            return result

        return call

    for name, path in CRASH_POINTS.items():
        owner, attribute = path.rsplit("." if "." in path.partition(":")[2] else ":", 1)
        setattr(pkgutil.resolve_name(owner), attribute, then_die(pkgutil.resolve_name(path), name))


if __name__ == "__main__":
    from harvestview import cli

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "harvestview.settings")
    shared = Path(os.environ["CHAOS_FOLDER"])
    use_clock(Clock(shared / "clock"))
    cli._set_up()
    shorten_waits()
    split_small_batches()
    report_no_room_while(shared / "disk-is-full")
    lay_crash_points(shared)
    cli.main()
