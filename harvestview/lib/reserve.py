"""Keeps room on the disks of the SQLite databases, so that a full one can still be reported and pruned.

No run is taken once only the reserve is left. Another program may fill the disk all the same, so a quarter as much
again is held in a spare file, which is given up when nothing else is left. PostgreSQL's disk cannot be seen from here.
"""

import errno
import math
import os
import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import Error, connections

from harvestview.lib import disk_space
from harvestview.lib.errors import Unavailable

MIB = 2**20
REMEDY = "Make room. `harvestview prune` removes old runs, and `harvestview backup` can write to another disk."
# What a process needs to open the databases, beat and send an alert.
_TO_GET_BY = 2 * MIB
_POSTGRESQL_DISK_FULL = "53100"


def _files() -> dict[str, Path]:
    return {each.alias: Path(each.settings_dict["NAME"]) for each in connections.all() if each.vendor == "sqlite"}


def free() -> float:
    """The bytes that are free on the fullest disk that holds a database."""
    folders = {path.parent for path in _files().values()}
    return min((shutil.disk_usage(folder).free for folder in folders if folder.exists()), default=math.inf)


def _is_below(limit: int) -> bool:
    """Pruning frees pages inside the file, which new runs use first. The logs still need room on the disk itself."""
    if (room := free()) >= limit:
        return False
    if room < limit / 4 or not _files().get("runs", Path()).is_file():
        return True
    with suppress(Error):
        room += disk_space.size("runs").free
    return room < limit


def is_near() -> bool:
    return _is_below(2 * settings.DISK_RESERVE)


def is_reached() -> bool:
    return _is_below(settings.DISK_RESERVE)


def near_reason() -> str | None:
    return f"The disk is nearly full: {_figures()}, at which no more runs are taken." if is_near() else None


def reached_reason() -> str | None:
    return f"The disk is full: {_figures()}. No run is taken until there is room." if is_reached() else None


def _figures() -> str:
    return f"{free() / MIB:,.0f} MiB are free, and the reserve is {settings.DISK_RESERVE // MIB:,} MiB"


def require_room() -> None:
    if reason := reached_reason():
        raise Unavailable(f"{reason} {REMEDY}")


def is_full_disk(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    cause = error and (error.__cause__ or error)
    code = str(getattr(cause, "sqlite_errorname", "") or getattr(cause, "sqlstate", ""))
    # SQLite reports a quota, and no room for the index of its log, as a failure to write.
    return code in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", _POSTGRESQL_DISK_FULL)


def _spare() -> Path:
    files = _files()
    return (files["runs"].parent if "runs" in files else Path(settings.HOME)) / "spare-room"


def _spare_size() -> int:
    return int(settings.DISK_RESERVE // 4)


def borrow(size: float = _TO_GET_BY, *, as_last_resort: bool = False) -> None:
    """Gives up enough of the spare file for `size` bytes to be free. Its second half is for backing up and pruning."""
    if (lacking := size - free()) > 0:
        with suppress(OSError):
            held = _spare().stat().st_size
            os.truncate(_spare(), int(min(held, max(held - lacking, 0 if as_last_resort else _spare_size() / 2))))


def make_room_for_pruning() -> None:
    """Removing rows takes room too, in the log."""
    borrow(_spare_size(), as_last_resort=True)
    if is_near():
        _keep_logs_short()


def _keep_logs_short() -> None:
    """A log grows to 32 MB before SQLite folds it in and starts it again."""
    for alias, path in _files().items():
        if path.exists():
            with suppress(Error), connections[alias].cursor() as cursor:
                cursor.execute("PRAGMA wal_autocheckpoint=100")  # until this connection closes
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def look_after() -> None:
    """The cluster calls it periodically."""
    if is_near():
        borrow()
        _keep_logs_short()
    elif _files() and free() >= 2 * settings.DISK_RESERVE + _spare_size():
        with os.fdopen(os.open(_spare(), os.O_CREAT | os.O_WRONLY | os.O_NOFOLLOW, 0o600), "ab") as file:
            while (lacking := _spare_size() - file.tell()) > 0:
                # Random, because a file system that compresses would set nothing aside for zeros.
                file.write(os.urandom(min(lacking, MIB)))
            if file.tell() > _spare_size():
                file.truncate(_spare_size())
