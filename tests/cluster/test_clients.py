"""Clients that are idle or stop reading stop nobody else."""

import socket
import sqlite3
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPResponse, IncompleteRead

import psutil
import pytest

from harvestview.cluster.connections import MOST_CONNECTIONS
from tests.cluster.test_serve import sign_in
from tests.support.installation import Installation, wait_for

ROWS, DOWNLOADS = 1000, 7
# Each download is more than waitress and the kernel hold between them.
LARGE_ASSETS = f"""
WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < {ROWS})
INSERT INTO inventory_asset
(target, type, value, search_text, state, first_seen, last_seen, sightings, arrival, liveness)
SELECT 'example.com', 'url', n || hex(zeroblob(15000)), '', 'present', '2027-01-01', '2027-01-01', '{{}}', 'new', ''
FROM counter
"""
WITH_LITTLE_ROOM = """
import runpy
from harvestview.cluster import connections
connections._MOST_UNSENT = connections._STALLED_SECONDS = 0
runpy.run_module("harvestview", run_name="__main__")
"""


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def serve_large_assets(site, stack):
    database = stack.enter_context(closing(sqlite3.connect(site.home / "runs.sqlite", isolation_level=None)))
    database.execute(LARGE_ASSETS)
    site.serve()
    sign_in(site)
    return database


def connect(site, stack):
    return stack.enter_context(socket.create_connection(("127.0.0.1", int(site.url.rpartition(":")[2])), timeout=60))


def stalled_download(site, stack):
    client, cookie = connect(site, stack), site.session.cookies["harvestview_session"]
    client.sendall(
        f"GET /assets.csv HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: harvestview_session={cookie}\r\n\r\n".encode()
    )
    reply = stack.enter_context(HTTPResponse(client))
    reply.begin()
    assert reply.status == 200
    return reply


def assert_answers(site):
    site.session.close()  # so that it needs a new connection
    assert site.session.get(f"{site.url}/schedules/", timeout=60).status_code == 200
    wait_for(lambda: site.session.get(f"{site.url}/healthz", timeout=60).ok, "the health check")


def test_stalled_downloads_and_idle_connections_stop_neither_the_pages_nor_the_log(installation, stack):
    database = serve_large_assets(installation, stack)
    downloads = [stalled_download(installation, stack) for _ in range(DOWNLOADS)]
    assert_answers(installation)

    def log_is_emptied():
        with suppress(sqlite3.OperationalError):
            return database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)

    wait_for(log_is_emptied, "SQLite's log to be let go", pause=0.5)
    assert downloads[0].read().count(b"\n") == ROWS + 1

    idle = [connect(installation, stack) for _ in range(MOST_CONNECTIONS + 100)]
    for client in idle[-50:]:
        client.sendall(b"GET / HTT")
    assert_answers(installation)
    assert idle[0].recv(1) == b""


def test_a_stalled_download_is_cut_off_when_too_much_is_waiting(stack):
    site = stack.enter_context(Installation(program=[sys.executable, "-c", WITH_LITTLE_ROOM]))
    serve_large_assets(site, stack)
    first = stalled_download(site, stack)
    # Whichever of the two is made last cuts the other off.
    second = stalled_download(site, stack)
    wait_for(lambda: len(open_connections(site)) < 3, "one to be closed")
    with pytest.raises((IncompleteRead, ConnectionResetError)):
        [reply.read() for reply in (first, second)]
    assert_answers(site)


def open_connections(site):
    """The server's listener is one of them."""
    site.session.close()
    port = int(site.url.rpartition(":")[2])
    found = set()
    for process in site.servers[-1].processes():
        with suppress(psutil.Error):
            found |= {each.raddr for each in process.net_connections() if each.laddr.port == port}
    return found
