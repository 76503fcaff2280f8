"""Alerts follow targets: which run or schedule saw a change makes no difference to who hears it."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connections, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from runs.inventory import projection, slices
from runs.inventory.models import Change, Target
from runs.inventory.store import Store
from runs.queue.worker import drain
from schedules import operations
from schedules.alerts import channels
from schedules.alerts.models import Cursor, ToldChange
from schedules.alerts.review import review
from schedules.request import ScheduleRequest
from tests.schedules.alerts.test_review import kinds, occur, watched
from tests.support.evidence import recorded
from tests.support.work import ALICE, make_schedule, schedule_body

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker", "webhook")]


def values(alerts):
    return sorted(change["value"] for alert in alerts for change in alert["changes"])


def replace(schedule, **changes):
    body = schedule_body(**{"alerts": {"channels": ["hook"]}} | changes)
    return operations.replace_schedule(schedule.id, ScheduleRequest.model_validate(body), ALICE)


@pytest.fixture
def tomorrow(news, time_machine):
    def tomorrow():
        time_machine.move_to(timezone.now() + timedelta(hours=25))
        return news()

    return tomorrow


@pytest.fixture
def finds():
    """A single run that finds these beside all that was found before. The first for a target is its baseline."""
    known = {}

    def finds(words, target="example.com", **options):
        known[target] = f"{known.get(target, '')} {words}"
        return recorded(target, crtsh=known[target], **options)

    finds("www")
    return finds


def test_what_a_single_run_saw_first_is_in_the_next_digest_with_a_link_that_shows_it(
    providers, finds, news, settings, operator
):
    settings.BASE_URL = "https://watch.example"
    schedule = watched()
    finds("vpn")
    providers.hosts("crtsh", "example.com", ["www.example.com", "vpn.example.com"])
    occur(schedule)
    (digest,) = news()
    assert (digest["type"], values([digest])) == ("digest", ["vpn.example.com"])
    assert "vpn.example.com" in operator.get(digest["url"].removeprefix(settings.BASE_URL)).text


def test_what_turns_up_between_occurrences_goes_out_once_a_day(finds, news, tomorrow, time_machine):
    watched()
    assert news() == []
    finds("first")
    time_machine.move_to(timezone.now() + timedelta(minutes=6))
    (alert,) = news()
    assert (alert["type"], alert["title"]) == ("follow-up-digest", "Watch: 1 new between occurrences")
    finds("second")
    finds("third")
    time_machine.move_to(timezone.now() + timedelta(hours=1))
    assert news() == []
    assert values(tomorrow()) == ["second.example.com", "third.example.com"]
    assert tomorrow() == []


def test_a_schedule_without_alerts_steals_nothing(providers, news):
    silent, loud = make_schedule(), watched()
    providers.hosts("crtsh", "example.com", ["www.example.com"])
    occur(silent)
    providers.hosts("crtsh", "example.com", ["www.example.com", "vpn.example.com"])
    occur(silent)
    occur(loud)
    assert values(news()) == ["vpn.example.com"]


def test_two_schedules_that_ask_for_different_types_tell_a_channel_each_thing_once(finds, tomorrow):
    watched({"types": ["hostname"]}, name="Hosts")
    finds("early early@example.com")
    watched({"types": ["hostname", "email"]}, name="Both")
    finds("vpn it@example.com")
    assert values(tomorrow() + tomorrow()) == ["early.example.com", "it@example.com", "vpn.example.com"]


def test_each_channel_hears_it_under_one_id(finds, tomorrow, listener):
    channels.add("second", "webhook", listener.url("/second"), ALICE)
    watched({"channels": ["hook", "second"]})
    finds("vpn")
    one, other = tomorrow()
    assert (one, sorted(listener.paths)) == (other, ["/second", "/secret-path"])


def test_nested_targets_that_see_a_host_on_different_days_tell_it_once(finds, tomorrow):
    finds("www", "shop.example.com")
    watched()
    watched(name="Shop", targets=["shop.example.com"])
    finds("pay.shop.example.com")
    assert values(tomorrow()) == ["pay.shop.example.com"]
    finds("pay cart", "shop.example.com")
    assert values(tomorrow()) == ["cart.shop.example.com"]


@pytest.mark.parametrize(
    "without", [{"alerts": {}}, {"targets": ["other.example"]}, {"alerts": {"channels": ["hook"], "types": ["ip"]}}]
)
def test_what_joins_or_comes_back_is_told_nothing_old_and_all_that_follows(without, finds, tomorrow):
    schedule = replace(watched(), **without)
    finds("old")
    replace(schedule)
    finds("vpn")
    assert values(tomorrow()) == ["vpn.example.com"]


def test_editing_a_schedule_or_deleting_another_loses_nothing_that_is_waiting(finds, tomorrow):
    kept, other = watched(targets=["example.com", "other.example"]), watched(name="Other")
    finds("vpn")
    replace(kept, name="Renamed")
    operations.delete_schedule(other.id, ALICE)
    assert values(tomorrow()) == ["vpn.example.com"]
    operations.delete_schedule(kept.id, ALICE)
    assert not Cursor.objects.exists()


def test_what_was_told_is_forgotten_after_a_year(finds, tomorrow, time_machine):
    watched()
    for name in ("first", "second", "third"):
        time_machine.move_to(timezone.now() + timedelta(days=200))
        finds(name)
        assert values(tomorrow()) == [f"{name}.example.com"]
    assert sorted(ToldChange.objects.values_list("value", flat=True)) == ["second.example.com", "third.example.com"]


def test_a_run_that_is_half_taken_in_is_told_only_when_it_is_whole(finds, tomorrow, monkeypatch):
    monkeypatch.setattr(slices, "SIZE", 2)
    watched()
    finds("early")
    finds("a b c d e", signal=False)
    while not Change.objects.filter(value="e.example.com").exists():
        projection._project_some("example.com", projection.waiting_runs())
    assert Store("example.com").progress
    assert values(tomorrow()) == ["early.example.com"]
    projection.catch_up()
    assert values(tomorrow()) == [f"{name}.example.com" for name in "abcde"]


def test_pruning_and_rebuilding_neither_repeat_nor_lose_a_change(finds, tomorrow, harvestview):
    watched()
    finds("told")
    assert values(tomorrow()) == ["told.example.com"]
    finds("waiting")
    harvestview("prune", "--older-than", "0s")
    Change.objects.all().delete()
    Target.objects.all().delete()
    assert tomorrow() == []
    call_command("rebuild")
    assert values(tomorrow()) == ["waiting.example.com"]


def test_what_is_found_after_older_runs_were_restored_is_told(finds, tomorrow):
    watched()
    with transaction.atomic(using="runs"):
        recorded(crtsh="www forgotten")
        assert values(tomorrow()) == ["forgotten.example.com"]
        transaction.set_rollback(True, using="runs")
    assert tomorrow() == []
    finds("vpn")
    assert values(tomorrow()) == ["vpn.example.com"]


def test_a_schedule_that_is_checking_its_targets_tells_them_in_one_digest(providers, news, time_machine):
    targets = ["a.example", "b.example"]
    running = watched(targets=targets)
    watched(name="Resting", targets=targets)
    occur(running)
    assert news() == []
    for target in targets:
        providers.hosts("crtsh", target, [f"new.{target}"])
    drain(only=operations.run_now(running.id, ALICE).dispatches.first().run_id)
    time_machine.move_to(timezone.now() + timedelta(minutes=6))
    assert news() == []
    drain()
    heard = news()
    assert (kinds(heard), values(heard)) == (["digest"], ["new.a.example", "new.b.example"])


def test_an_idle_review_reads_no_target_and_writes_nothing(finds, time_machine):
    watched(targets=[f"t{index}.example" for index in range(2000)])
    finds("vpn")
    review()
    time_machine.move_to(timezone.now() + timedelta(hours=3))
    with (
        CaptureQueriesContext(connections["schedules"]) as schedules,
        CaptureQueriesContext(connections["runs"]) as runs,
    ):
        review()
    statements = [query["sql"] for query in (*schedules, *runs)]
    assert len(statements) == 6
    assert all(sql.startswith("SELECT") and "target" not in sql for sql in statements)
