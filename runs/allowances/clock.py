"""The runs database's clock, which is the one that all machines of an installation agree on."""

from django.db import connections

_QUERIES = {
    "sqlite": "SELECT (julianday('now') - 2440587.5) * 86400",
    "postgresql": "SELECT extract(epoch FROM clock_timestamp())",
}


def now() -> float:
    """In seconds since 1970. Read it after taking a lock, which may have had to be waited for."""
    connection = connections["runs"]
    with connection.cursor() as cursor:
        cursor.execute(_QUERIES[connection.vendor])
        return float(cursor.fetchone()[0])
