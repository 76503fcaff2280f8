"""What 1.0.0 stored under its rule is not worked out again under this one."""

import json
import sqlite3
import zlib
from contextlib import closing, contextmanager
from importlib import import_module

import pytest
from django.apps import apps

from runs.inventory import replay
from runs.inventory.models import Asset, Change, Tally, Target, TargetCheckpoint
from runs.models import Resolution
from tests.support.evidence import Gave, record, recorded
from tests.support.installation import Installation
from tests.support.inventory_rows import rows
from tests.upgrades.folders import DATABASES, FOLDERS, load

LAST_RUNS = "(target, inventory_position) IN (SELECT name, position FROM inventory_target)"
CHANGES = "SELECT id, target, run_id, kind, type, value, reason, old, new FROM inventory_change ORDER BY id"
STATES = "SELECT target, type, value, state, first_seen, last_seen FROM inventory_asset ORDER BY 1, 2, 3"
LIVENESS = "SELECT id, liveness, checked_at, search_text FROM inventory_asset ORDER BY id"
AN_ADDRESS = "SELECT value, json_extract(dns, '$.addresses[0]') FROM inventory_asset WHERE liveness = 'live'"
SUMMARIES = """SELECT hostnames_live, hostnames_wildcard, hostnames_dangling, hostnames_dead, hostnames_unchecked,
    resolved_at, complete_at, answered_at FROM inventory_target ORDER BY name"""


@contextmanager
def release():
    with Installation(migrated=False) as site:
        site.home.mkdir()
        for name in DATABASES:
            load((FOLDERS / "1.0.0" / f"{name}.sql").read_text(), site.home / f"{name}.sqlite")
        with closing(sqlite3.connect(site.home / "runs.sqlite", isolation_level=None)) as database:
            yield site, lambda query: database.execute(query).fetchall()


def test_upgrading_rebuilding_and_an_unchanged_run_rewrite_and_announce_nothing():
    with release() as (site, sql):
        changes, states = sql(CHANGES), sql(STATES)
        site.command("migrate").check_returncode()
        positions = sql("SELECT position, inventory_position FROM inventory_change JOIN runs_run r ON r.id = run_id")
        assert {change == run for change, run in positions} == {True}
        filled = sql(LIVENESS), sql(SUMMARIES)
        assert {"live", "dangling", "unchecked"} <= {liveness for _, liveness, *_ in filled[0]}
        host, address = sql(AN_ADDRESS)[0]
        assert host in site.command("assets", "-q", address, "--csv").stdout
        site.command("rebuild").check_returncode()
        assert (sql(CHANGES), sql(STATES)) == (changes, states)
        assert (sql(LIVENESS), sql(SUMMARIES)) == filled
        assert sql("SELECT * FROM inventory_problem") == []

        # Each target's last run comes once more.
        sql(f"UPDATE runs_run SET inventory_position = NULL WHERE {LAST_RUNS}")
        site.command("rebuild").check_returncode()
        assert len(sql(f"SELECT id FROM runs_run WHERE {LAST_RUNS}")) == 4
        assert (sql(CHANGES), sql(STATES)) == (changes, states)


def upgrade():
    import_module("runs.inventory.migrations.0006_checkpoint_every_target").checkpoint_every_target(apps, None)


def stored():
    return [rows(Change, "id"), rows(Tally, "id"), rows(Asset, "value")]


def told():
    return [f"{change.kind} {change.value}" for change in Change.objects.order_by("id")]


def rebuild_from_nothing():
    for model in (Asset, Change, Tally, Target):
        model.objects.all().delete()
    replay.rebuild("example.com")


@pytest.mark.django_db(databases="__all__")
def test_the_checkpoint_holds_what_is_stored_and_a_waiting_run_follows_it():
    recorded(crtsh=Gave("www", "partial"), page_offices=[record("Bern", phone="1")], days_ago=3)
    recorded(crtsh="www shop", page_offices=[record("Bern", phone="2")], days_ago=2)
    Change.objects.filter(kind="late").update(kind="new")  # as 1.0.0 might have had it
    recorded(crtsh="www shop vpn", signal=False)
    upgrade()
    replay.rebuild("example.com")
    assert told() == ["changed offices: Bern", "new shop.example.com", "new vpn.example.com"]
    before = stored()
    rebuild_from_nothing()
    assert stored() == before


@pytest.mark.django_db(databases="__all__")
def test_a_run_that_was_half_taken_in_is_finished_and_counts_no_answer_twice():
    recorded(crtsh="www zold", days_ago=1)
    run = recorded(crtsh="a www znew", signal=False)
    # What 1.0.0 left after the slice from "z" on.
    seen = {"first_seen": run.completed_at, "last_seen": run.completed_at, "state": "present"}
    new = {"target": "example.com", "type": "hostname", "value": "znew.example.com"}
    Asset.objects.create(**new, **seen, search_text=new["value"], sightings={"crtsh": [1, 0, 0]})
    Change.objects.create(**new, kind="new", run_id=run.id, at=run.completed_at, position=2)
    Asset.objects.filter(value="zold.example.com").update(sightings={"crtsh": [1, 0, 1]})
    Target.objects.update(progress={"run": str(run.id), "states_before": {}, "type": "hostname", "value": "z"})

    upgrade()
    replay.rebuild("example.com")
    assert told() == ["new znew.example.com", "new a.example.com"]
    assert sum(Tally.objects.filter(run_id=run.id).values_list("new", flat=True)) == 2
    before = stored()
    rebuild_from_nothing()
    assert stored() == before


@pytest.mark.django_db(databases="__all__")
@pytest.mark.parametrize("check", [{"status": "no-data"}, {"status": "resolved", "wildcard": True}])
def test_a_name_that_only_the_old_rule_kept_does_not_go_in_the_first_run(check):
    def run():
        checked = recorded(**{"dns-resolve": ""}, crtsh="www", signal=False)
        Resolution.objects.create(run=checked, name="old.example.com", **check)
        replay.rebuild("example.com")

    at = int(recorded(crtsh="www old").completed_at.timestamp())
    dns = {"at": at, "addresses": [], "cname": [], "has_resolved": True, "nxdomains": 0, "withdrawn": False} | check
    misses = 2 if "wildcard" in check else 0
    Asset.objects.filter(value="old.example.com").update(dns=dns, sightings={"crtsh": [at, 0, misses]})
    upgrade()
    run()
    assert told() == []
    run()
    assert told() == ["gone old.example.com"]


@pytest.mark.django_db(databases="__all__")
def test_an_empty_answer_that_the_old_rule_believed_is_doubted_when_it_comes_again():
    recorded(crtsh="www shop")
    Asset.objects.update(sightings={"crtsh": [1, 0, 1]})
    upgrade()
    for _ in range(3):
        recorded(crtsh="")
    assert told() == []


@pytest.mark.django_db(databases="__all__")
def test_a_checkpoint_that_1_0_0_wrote_is_still_read():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((FOLDERS / "1.0.0" / "runs.sql").read_text())
        query = "SELECT * FROM inventory_targetcheckpoint WHERE target = 'larkfield.example'"
        checkpoint = TargetCheckpoint(*database.execute(query).fetchone())
    checkpoint.save()
    replay.rebuild("larkfield.example")
    assert Asset.objects.count() == len(json.loads(zlib.decompress(checkpoint.data))["assets"]) > 0
