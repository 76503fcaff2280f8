import shutil
import sqlite3
from contextlib import closing

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connections, router

from runs.models import Grant, Run
from schedules.models import Schedule
from tests.support.installation import Installation


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.sqlite*") if not path.name.endswith("-shm")}


def test_start_up_refuses_a_newer_releases_folder_and_leaves_it_untouched(installation):
    execute(
        installation.home / "runs.sqlite",
        "INSERT INTO django_migrations (app, name, applied) VALUES ('runs', '9999_future', '2099-01-01')",
    )
    # It comes first, and would be migrated if the databases were not all looked at beforehand.
    (installation.home / "harvestview.sqlite").unlink()
    before = contents(installation.home)

    refused = installation.command("serve", "--port", "0")
    assert (refused.returncode, "newer release" in refused.stderr, "Traceback" in refused.stderr) == (1, True, False)
    assert contents(installation.home) == before


def test_start_up_refuses_a_foreign_database_and_leaves_it_untouched(tmp_path):
    (theirs := tmp_path / "theirs").mkdir()
    with closing(sqlite3.connect(tmp_path / "runs.sqlite")) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE runs (run_id)")
        # Copied while open, as a crash would leave it: with its log not yet folded in.
        for path in tmp_path.glob("runs.sqlite*"):
            shutil.copy(path, theirs)
    (theirs / "runs.sqlite").chmod(0o644)
    before = contents(theirs)

    with Installation(migrated=False, THEHARVESTER_RUN_DB=str(theirs / "runs.sqlite")) as site:
        refused = site.command("serve", "--port", "0")
    assert (refused.returncode, "harvestview runs import" in refused.stderr) == (1, True)
    assert (contents(theirs), (theirs / "runs.sqlite").stat().st_mode & 0o777) == (before, 0o644)


@pytest.mark.django_db(databases="__all__")
def test_each_table_is_in_its_own_database_and_no_other():
    tables = {alias: connections[alias].introspection.table_names(include_views=True) for alias in connections}
    for model in apps.get_models():
        package = model.__module__.partition(".")[0]
        expected = package if package in ("runs", "schedules") else "default"
        assert [alias for alias in tables if model._meta.db_table in tables[alias]] == [expected]


def test_no_relation_crosses_databases():
    assert router.allow_relation(Run(), Grant())
    assert not router.allow_relation(Run(), Schedule())
    assert not router.allow_relation(Schedule(), User())
