"""The whole product through PgBouncer in transaction mode."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.cluster.test_serve import assert_does_the_main_job, sign_in
from tests.support import postgres
from tests.support.installation import Installation

pytestmark = pytest.mark.postgres

IDLE_LIMITS = """
from django.db import connection, transaction
def limit():
    with connection.cursor() as cursor:
        return cursor.execute("SHOW idle_in_transaction_session_timeout").fetchone()[0]
with transaction.atomic():
    print(limit())
print(limit())
"""


def test_it_migrates_works_and_exports_and_leaves_nothing_in_a_session(postgres_url):
    with Installation(postgres_url=postgres_url) as site, postgres.pgbouncer(postgres_url) as pooler:
        direct = {name: site.environment[name] for name in postgres.VARIABLES}
        site.environment |= {name: pooler + urlsplit(url).path for name, url in direct.items()}
        for name in direct:  # Only a pool with several connections shows what is left in a session.
            with ExitStack() as stack:
                for _ in range(3):
                    stack.enter_context(psycopg.connect(site.environment[name])).execute("SELECT 1")

        server = site.serve()
        assert_does_the_main_job(site)
        sign_in(site)
        assert "www.c.example" in site.session.get(f"{site.url}/assets.csv").text
        assert "ERROR" not in server.output
        server.stop()

        for url in direct.values():
            with psycopg.connect(url) as database:
                here = "(SELECT oid FROM pg_database WHERE datname = current_database())"
                held = database.execute(f"SELECT * FROM pg_locks WHERE locktype = 'advisory' AND database = {here}")
                assert held.fetchall() == []
        assert site.command("shell", "-v0", "-c", IDLE_LIMITS).stdout.split() == ["30s", "0"]
        assert site.command("shell", "-v0", "-c", IDLE_LIMITS, **direct).stdout.split() == ["30s", "30s"]
