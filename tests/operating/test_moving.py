import json
import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.apps import apps

from tests.support import postgres, triage
from tests.support.evidence_files import HOSTS, RICH, another_run, record
from tests.support.installation import wait_for
from tests.support.work import schedule_body

SEED = """
from django.utils import timezone
from harvestview.access import keys, users
from harvestview.lib.audit import SYSTEM
from runs.models import Grant, Run, Screenshot
keys.create(users.add("ada", "correct horse battery", "operator", SYSTEM), "script", SYSTEM)
Screenshot.objects.create(run=Run.objects.first(), size=256, png=bytes(range(256)), taken_at=timezone.now())
Grant.objects.create(id=500, granted_at=timezone.now()).delete()
"""
# Reads every row through the models, which the move does not.
DUMP = """
import json
from django.apps import apps
def plain(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else repr(value)
print(json.dumps({
    model._meta.label: sorted(json.dumps(row, default=plain, sort_keys=True) for row in model._base_manager.values())
    for model in apps.get_models(include_auto_created=True)
}))
"""


def shell(site, code, **settings):
    done = site.command("shell", "-v0", "-c", code, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.postgres
def test_the_move_loses_nothing(postgres_url, installation):
    site = installation
    site.providers.hosts("crtsh", "example.com", ["www.example.com"])
    server = site.serve()
    schedule = site.api(
        "POST", "/schedules", schedule_body(timing={"frequency": "daily", "start_at": "2020-01-01T00:00Z"})
    )
    for content in (RICH, another_run([*HOSTS, record("Zürich", note="tab\t, slash \\N, 😀\r\n", none=None)])):
        site.api("POST", "/runs/import", data=content)
    site.api("PUT", "/targets/example.com/zone", data=b"vpn A 192.0.2.1")
    dispatches = f"/schedules/{schedule['schedule_id']}/dispatches"
    wait_for(lambda: [each for each in site.api("GET", dispatches) if each["state"] == "completed"])

    triage.say_everything(site)

    with postgres.fresh_databases(postgres_url) as urls:
        assert "is running" in site.command("move_to_postgresql", **urls).stderr
        server.stop()
        site.command("prune", "--compact").check_returncode()
        before = json.loads(shell(site, SEED + DUMP))

        # A row that PostgreSQL refuses, in the database that is copied last.
        with closing(sqlite3.connect(site.home / "runs.sqlite", isolation_level=None)) as file:
            file.execute("UPDATE runs_screenshot SET url = char(0)")
            assert "runs_screenshot could not be copied" in site.command("move_to_postgresql", **urls).stderr
            file.execute("UPDATE runs_screenshot SET url = ''")

        moved = site.command("move_to_postgresql", **urls)
        assert moved.returncode == 0, moved.stderr
        assert json.loads(shell(site, DUMP, **urls)) == before
        assert all(before[f"triage.{name}"] for name in ("Profile", "Tag", "Mute", "Review"))
        assert all(
            before[label] for label in ("runs.Finding", "inventory.Asset", "schedules.Dispatch", "auth.User_groups")
        )
        with psycopg.connect(urls["HARVESTVIEW_RUNS_DATABASE_URL"]) as database:
            assert database.execute("SELECT nextval('runs_grant_id_seq')").fetchone() == (501,)
        assert "is not empty" in site.command("move_to_postgresql", **urls).stderr

        site.serve(**urls)
        run = site.api("POST", "/runs", {"target": "example.com", "sources": ["crtsh"]})
        assert site.finished(run["run_id"])["result_count"] == 1
        assert [each["value"] for each in site.api("GET", "/assets?in_zone=true")] == ["vpn.example.com"]


def test_no_model_has_a_field_that_postgresql_would_misread():
    """The move hands over values as SQLite holds them. A duration, held in microseconds, would need converting."""
    kinds = {field.get_internal_type() for model in apps.get_models() for field in model._meta.concrete_fields}
    alike = ("Auto", "Integer", "Float", "Boolean", "Char", "Text", "Binary", "JSON", "UUID", "Date", "IPAddress")
    assert [kind for kind in kinds - {"ForeignKey", "OneToOneField"} if not any(word in kind for word in alike)] == []
