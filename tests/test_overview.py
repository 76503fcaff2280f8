from datetime import timedelta

import pytest
from django.db import connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from harvestview.overview import charts
from runs import signals
from runs.inventory import projection
from runs.queue import lifecycle
from runs.queue.lifecycle import fail_abandoned
from runs.queue.worker import drain
from runs.triage.models import Profile
from runs.views import polling
from schedules import operations
from schedules.dispatch.claim import tick
from schedules.models import Schedule
from schedules.request import ScheduleRequest
from tests.support.evidence import Gave, recorded
from tests.support.pages import LOOPBACK, offices, recipe
from tests.support.problem_rows import stored_problem
from tests.support.providers import Answer
from tests.support.site import Reply, Site
from tests.support.visits import visit
from tests.support.work import ALICE, finished_run, make_schedule, queued_run, schedule_body

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker")]


def attention(client):
    return {(item.label, item.subject) for item in client.get("/").context["attention"]}


def hourly(**ago):
    return {"frequency": "hourly", "start_at": (timezone.now() - timedelta(**ago)).replace(microsecond=0).isoformat()}


def test_a_new_installation_says_what_to_do_first(operator):
    assert "Make a schedule" in operator.get("/").text


def test_it_shows_changes_and_charts_and_polls_slowly_when_idle(viewer, providers):
    finished_run()
    providers.hosts("crtsh", "example.com", ["new.example.com"])
    finished_run()
    providers.script("crtsh", Answer(404))
    finished_run()
    page = viewer.get("/")
    assert page.context["runs_chart"].totals == {"complete": 2, "partial": 0, "failed": 1}
    assert page.context["changes_chart"].totals["new"] == 1
    assert "new.example.com" in page.text
    assert (page.context["attention"], page.context["poll"]) == ([], 15)
    queued_run()
    assert viewer.get("/").context["poll"]


def test_it_polls_until_the_inventory_has_taken_in_the_last_run(viewer):
    recorded(crtsh="www", signal=False)
    assert visit(viewer, "/").poll == polling.BUSY
    projection.catch_up()
    assert visit(viewer, "/").poll == polling.IDLE


def test_every_figure_leads_to_a_list_of_that_length(viewer):
    for days_ago, names in ((20, "www old"), (9, "www old a"), (6, "www a b"), (1, "www a b c")):
        recorded(crtsh=names, days_ago=days_ago)
    for number in range(5):
        stored_problem(f"{number}.example.com")
    stored_problem(check="mail-spoofable")
    stored_problem(check="takeover", resolved_at=timezone.now())
    make_schedule(targets=["example.com", "b.example"])
    links = visit(viewer, "/").root.cssselect("#answers a, #problems .number a")
    figures = [link.text for link in links]
    assert figures == ["6", "5 high", "1 low", "0", "4 unchecked", "3", "2 new", "1 gone", "1", "5", "1"]
    for link in links:
        assert len(visit(viewer, link.get("href")).rows("main")) == int(link.text.split()[0]), link.get("href")


def test_all_is_well_only_while_every_scheduled_target_has_an_answer_and_no_problem_is_open(viewer, providers):
    def lacking():
        rows = visit(viewer, "/unanswered/").texts("tbody .name")
        assert not (rows and visit(viewer, "/").texts("#all-is-well"))
        return rows

    def check():
        operations.run_now(schedule.id, ALICE)
        before = lacking()
        drain()
        return before, lacking()

    schedule = make_schedule(targets=["a.example", "b.example"])
    make_schedule(targets=["paused.example"], enabled=False)
    providers.script("crtsh", Answer(404), target="b.example")
    assert check() == (["a.example", "b.example"], ["b.example"])
    providers.script("crtsh", target="b.example")
    assert check() == (["b.example"], [])
    assert visit(viewer, "/").texts("#all-is-well")

    stored_problem()
    assert not visit(viewer, "/").texts("#all-is-well")
    providers.script("crtsh", Answer(404), target="a.example")
    assert check() == ([], ["a.example"])
    assert [len(visit(viewer, "/unanswered/", {"q": text}).rows("main")) for text in ("A.ex", "b.ex")] == [1, 0]
    assert f"a.example,{schedule.id},Watch,".encode() in b"".join(viewer.get("/unanswered.csv").streaming_content)


def test_a_target_outside_the_schedules_is_unanswered_until_it_answers_or_is_archived(viewer, api, harvestview):
    def lacking():
        rows = api.get("/unanswered").json()
        assert rows == harvestview("unanswered", "--json").json
        assert visit(viewer, "/unanswered/").texts("tbody .name") == [row["target"] for row in rows]
        assert bool(visit(viewer, "/").texts("#all-is-well")) == (not rows)
        return [row["target"] for row in rows]

    failed = Gave("", "failed", "http-404")
    recorded("once.example", crtsh="www", days_ago=1)
    recorded("once.example", crtsh=failed)
    recorded("never.example", page_offices=failed)
    recorded("partly.example", crtsh="www", otx=failed)
    assert lacking() == ["never.example", "once.example"]
    recorded("once.example", page_offices="")
    assert lacking() == ["never.example"]
    recorded("once.example", crtsh="www")
    recorded("once.example", crtsh=Gave("", "rate-limited", "allowance"))
    assert "once.example" in harvestview("unanswered").out
    recorded("once.example", crtsh="www")
    Profile.objects.create(target="never.example", archived=True)
    assert lacking() == []


def test_a_fault_that_targets_share_is_shown_as_one(viewer):
    targets = ("example.com", "shop.example.com")
    make_schedule(targets=list(targets))
    problem, _ = (stored_problem("old.shop.example.com", target=target) for target in targets)
    stored_problem("old.shop.example.com", "private-address")
    assert visit(viewer, "/").texts("#problems td.full")[0].count("old.shop.example.com") == 1
    for path, times in (("/problems/", 2), (f"/problems/{problem.id}/", 1)):
        assert viewer.get(path).text.count("1 other target<") == times


def test_a_batch_shows_its_progress_until_it_ends(viewer):
    schedule = make_schedule(targets=["a.example", "b.example"])
    occurrence = operations.run_now(schedule.id, ALICE)
    lifecycle.claim("dead")
    fail_abandoned(["dead"])
    assert visit(viewer, "/").texts("#running .progress") == ["1 failed, 1 queued"]
    operations.cancel_occurrence(schedule.id, occurrence.id, ALICE)
    assert visit(viewer, "/").texts("#running li") == ["Nothing is running."]


def test_a_schedule_needs_attention_until_it_recovers(viewer, time_machine):
    def an_hour_later():
        time_machine.move_to(timezone.now().replace(microsecond=0) + timedelta(hours=1))
        tick()

    schedule = make_schedule(timing=hourly(hours=2))
    schedule.revisions.update(created_at=schedule.next_run_at)
    assert attention(viewer) == {("overdue", "Watch")}
    tick()
    assert attention(viewer) == {("late", "Watch")}
    an_hour_later()
    assert attention(viewer) == {("skipped", "Watch"), ("backlog", "1 queued run")}
    drain()
    operations.run_now(schedule.id, ALICE)
    lifecycle.claim("dead")
    fail_abandoned(["dead"])
    assert attention(viewer) == {("failed", "Watch")}
    operations.run_now(schedule.id, ALICE)
    assert attention(viewer) == set()


def test_incomplete_targets_need_attention_unless_a_follow_up_has_them(viewer, providers, configure):
    providers.script("crtsh", Answer(404), target="b.example")
    schedule = make_schedule(targets=["a.example", "b.example"])
    occurrence = operations.run_now(schedule.id, ALICE)
    drain()
    assert attention(viewer) == {("incomplete", "Watch")}

    providers.script("crtsh", target="b.example")
    retry = operations.retry_occurrence(schedule.id, occurrence.id, ALICE)
    assert attention(viewer) == {("retrying", "Watch")}
    operations.cancel_occurrence(schedule.id, retry.id, ALICE)
    assert attention(viewer) == {("incomplete", "Watch")}
    operations.retry_occurrence(schedule.id, retry.id, ALICE)
    drain()
    assert attention(viewer) == set()

    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="1/hour")
    occurrence = operations.run_now(schedule.id, ALICE)
    drain()
    assert occurrence.dispatches.filter(follow_up="crtsh").exists()
    assert attention(viewer) == set()


def test_retrying_an_older_occurrence_does_not_hide_the_latest(viewer):
    schedule = make_schedule()
    older = operations.cancel_occurrence(schedule.id, operations.run_now(schedule.id, ALICE).id, ALICE)
    operations.run_now(schedule.id, ALICE)
    lifecycle.claim("dead")
    fail_abandoned(["dead"])
    operations.retry_occurrence(schedule.id, older.id, ALICE)
    drain()
    assert attention(viewer) == {("failed", "Watch")}


def test_failing_sources_and_expiring_authorizations_need_attention(viewer, providers):
    providers.script("crtsh", Answer(404))
    for _ in range(3):
        finished_run()
    terms = {"activity": "P1", "targets": ["example.com"], "expires_at": timezone.now() + timedelta(days=3)}
    make_schedule(run={"dns_brute": True}, authorization=terms)
    assert attention(viewer) == {("failing", "crtsh"), ("expiring", "Watch")}


def test_broken_recipes_are_grouped_by_cause_until_they_work(viewer, configure):
    def causes():
        return {failure.cause: failure.alike for _, failure in viewer.get("/").context["recipe_failures"]}

    configure(**LOOPBACK, HARVESTVIEW_SITE_RATE="unlimited")
    with Site({"/a": "<p>", "/b": "<p>", "/c": Reply(status=404)}) as site:
        schedule = make_schedule(
            targets=["127.0.0.1"],
            run={"pages": [recipe(site.url(f"/{name}"), name=name) for name in "abc"]},
            authorization={"activity": "P2", "targets": ["127.0.0.1"]},
        )
        operations.run_now(schedule.id, ALICE)
        drain()
        assert causes() == {"selector-missing": 2, "http-status": 1}
        assert "A selector matched nothing" in viewer.get("/").text
        assert len(viewer.get("/broken-recipes/", {"cause": "selector-missing"}).context["page"]) == 2

        site.pages["/a"] = offices("Bern")
        operations.run_now(schedule.id, ALICE)
        drain()
        assert causes() == {"selector-missing": 1, "http-status": 1}
    operations.delete_schedule(schedule.id, ALICE)
    assert causes() == {}


def test_a_recipe_is_not_shown_as_broken_where_nothing_will_try_it_again(viewer, configure):
    def shown():
        listed = [failure.target for failure in viewer.get("/broken-recipes/").context["page"]]
        assert len(viewer.get("/").context["recipe_failures"]) == len(listed)
        return listed

    def only_for(target):
        run = {"sources": ["crtsh"], "pages": [recipe(site.url("/", "{target}"), targets=[target])]}
        return schedule_body(targets=targets, run=run, authorization={"activity": "P2", "targets": targets})

    configure(**LOOPBACK, HARVESTVIEW_SITE_RATE="unlimited")
    targets = ["127.0.0.1", "other.example"]
    with Site({"/": "<p>"}) as site:
        schedule = make_schedule(**only_for("127.0.0.1"))
        operations.run_now(schedule.id, ALICE)
        drain()
        operations.replace_schedule(schedule.id, ScheduleRequest(**only_for("127.0.0.1")), ALICE)
        assert shown() == ["127.0.0.1"]

        operations.run_now(schedule.id, ALICE)
        operations.replace_schedule(schedule.id, ScheduleRequest(**only_for("other.example")), ALICE)
        assert shown() == []

        # Deleting it sooner would cancel the run.
        def delete(**_):
            operations.delete_schedule(schedule.id, ALICE)

        signals.run_started.connect(delete)
        drain()
        signals.run_started.disconnect(delete)
    assert not Schedule.objects.exists()
    assert (site.paths, shown()) == (["/", "/"], [])


def test_its_queries_do_not_grow_with_its_rows(viewer):
    def queries():
        make_schedule(timing=hourly(hours=2))
        tick()
        drain()
        make_schedule(timing=hourly(hours=2))
        with CaptureQueriesContext(connections["runs"]) as one, CaptureQueriesContext(connections["schedules"]) as two:
            assert viewer.get("/").status_code == 200
        return len(one), len(two)

    assert queries() == queries() == queries()


def test_large_charts_are_kept_for_a_while(monkeypatch, time_machine, request):
    def complete_runs():
        return charts.of_runs_and_changes()[0].totals["complete"]

    request.addfinalizer(charts.cache.clear)
    monkeypatch.setattr(charts, "_KEPT_FROM_RUNS", 2)
    seen = [finished_run() and complete_runs() for _ in range(3)]
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    assert [*seen, complete_runs()] == [1, 2, 2, 3]
