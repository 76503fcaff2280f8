"""Runs that see the same again write no asset, and leave the inventory as the rule would."""

import json
from datetime import timedelta
from unittest.mock import patch

import pytest
import time_machine
from django.db import connections, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from runs.inventory import projection, repeats, slices
from runs.inventory.evidence import finished_runs
from runs.inventory.filters import AssetFilter
from runs.inventory.history import History
from runs.inventory.models import Asset, Change, Problem, Target
from runs.inventory.store import Store
from runs.models import Run
from tests.support.checked import checked, listing, site, up
from tests.support.evidence import Gave, recorded

pytestmark = pytest.mark.django_db(databases="__all__")

_NAMES = [f"host{number}" for number in range(12)]
_SITE = site(days_left=-170, days_old=500)


def _dns(address, **more):
    return {"@": up(), "a": {"a": [address]}, "b": {"status": "nxdomain"}} | more


_EVIDENCE = [
    {"crtsh": " ".join(_NAMES)},
    # So much less that it is doubted for two weeks.
    {"crtsh": "host0 a"},
    {"crtsh": Gave("host0 a", "partial"), "certspotter": "host1"},
    {"dns": _dns("93.184.216.1"), "shodan": listing({"93.184.216.1": [22, 443]})},
    {"dns": _dns("93.184.216.1"), "shodan": listing({"93.184.216.1": [443]})},
    {"dns": _dns("93.184.216.2", c={"status": "error"}), "sites": {"a": _SITE}},
    {"crtsh": "a z", "run": {"origin": "imported"}},
]


@pytest.fixture(autouse=True)
def _small_runs_count(monkeypatch):
    monkeypatch.setattr(repeats, "FEWEST_FINDINGS", 0)


def as_json(history):
    """In which a tuple equals a list."""
    producers, assets, itself = history.inventory
    return json.loads(json.dumps([producers, sorted(assets.items()), itself, history.memory], default=str))


@settings(max_examples=6, phases=[Phase.explicit, Phase.generate])
@example([(0, [1]), (1, [1] * 3 + [5] * 5)], False)
@example([(3, [1, 1]), (4, [1, 1] + [6] * 6), (5, [1] * 4 + [6] * 6)], True)
@example([(3, [1]), (2, [1, 1] + [6] * 16)], False)
@given(
    st.lists(
        st.tuples(
            st.integers(0, len(_EVIDENCE) - 1),
            st.lists(st.sampled_from([1, 1, 1, 0, -1, 6, 40]), min_size=3, max_size=6),
        ),
        min_size=2,
        max_size=3,
    ),
    st.booleans(),
)
def test_the_inventory_is_what_the_rule_gives_in_memory(stretches, by_slices):
    plain, day = History(), timezone.now() - timedelta(days=200)
    with transaction.atomic(using="runs"), patch.object(slices, "SIZE", 8 if by_slices else slices.SIZE):
        for number, gaps in stretches:
            for gap in gaps:
                day += timedelta(days=gap, microseconds=1)
                with time_machine.travel(day, tick=False):
                    run = checked(**_EVIDENCE[number])
                plain.take_in(*finished_runs(Run.objects.filter(id=run.id)))
                store = Store("example.com")
                stored = store.read()
                assert as_json(stored) == as_json(plain)
                assert store.read_problems() == plain.problems
                assert Change.objects.count() == len(plain.changes)
                shown = {(it.type, it.value): (it.last_seen, it.checked_at) for it in Asset.objects.all()}
                assert shown == {
                    key: (it.last_seen, it.dns and it.dns.at) for key, it in plain.inventory.assets.items()
                }
        transaction.set_rollback(True, using="runs")


@pytest.mark.parametrize("size", [slices.SIZE, 2])
def test_an_unchanged_run_writes_no_asset_and_then_reads_none(monkeypatch, size):
    def queries(days_ago):
        checked(dns=_dns("10.0.0.1"), sites={"a": _SITE}, days_ago=days_ago, signal=False)
        with CaptureQueriesContext(connections["runs"]) as captured:
            assert projection.project("example.com") == 1
        return [each["sql"] for each in captured if "inventory_asset" in each["sql"]]

    monkeypatch.setattr(slices, "SIZE", size)
    for days_ago in (9, 8, 7):
        queries(days_ago)
    assert all(sql.startswith("SELECT") for sql in queries(6))
    assert all("COUNT(" in sql or "sightings" not in sql for sql in queries(5))
    end = Run.objects.latest("completed_at").completed_at
    asset = Asset.objects.get(value="a.example.com")
    assert {asset.last_seen, *Problem.objects.values_list("last_seen", flat=True)} == {end}
    times = {asset.dns["at"], asset.web["checked_at"], asset.sightings["crtsh"][0], Target.objects.get().resolved_at}
    assert times == {int(end.timestamp())}


def test_a_run_that_differs_writes_only_the_assets_that_do():
    recorded(crtsh=" ".join(_NAMES), days_ago=2)
    before = set(Asset.objects.values_list("value", "last_seen", "as_of"))
    recorded(crtsh=" ".join([*_NAMES[1:], "new"]), days_ago=1)
    written = set(Asset.objects.values_list("value", "last_seen", "as_of")) - before
    assert {row[0] for row in written} == {"host0.example.com", "new.example.com"}


def test_liveness_lapses_by_the_latest_check_and_not_by_the_one_that_is_stored(harvestview):
    def names(liveness):
        return [asset.value for asset in AssetFilter(liveness=liveness).assets()]

    for days_ago in (103, 102, 101):
        checked(dns={name: {"a": ["192.0.2.1"]} for name in "ab"}, days_ago=days_ago)
    assert (names("live"), names("unchecked")) == ([], ["a.example.com", "b.example.com"])
    run = checked(dns={"a": {"a": ["192.0.2.1"]}}, crtsh="a b")
    assert (names("live"), names("unchecked")) == (["a.example.com"], ["b.example.com"])
    assert [asset.current_liveness for asset in AssetFilter(type="hostname").assets()] == ["live", "unchecked"]
    assert harvestview("assets", "--liveness", "live").out.count(f"{run.completed_at:%Y-%m-%d}") == 1
