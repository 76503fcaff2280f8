"""Says whether each database is ours, and whether its schema is up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

_Migrations = set[tuple[str, str]]
_OUR_APPS = ("runs", "schedules")


def pending_migrations(alias: str) -> _Migrations:
    """What `alias` still needs. One that is unreachable, foreign or from a newer release is refused unchanged."""
    database = connections[alias]
    name = database.settings_dict["NAME"]
    try:
        has_tables, applied = _read_sqlite(Path(name)) if database.vendor == "sqlite" else _read_server(alias)
    except (DatabaseError, sqlite3.Error) as error:
        reason = str(error).strip().splitlines()[0]
        raise CommandError(f"The {alias} database ({name}) cannot be opened: {reason}") from None

    loader = MigrationLoader(None)
    known = set(loader.disk_migrations)
    unknown = applied - known
    if has_tables or (unknown and not any(app in _OUR_APPS for app, _ in applied)):
        raise CommandError(
            f"{name} is not a HarvestView database, and was left as it is. Point the {alias} database somewhere "
            "new, then bring theHarvester's evidence in with `harvestview runs import FILE` and its schedules "
            "with `harvestview schedules apply FILE`."
        )
    if unknown:
        raise CommandError(
            f"{name} was written by a newer release of HarvestView (it has migration {'.'.join(min(unknown))}), "
            "and was left as it is. Upgrade HarvestView, or restore a backup made with this release."
        )
    return known - applied


def _read_server(alias: str) -> tuple[bool, _Migrations]:
    """Whether there are tables that no migration accounts for, and the migrations applied."""
    recorder = MigrationRecorder(connections[alias])
    if recorder.has_table():
        return False, set(recorder.applied_migrations())
    return bool(connections[alias].introspection.table_names()), set()


def _read_sqlite(path: Path) -> tuple[bool, _Migrations]:
    """As `_read_server`, but around Django, whose connection would switch a stranger's file to WAL."""
    if path.is_symlink():
        raise sqlite3.OperationalError("it is a symbolic link. Put the database file itself there.")
    if not path.exists():
        return False, set()
    # On closing, a read-write connection would fold a waiting log into the file, and a read-only one would
    # leave behind the empty log that it made.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    with closing(sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True, timeout=20)) as file:
        tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if "django_migrations" in tables:
            return False, set(file.execute("SELECT app, name FROM django_migrations"))
    return bool(tables), set()
