"""Says whether each database is HarvestView's, and whether its schema is up to date."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.core.management import CommandError
from django.db import DatabaseError, connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from harvestview.lib import reserve

_Migrations = set[tuple[str, str]]
_OUR_APPS = ("runs", "schedules")


class WrongDatabase(CommandError):
    """It answers, but must not be used as it is. Unlike an outage, this does not pass by itself."""


class Schema(NamedTuple):
    tables: set[str]
    applied: _Migrations


def name_of(alias: str) -> str:
    return f"The {alias} database ({connections[alias].settings_dict['NAME']})"


def schema_of(alias: str) -> Schema:
    """Creates and changes nothing. A file that is not there has no tables."""
    database = connections[alias]
    try:
        if database.vendor == "sqlite":
            return _read_sqlite(Path(database.settings_dict["NAME"]))
        tables = set(database.introspection.table_names())
        return Schema(tables, set(MigrationRecorder(database).applied_migrations()))
    except (DatabaseError, sqlite3.Error) as error:
        reason = str(error).strip().splitlines()[0]
        hint = ". Its disk may be full: free a few MiB on it." if reserve.is_full_disk(error) else ""
        raise CommandError(f"{name_of(alias)} cannot be opened: {reason}{hint}") from None


@cache
def known_migrations() -> frozenset[tuple[str, str]]:
    """Those of the code that is running, even after a newer release has been installed over its files."""
    return frozenset(MigrationLoader(None).disk_migrations)


def pending_migrations(alias: str) -> _Migrations:
    """What `alias` still needs. One that is unreachable, foreign or from a newer release is refused unchanged."""
    name = connections[alias].settings_dict["NAME"]
    tables, applied = schema_of(alias)
    unknown = applied - known_migrations()
    is_unmanaged = tables and "django_migrations" not in tables
    if is_unmanaged or (unknown and not any(app in _OUR_APPS for app, _ in applied)):
        raise WrongDatabase(
            f"{name} is not a HarvestView database, and was left as it is. Point the {alias} database somewhere "
            "new, then bring theHarvester's evidence in with `harvestview runs import FILE` and its schedules "
            "with `harvestview schedules apply FILE`."
        )
    if unknown:
        raise WrongDatabase(
            f"{name} was written by a newer release of HarvestView (it has migration {'.'.join(min(unknown))}), "
            "and was left as it is. Upgrade HarvestView, or restore a backup made with this release."
        )
    return set(known_migrations() - applied)


def _read_sqlite(path: Path) -> Schema:
    """Around Django, whose connection would switch a stranger's file to WAL."""
    if path.is_symlink():
        raise sqlite3.OperationalError("it is a symbolic link. Put the database file itself there.")
    if not path.exists():
        return Schema(set(), set())
    # On closing, a read-write connection would fold a waiting log into the file, and a read-only one would
    # leave behind the empty log that it made.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    with closing(sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True, timeout=20)) as file:
        tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        applied = file.execute("SELECT app, name FROM django_migrations") if "django_migrations" in tables else ()
        return Schema(tables, set(applied))
