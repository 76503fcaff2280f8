"""Copies an uploaded database into tables of our own making.

The upload is opened read-only and each table is scanned once, so none of its views, triggers, expressions or indexes
ever runs, and the work is bounded by its size. Our constraints then do most of the checking.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from harvestview.lib.errors import BadFile
from runs.exchange.evidence import LONGEST_JSON
from runs.exchange.portable import schema

_LONGEST_DEFINITION = 20_000
_STEPS_A_CHECK = 10_000
_STEPS_A_BYTE = 20
# Our copy has indexes that the upload may lack.
_MOST_GROWTH = 5
_STORAGE_CLASSES = {"TEXT": "text", "INTEGER": "integer", "FLOAT": "real"}
_OUR_OWN_FAULTS = ("SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_NOMEM")


@contextmanager
def checked_copy(upload: Path) -> Iterator[sqlite3.Connection]:
    """`upload` is alone in a scratch folder, but for its write-ahead log if it has one."""
    size = sum(file.stat().st_size for file in upload.parent.glob(f"{upload.name}*"))
    with closing(schema.create(upload.with_name("checked.sqlite"))) as database:
        _restrict(database, size)
        try:
            database.execute("ATTACH ? AS upload", (f"{upload.as_uri()}?mode=ro",))
            _check_definitions(database)
            if (verdict := database.execute("PRAGMA upload.quick_check(1)").fetchone()[0]) != "ok":
                raise BadFile(f"The database is damaged: {verdict.splitlines()[-1][:200]}.")
            for table in schema.TABLES:
                _copy(database, table)
            database.commit()
            database.execute("DETACH upload")
        except (sqlite3.Error, UnicodeError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(_OUR_OWN_FAULTS):
                raise
            if name in ("SQLITE_INTERRUPT", "SQLITE_FULL"):
                raise BadFile("The database unfolds to far more than its size, or the disk is full.") from None
            raise BadFile(f"The database is damaged: {str(error)[:200]}.") from None
        database.set_progress_handler(None, 0)
        if stray := database.execute("PRAGMA foreign_key_check").fetchone():
            raise BadFile(f"The database is damaged: a row of {stray[0]} refers to one that {stray[2]} lacks.")
        yield database


def _restrict(database: sqlite3.Connection, size: int) -> None:
    pages = _MOST_GROWTH * size // database.execute("PRAGMA page_size").fetchone()[0] + 100
    database.executescript(
        "PRAGMA trusted_schema=OFF; PRAGMA cell_size_check=ON; PRAGMA ignore_check_constraints=ON; "
        f"PRAGMA mmap_size=0; PRAGMA max_page_count={pages}"
    )
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_JSON)
    database.setlimit(sqlite3.SQLITE_LIMIT_SQL_LENGTH, _LONGEST_DEFINITION)
    checks_left = iter(range(_STEPS_A_BYTE * size // _STEPS_A_CHECK + 100, 0, -1))
    database.set_progress_handler(lambda: not next(checks_left, 0), _STEPS_A_CHECK)


def _check_definitions(database: sqlite3.Connection) -> None:
    version = database.execute("PRAGMA upload.user_version").fetchone()[0]
    # SQLite has checked these rows against the definitions by now.
    query = """
        SELECT CAST(name AS TEXT),
        CASE WHEN lower(type) = 'table' AND sql NOT LIKE 'CREATE TABLE %' THEN 'virtual table' ELSE lower(type) END
        FROM upload.sqlite_master WHERE lower(type) != 'index'"""
    defined = database.execute(query).fetchall()
    for name, kind in defined:
        if kind != "table":
            raise BadFile(f"The database has a {kind}, {name[:80]!r}. Evidence is in plain tables only.")
        if any(hidden for (hidden,) in database.execute("SELECT hidden FROM pragma_table_xinfo(?, 'upload')", (name,))):
            raise BadFile(f"The table {name[:80]!r} has a generated column. Evidence is in plain tables only.")
    tables = {name for name, _ in defined}
    if version > schema.VERSION and "runs" in tables:
        raise BadFile(f"The database is of version {version}, newer than the {schema.VERSION} that HarvestView reads.")
    if missing := [table for table in schema.TABLES if table not in tables]:
        raise BadFile(f"This is not an evidence database of version {schema.VERSION}: it has no table {missing[0]}.")
    if version != schema.VERSION:
        raise BadFile(f"The database is of version {version}. Export it again as version {schema.VERSION}.")


def _copy(database: sqlite3.Connection, table: str) -> None:
    columns = {name: kind for _, name, kind, *_ in database.execute(f"PRAGMA main.table_info({table})")}
    present = {name for _, name, *_ in database.execute(f"PRAGMA upload.table_info({table})")}
    if missing := [name for name in columns if name not in present]:
        raise BadFile(f"This is not an evidence database: the table {table} has no column {missing[0]}.")
    database.execute(f"INSERT INTO main.{table} SELECT {', '.join(columns)} FROM upload.{table} NOT INDEXED")
    for name, kind in columns.items():
        wrong = f"typeof({name}) NOT IN ('{_STORAGE_CLASSES[kind]}', 'null')"
        if database.execute(f"SELECT 1 FROM main.{table} WHERE {wrong}").fetchone():
            raise BadFile(f"The database is damaged: {table}.{name} holds a value that is not {kind}.")
        if kind == "TEXT" and database.execute(f"SELECT 1 FROM main.{table} WHERE instr({name}, char(0))").fetchone():
            raise BadFile(f"{table}.{name} holds a NUL character, which text cannot.")
