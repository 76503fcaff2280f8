import csv
from collections import Counter
from datetime import UTC, datetime, timedelta
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import pytest
import time_machine
from django.apps import apps
from django.db import connections

from runs import authorization
from runs.operations import retry_run
from runs.queue import holds
from runs.queue.worker import drain
from schedules import operations, retention
from schedules.dispatch.claim import tick
from schedules.models import Dispatch, Occurrence, Schedule
from schedules.reports.coverage import Coverage
from schedules.request import ScheduleRequest
from tests.support.providers import Answer
from tests.support.visits import query_count, visit
from tests.support.work import ALICE, make_schedule, schedule_body

pytestmark = pytest.mark.django_db(databases="__all__")

PAGE = "/schedules/coverage/"
MARCH = {"since": "2024-03-01", "until": "2024-03-08"}
DAILY = {"frequency": "daily", "start_at": "2024-03-01T09:00:00Z"}
RESULTS = ("complete", "partial", "unanswered", "not_run", "pending")


def on(day, hour=9):
    return time_machine.travel(datetime(2024, 3, day, hour, 0, 1, tzinfo=UTC))


def end_all(evidence_status="complete"):
    Dispatch.objects.filter(state="queued").update(state="completed", evidence_status=evidence_status)


def figures(api, **query):
    """Also checks that the totals and the list of gaps, which are worked out apart, agree with the rows."""
    rows = api.get("/coverage", query).json()
    found = {row["target"]: {name: row[name] for name in RESULTS if row[name]} for row in rows}
    assert [row["planned"] for row in rows] == [sum(counts.values()) for counts in found.values()]
    with_gaps = [target for target, counts in found.items() if counts.keys() - {"complete", "pending"}]
    assert [row["target"] for row in api.get("/coverage", query | {"gaps": True}).json()] == with_gaps
    if not query:
        period = (datetime.now(UTC) - timedelta(days=29), datetime.now(UTC) + timedelta(hours=1))
        assert Coverage(*period).totals() == sum(map(Counter, found.values()), Counter())
        for target, counts in found.items():
            assert Coverage(*period, narrow=lambda _, target=target: {target}).totals() == counts
            with mock.patch("schedules.reports.coverage._MOST_TIMES_LISTED", 0):
                assert Coverage(*period, narrow=lambda _, target=target: {target}).totals() == counts
    return found


def squares(page):
    return [row[2] for row in page.rows("#coverage")]


def test_each_way_that_a_run_can_go_is_counted_and_retries_make_it_good(api, worker, providers):
    providers.script("crtsh", Answer(404), target="half.example")
    for source in ("crtsh", "certspotter"):
        providers.script(source, Answer(404), target="none.example")
    targets = ["good.example", "half.example", "none.example"]
    schedule = make_schedule(targets=targets, run={"sources": ["crtsh", "certspotter"]})
    first = operations.run_now(schedule.id, ALICE)
    assert figures(api) == {target: {"pending": 1} for target in targets}
    drain()
    assert list(figures(api).values()) == [{"complete": 1}, {"partial": 1}, {"unanswered": 1}]

    providers.script("crtsh", Answer(), target="none.example")
    second = operations.retry_occurrence(schedule.id, first.id, ALICE)
    assert figures(api)["none.example"] == {"unanswered": 1}
    drain()
    assert list(figures(api).values()) == [{"complete": 1}, {"partial": 1}, {"partial": 1}]

    providers.script("crtsh", Answer(), target="half.example")
    retry_run(second.dispatches.get(target="half.example").run_id, ALICE)
    drain()
    assert figures(api)["half.example"] == {"complete": 1}
    providers.script("certspotter", Answer(), target="none.example")
    operations.retry_occurrence(schedule.id, second.id, ALICE)
    drain()
    assert list(figures(api).values()) == [{"complete": 1}] * 3
    assert all(row["last_complete_at"] for row in api.get("/coverage").json())


def test_a_follow_up_makes_a_check_good(api, worker, providers, configure):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="1/hour")
    operations.run_now(make_schedule(targets=["a.example", "b.example"]).id, ALICE)
    drain()
    assert figures(api)["b.example"] == {"partial": 1}
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="unlimited")
    holds.release()
    drain()
    assert figures(api)["b.example"] == {"complete": 1}


def test_cancelled_and_unauthorized_checks_are_not_run(api, worker):
    targets = ["a.example", "b.example"]
    schedule = make_schedule(
        targets=targets, run={"dns_resolve": True}, authorization={"activity": "P1", "targets": targets}
    )
    operations.cancel_occurrence(schedule.id, operations.run_now(schedule.id, ALICE).id, ALICE)
    authorization.withdraw(authorization.current_grants(schedule.series).filter(target="a.example"), ALICE)
    operations.run_now(schedule.id, ALICE)
    authorization.withdraw(authorization.current_grants(schedule.series), ALICE)
    drain()
    assert operations.run_now(schedule.id, ALICE).outcome == "failed"
    assert figures(api) == {target: {"not_run": 3} for target in targets}


def test_skipped_and_missed_times_lead_to_their_cause(api, viewer, worker):
    with on(1, 8):
        schedule = make_schedule(timing=DAILY)
    for day in (1, 2):
        with on(day):
            tick()
    operations.cancel_occurrence(schedule.id, schedule.occurrences.get(outcome="dispatched").id, ALICE)
    with on(5):
        assert figures(api) == {"example.com": {"not_run": 4}}
        tick()
        end_all()
        assert figures(api) == {"example.com": {"complete": 1, "not_run": 4}}
        assert figures(api, since="2024-03-04", until="2024-03-05") == {"example.com": {"not_run": 1}}
        operations.retry_occurrence(schedule.id, schedule.occurrences.get(outcome="skipped").id, ALICE)
        end_all()
        assert figures(api) == {"example.com": {"complete": 2, "not_run": 3}}
        operations.pause_schedule(schedule.id, ALICE)

    page = visit(viewer, PAGE, MARCH)
    assert squares(page) == ["✕✓✕✕✓···"]
    causes = [visit(viewer, link.get("href")).text for link in page.root.cssselect(".days a")]
    assert "alice cancelled the batch" in causes[0]
    assert "2 later times were missed" in causes[2]
    assert squares(visit(viewer, PAGE, MARCH | {"by": "week"})) == ["✕✕"]


def test_times_before_a_schedule_existed_were_not_planned(api, worker):
    make_schedule(timing=DAILY)
    tick()
    assert figures(api) == figures(api, since="2020-01-01") == {"example.com": {"pending": 1}}


def test_a_target_counts_while_any_schedule_lists_it(api, worker):
    schedule = make_schedule(targets=["kept.example", "left.example"])
    operations.run_now(schedule.id, ALICE)
    replacement = ScheduleRequest.model_validate(schedule_body(targets=["kept.example", "joined.example"]))
    operations.replace_schedule(schedule.id, replacement, ALICE)
    other = make_schedule(targets=["kept.example"])
    for each in (schedule, other):
        operations.run_now(each.id, ALICE)

    assert [counts["pending"] for counts in figures(api).values()] == [1, 3, 1]
    assert figures(api, schedule_id=other.id) == {"kept.example": {"pending": 1}}
    assert figures(api, q="LEFT") == {"left.example": {"pending": 1}}
    reply = api.get("/coverage", {"limit": 1, "offset": 1})
    assert ([row["planned"] for row in reply.json()], reply["X-Total-Count"]) == ([3], "3")


def test_pruning_is_said_wherever_the_coverage_is_read(api, viewer, worker, harvestview):
    with on(2, 8):
        schedule = make_schedule(timing=DAILY | {"start_at": "2024-03-02T09:00:00Z"})
    for day in (2, 3, 4):
        with on(day):
            tick()
            operations.cancel_occurrence(schedule.id, Occurrence.objects.latest("scheduled_for").id, ALICE)
    with on(4, 10):
        operations.pause_schedule(schedule.id, ALICE)
    Occurrence.objects.update(reviewed=True)
    before = datetime(2024, 3, 4, tzinfo=UTC)
    retention.prune(before, ALICE)

    page = visit(viewer, PAGE, MARCH)
    assert squares(page) == ["·??✕····"]
    assert "Pruning has removed checks from before" in page.texts("#pruned")[0]
    download = viewer.get(page.root.cssselect("a.button")[0].get("href"))
    [row] = csv.DictReader(download.getvalue().decode("utf-8-sig").splitlines())
    assert (row["planned"], row["2024-03-03 UTC"], row["2024-03-04 UTC"]) == ("1", "record pruned", "1 not run")
    assert api.get("/coverage", MARCH).json()[0]["pruned_before"] == before.isoformat()
    assert api.get("/coverage", {"since": "2024-03-04"}).json()[0]["pruned_before"] is None
    assert "Pruning has removed" in harvestview("coverage", "--since", "2024-03-01").err

    Schedule.objects.update(pruned_before=None)
    migration = import_module("schedules.migrations.0002_pruned_before")
    migration.note_earlier_pruning(apps, SimpleNamespace(connection=connections["schedules"]))
    assert Schedule.objects.get().pruned_before == before


def test_the_command_gives_what_the_api_gives(api, worker, harvestview):
    operations.run_now(make_schedule().id, ALICE)
    assert harvestview("coverage", "--schedule", "Watch", "--json").json == api.get("/coverage").json()
    assert harvestview("coverage", "--csv").out.splitlines()[1].endswith(",1 pending")
    assert harvestview("coverage").out.splitlines()[1].split() == ["example.com", "1", "0", "0", "0", "0", "1"]


@pytest.mark.parametrize("query", [{"since": "2024-03-09", "until": "2024-03-01"}, {"since": "2199-01-02"}])
def test_an_impossible_period_is_refused(api, viewer, query):
    assert api.get("/coverage", query).status_code == 422
    assert "The period must" in visit(viewer, PAGE, query).errors[0]
    assert viewer.get("/schedules/coverage.csv", query).status_code == 400


def test_queries_do_not_grow_with_the_rows(viewer, worker):
    def count(numbers):
        for number in numbers:
            operations.run_now(make_schedule(targets=[f"d{number}.example"]).id, ALICE)
        return query_count(viewer, PAGE)

    assert count(range(2)) == count(range(2, 8))
