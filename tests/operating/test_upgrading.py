"""Migrating under a live process, and a live process whose databases have been migrated."""

import fcntl
import json
import signal
import socket
import sqlite3
from contextlib import closing

import pytest
from django.db import IntegrityError, connections

from runs.models import Execution, RunTemplate
from runs.queue import lifecycle
from runs.queue.submission import template_for
from runs.request import RunOptions
from tests.support.installation import Installation
from tests.support.work import queued_run
from tests.upgrades.folders import DATABASES, FOLDERS, load

MIGRATION = "from django.db import migrations\nclass Migration(migrations.Migration): pass\n"
SETTINGS = "from harvestview.settings import *\nINSTALLED_APPS = [*INSTALLED_APPS, 'later']\n"


def newer_release(site):
    """The settings of a release that has one more migration."""
    (migrations := site.folder / "newer/later/migrations").mkdir(parents=True)
    for name, text in {"__init__": "", "0001_initial": MIGRATION, "../__init__": "", "../settings": SETTINGS}.items():
        (migrations / f"{name}.py").write_text(text)
    return {"PYTHONPATH": str(site.folder / "newer"), "DJANGO_SETTINGS_MODULE": "later.settings"}


def assert_refused(done, place):
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    assert f"is still at work on {place}" in done.stderr
    assert "Stop `harvestview serve`" in done.stderr


def test_a_newer_release_migrates_only_once_the_server_is_gone(installation):
    site, newer = installation, newer_release(installation)
    server = site.serve()
    for command in (("runs", "list"), ("worker",)):
        assert_refused(site.command(*command, **newer), f"the data folder {site.home}")
    run = site.api("POST", "/runs", {"target": "example.com", "sources": ["crtsh"]})
    assert site.finished(run["run_id"])["status"] == "completed"

    # Its last heartbeat is fresh, and holds nothing up.
    server.kill_all()
    done = site.command("runs", "list", "--json", **newer)
    assert (done.stderr, len(json.loads(done.stdout))) == ("", 1)


@pytest.mark.parametrize("lock", ["serve", "0123456789abcdef.holder"])
def test_the_locks_that_a_server_or_a_command_of_1_0_0_holds_are_respected(lock):
    with Installation(migrated=False) as site:
        (site.home / "locks").mkdir(parents=True)
        for name in DATABASES:
            load((FOLDERS / "1.0.0" / f"{name}.sql").read_text(), site.home / f"{name}.sqlite")
        with (site.home / "locks" / lock).open("w") as file:
            fcntl.flock(file, fcntl.LOCK_SH if lock == "serve" else fcntl.LOCK_EX)
            assert_refused(site.command("runs", "list"), "the data folder")
        with closing(sqlite3.connect(site.home / "runs.sqlite")) as database:
            assert database.execute("SELECT count(*) FROM django_migrations WHERE app = 'runs'").fetchone() == (2,)


@pytest.mark.postgres
def test_a_worker_on_another_machine_is_named(postgres_url):
    with Installation(postgres_url=postgres_url) as site:
        worker = site.start("worker", HARVESTVIEW_HOME=str(site.folder / "elsewhere"))
        newer = newer_release(site)
        assert_refused(site.command("migrate", **newer), socket.gethostname())
        worker.stop(signal.SIGTERM)
        assert site.command("migrate", **newer).stderr == ""


def test_a_server_that_finds_a_newer_schema_stops_and_says_so(installation):
    server = installation.serve()
    with closing(sqlite3.connect(installation.home / "runs.sqlite", timeout=20)) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('runs', '9999_x', '2099-01-01')")
    assert server.process.wait(60) == 1
    assert "HarvestView has stopped" in server.output
    assert "written by a newer release" in server.output
    assert ("Traceback" in server.output, server.processes()) == (False, [])


def _require_a_new_column(model):
    """As a newer release's migration would."""
    with connections["runs"].cursor() as cursor:
        cursor.execute(f"ALTER TABLE {model._meta.db_table} ADD later integer CHECK (later IS NOT NULL)")


@pytest.mark.django_db(databases="__all__")
def test_a_run_that_breaks_a_constraint_is_not_taken_for_a_lost_race():
    queued_run()
    _require_a_new_column(Execution)
    with pytest.raises(IntegrityError, match="later"):
        lifecycle.claim("holder")


@pytest.mark.django_db(databases="__all__")
def test_ignoring_duplicates_ignores_no_other_constraint():
    _require_a_new_column(RunTemplate)
    with pytest.raises(IntegrityError, match="later"):
        template_for(RunOptions(sources=["crtsh"]))
