"""Django's SQLite backend, for files that no other user may read."""

import os
import sqlite3
import stat
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base, operations
from django.db.models.constants import OnConflict


def secure(path: Path) -> None:
    """Creates the database file if need be, and makes it and SQLite's side files private.

    An existing file is never opened here: closing any descriptor of it would drop this process's SQLite locks.
    """
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        for suffix in ("", "-wal", "-shm", "-journal"):
            with suppress(FileNotFoundError):
                _keep_private(Path(f"{path}{suffix}"))
    except OSError as error:
        raise OperationalError(f"{path} cannot be used: {error.strerror}.") from None


def _keep_private(path: Path) -> None:
    mode = path.lstat().st_mode
    if not stat.S_ISREG(mode):
        kind = "a symbolic link" if stat.S_ISLNK(mode) else "not a regular file"
        raise OperationalError(f"{path} is {kind}. Put the database file itself there.")
    if mode & 0o077:
        path.chmod(0o600)


class DatabaseOperations(operations.DatabaseOperations):
    """Has `ignore_conflicts` pass over duplicates only. Django's INSERT OR IGNORE drops a row for any constraint."""

    def insert_statement(self, on_conflict: Any = None) -> str:
        return "INSERT INTO"

    def on_conflict_suffix_sql(self, fields: Any, on_conflict: Any, update_fields: Any, unique_fields: Any) -> str:
        if on_conflict == OnConflict.IGNORE:
            return "ON CONFLICT DO NOTHING"
        return super().on_conflict_suffix_sql(fields, on_conflict, update_fields, unique_fields)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        secure(Path(conn_params["database"]))
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        connection.execute("PRAGMA journal_mode=WAL")
        return connection
