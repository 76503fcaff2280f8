"""How much of the disk a database takes, and giving back what it no longer needs."""

from typing import NamedTuple

from django.db import connections


class Size(NamedTuple):
    """In bytes."""

    total: int
    # Freed, and to be used again before the database grows. PostgreSQL does not say, so there it is 0.
    free: int

    @property
    def used(self) -> int:
        return self.total - self.free


def size(alias: str) -> Size:
    database = connections[alias]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute("SELECT pg_database_size(current_database()), 0")
        else:
            cursor.execute(
                "SELECT page_count * page_size, freelist_count * page_size "
                "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            )
        return Size(*cursor.fetchone())


def shrink(alias: str) -> None:
    """Rewrites the database, which holds up its writers and needs room for a copy."""
    database = connections[alias]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            for table in database.introspection.table_names():
                cursor.execute(f"VACUUM (FULL, ANALYZE) {database.ops.quote_name(table)}")
        else:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def in_words(count: float) -> str:
    unit, scale = ("GiB", 2**30) if abs(count) >= 2**30 else ("MiB", 2**20)
    return f"{count / scale:,.1f} {unit}"
