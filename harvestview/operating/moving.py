"""Copies SQLite databases into the PostgreSQL ones that the settings name, row for row and ID for ID."""

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import DataError, IntegrityError, connections, router, transaction
from django.db.models import Model

from harvestview.databases import known_migrations, pending_migrations
from harvestview.lib import encryption, locks
from harvestview.lib.bulk import insert_prepared
from harvestview.lib.errors import Conflict, Invalid
from harvestview.operating import stamps

# Migrating fills these. Their rows are replaced, because other tables refer to them by ID.
_SEEDED = (Group.permissions.through, Group, Permission, ContentType)


def move(files: Mapping[str, Path], progress: Callable[[str], None]) -> int:
    """Copies each alias's file, and gives the number of rows. The files are left as they are."""
    with locks.exclusive("serve") as acquired, ExitStack() as stack:
        if not acquired:
            raise Conflict(f"HarvestView is running on {settings.HOME}. Stop it, then move.")
        for alias in files:
            _refuse_unless_empty(alias)
        for path in files.values():
            _check_source(path)
        call_command("migrate", if_needed=True, verbosity=0, skip_checks=True, ignore_stamps=True, is_alone=True)
        sources = {alias: stack.enter_context(closing(_open(path))) for alias, path in files.items()}
        total = 0
        # None is committed until all are copied and checked.
        for alias, source in sources.items():
            stack.enter_context(transaction.atomic(using=alias))
            total += _copy_database(source, alias, progress)
        encryption.check_key()
    return total


def _models(alias: str) -> list[type[Model]]:
    every = (model for model in apps.get_models(include_auto_created=True) if router.db_for_write(model) == alias)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


def _refuse_unless_empty(alias: str) -> None:
    pending_migrations(alias)  # refuses a database that is unreachable, or not ours
    tables = connections[alias].introspection.table_names()
    for model in _models(alias):
        if model not in _SEEDED and model._meta.db_table in tables and model._base_manager.exists():
            raise Conflict(
                f"The PostgreSQL database {connections[alias].settings_dict['NAME']} is not empty: "
                f"{model._meta.db_table} has rows. Nothing was moved. Name a new database."
            )


def _check_source(path: Path) -> None:
    if not path.is_file():
        raise Invalid(f"There is no SQLite database {path}. Check HARVESTVIEW_HOME, or name the file: see --help.")
    with closing(_open(path)) as source:
        try:
            applied = set(source.execute("SELECT app, name FROM django_migrations"))
        except sqlite3.Error:
            raise Invalid(f"{path} is not a HarvestView database.") from None
    if applied != known_migrations():
        raise Invalid(
            f"{path} belongs to another release. Run `harvestview migrate` without the PostgreSQL settings first."
        )


def _open(path: Path) -> sqlite3.Connection:
    source = sqlite3.connect(path, timeout=20)
    try:
        # The write lock keeps another command from adding what would be left behind.
        source.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        source.close()
        raise Invalid(f"{path} cannot be read: {error}.") from None
    return source


def _copy_database(source: sqlite3.Connection, alias: str, progress: Callable[[str], None]) -> int:
    database, total, table = connections[alias], 0, ""
    try:
        with database.cursor() as cursor:
            # This transaction waits while the next database is copied.
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            for model in _models(alias):
                table = model._meta.db_table
                if model in _SEEDED:
                    cursor.execute(f"DELETE FROM {database.ops.quote_name(table)}")
                if count := _copy_table(source, model, alias):
                    cursor.execute(f"ANALYZE {database.ops.quote_name(table)}")
                    progress(f"{table}: {count:,} rows")
                    total += count
            table = stamps.Stamp._meta.db_table
            stamps.clear(alias)
            if source.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone():
                _copy_table(source, stamps.Stamp, alias)
            table = f"The {alias} database"
            database.check_constraints()
    except (DataError, IntegrityError, sqlite3.Error) as error:
        raise Invalid(f"{table} could not be copied, so nothing was moved: {' '.join(str(error).split())}") from None
    return total


def _copy_table(source: sqlite3.Connection, model: type[Model], alias: str) -> int:
    database, table = connections[alias], model._meta.db_table
    quote = database.ops.quote_name
    columns = [str(field.column) for field in model._meta.local_concrete_fields]
    # PostgreSQL's COPY reads times, UUIDs, JSON and booleans just as Django writes them to SQLite.
    rows = source.execute(f"SELECT {', '.join(map(quote, columns))} FROM {quote(table)}")
    insert_prepared(database, table, columns, rows)
    count: int = source.execute(f"SELECT count(*) FROM {quote(table)}").fetchone()[0]
    if (arrived := model._base_manager.using(alias).count()) != count:
        raise Conflict(f"{table} has {count:,} rows, but PostgreSQL now has {arrived:,}. Nothing was moved.")
    if serial := model._meta.auto_field:
        # Not the highest ID that is left: another database may still name a row that has been deleted.
        for (last,) in source.execute("SELECT seq FROM sqlite_sequence WHERE name = ? AND seq > 0", (table,)):
            with database.cursor() as cursor:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [quote(table), serial.column, last])
    return count
