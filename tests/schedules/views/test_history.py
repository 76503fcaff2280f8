from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from runs.models import Grant, Run
from runs.queue import holds
from runs.queue.worker import drain
from schedules import operations
from schedules.dispatch.claim import tick
from schedules.models import Occurrence, Schedule
from tests.support.providers import Answer
from tests.support.visits import query_count, visit
from tests.support.work import ALICE, make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")


def hourly(minutes_from_now):
    return {"frequency": "hourly", "start_at": timezone.now() + timedelta(minutes=minutes_from_now)}


def page_of(client, schedule):
    return visit(client, f"/schedules/{schedule.id}/")


def test_an_idle_page_goes_on_looking(operator):
    page = page_of(operator, make_schedule(timing=hourly(30)))
    assert page.poll == page.press("Pause").poll == page.follow("Definition").poll == 15
    assert page_of(operator, make_schedule(timing=hourly(0.1))).poll <= 6


def test_each_occurrence_explains_itself(viewer, worker):
    with time_machine.travel(timezone.now() - timedelta(minutes=151)):
        schedule = make_schedule(timing=hourly(1))
    tick()
    with time_machine.travel(timezone.now() + timedelta(minutes=31)):
        tick()
        page = page_of(viewer, schedule)
        skipped, late = page.texts("#rows tbody tr")

    assert "skipped An earlier occurrence was still running" in skipped
    assert "Dispatched 2 h 30 min late. No scheduler took it up in time" in late
    assert "2 later times were missed" in late
    assert page.follow("in its way").path.endswith(f"/{schedule.occurrences.get(outcome='dispatched').id}/")


def test_a_deferred_occurrence_says_why_beneath_the_banner(viewer):
    schedule = make_schedule(timing=hourly(-1))
    tick()
    page = page_of(viewer, schedule)

    assert "deferred No worker is available" in page.texts("#rows tbody tr")[0]
    assert "The worker is down." in page.texts(".banner")[0]
    assert page.poll == 2


def test_run_now_asks_first_while_a_batch_is_going(operator, worker):
    schedule = make_schedule()
    batch = page_of(operator, schedule).press("Run now")
    assert (batch.texts("h1 .badge"), batch.poll) == (["queued"], 2)

    asked = page_of(operator, schedule).press("Run now")
    assert "An earlier batch is still going" in asked.text
    assert Occurrence.objects.count() == 1
    asked.press("Run now")
    assert Occurrence.objects.count() == 2

    cancelled = batch.press("Cancel the batch")
    assert (cancelled.texts("h1 .badge"), cancelled.poll) == (["cancelled"], 15)


def test_run_now_without_a_worker_is_explained(operator):
    assert "No worker is available" in page_of(operator, make_schedule()).press("Run now").errors[0]


def test_what_was_incomplete_is_found_and_retried(operator, worker, providers):
    providers.script("crtsh", Answer(404), target="bad.example")
    schedule = make_schedule(targets=["good.example", "bad.example"])
    path = page_of(operator, schedule).press("Run now").path
    drain()
    page = visit(operator, path)

    assert "1 of 2" in page.text
    assert page.texts(".progress") == ["1 complete, 1 failed"]
    assert "crtsh: crt.sh answered with HTTP 404." in page.rows("#dispatches")[0][-1]
    for query in ({"state": "failed"}, {"state": "incomplete"}, {"target": "BAD"}):
        assert visit(operator, path, query, fill="dispatches").texts(".name") == ["bad.example"]
    assert "www.good.example" in page.follow("good.example").text

    providers.script("crtsh", Answer(), target="bad.example")
    assert page.press("Retry 1 incomplete").texts("#dispatches .name") == ["bad.example"]
    retried = visit(operator, path)
    assert (retried.texts("h1 .badge"), retried.poll) == (["partial", "retrying"], 2)
    assert retried.texts("#retries") == ["Retried just now: 1 target to go."]

    drain()
    retried = visit(operator, path)
    assert (retried.texts("h1 .badge"), retried.poll) == (["partial", "made good"], 15)
    assert retried.rows("#dispatches")[0][-1].endswith("Retried: complete")
    for page in (retried, page_of(operator, schedule), visit(operator, "/schedules/")):
        assert page.texts(".progress")[-1] == "1 complete, 1 failed"
        assert "Retried just now: every target is now complete." in page.text
        assert not page.texts("[id^=retry-]")
        assert page.follow("Retried just now").texts("#dispatches .name") == ["bad.example"]


def test_an_occurrence_says_what_all_of_its_retries_came_to(operator, worker, providers):
    def retry(page):
        retrying = page.press("Retry")
        drain()
        return visit(operator, retrying.path)

    targets = ["a.example", "b.example", "c.example"]
    schedule = make_schedule(targets=targets)
    first = page_of(operator, schedule).press("Run now").press("Cancel the batch")
    providers.script("crtsh", Answer(404))
    providers.script("crtsh", Answer(), target="a.example")
    second = retry(first)
    page = visit(operator, first.path)
    assert "Retried just now: 1 more complete, 2 still incomplete." in page.text
    assert (page.texts("[id^=retry-]"), second.texts("[id^=retry-]")) == ([], ["Retry 2 incomplete"])

    providers.script("crtsh")
    visit(operator, f"/schedules/{schedule.id}/replace/").press("Save changes", targets="a.example\nb.example")
    third = retry(visit(operator, second.path).press("Retry 1 incomplete"))
    page = visit(operator, first.path)
    assert page.texts("#retries") == ["Retried just now: 2 more targets are complete, and 1 had left the schedule."]
    assert page.follow("Retried just now").path == third.path
    assert [row[-1].partition("Retried: ")[2] for row in page.rows("#dispatches")] == ["complete", "complete", "failed"]


def test_a_fault_that_many_targets_share_is_said_once(viewer, worker, providers):
    providers.script("crtsh", Answer(404))
    occurrence = operations.run_now(make_schedule(targets=["a.example", "b.example"]).id, ALICE)
    drain()

    page = visit(viewer, f"/schedules/{occurrence.schedule_id}/occurrences/{occurrence.id}/")
    assert page.rows("#causes") == [["crtsh", "http-404", "2", "crt.sh answered with HTTP 404."]]


def test_new_findings_lead_from_the_history_to_the_changes(viewer, worker, providers):
    schedule = make_schedule()
    for names in (["www.example.com"], ["www.example.com", "vpn.example.com"]):
        providers.hosts("crtsh", "example.com", names)
        operations.run_now(schedule.id, ALICE)
        drain()

    for page in (page_of(viewer, schedule), visit(viewer, "/runs/")):
        assert "vpn.example.com" in page.follow("1 new").text


def test_a_follow_up_shows_in_the_history_and_says_why_it_waits(viewer, worker, providers, configure):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="1/hour")
    schedule = make_schedule(targets=["a.example", "b.example"])
    operations.run_now(schedule.id, ALICE)
    drain()
    holds.release()

    page = page_of(viewer, schedule)
    assert "Follow-ups for sources that gave no whole answer: 1 waiting." in page.text
    assert page.poll == 15
    held = page.follow("Follow-ups")
    assert [row[1] for row in held.rows("#dispatches")] == ["held"]
    [pace] = held.texts("#pace span")
    assert pace.endswith("1 at once, and 1 by follow-ups. Its next turn is in 60 minutes.")
    assert "waiting until crtsh can be asked again" in held.follow("b.example").text


def test_the_pages_say_that_a_follow_up_has_made_a_target_good(operator, worker, providers, configure):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="1/hour")
    schedule = make_schedule(targets=["a.example", "b.example"])
    operations.run_now(schedule.id, ALICE)
    drain()
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="unlimited")
    holds.release()
    drain()

    page = visit(operator, f"/schedules/{schedule.id}/occurrences/{schedule.occurrences.get().id}/")
    assert [row[1] for row in page.rows("#dispatches")] == ["complete"] * 3
    assert "Made good by a follow-up" in page.text
    run_page = visit(operator, f"/runs/{schedule.dispatches.get(target='b.example', follow_up='').run_id}/")
    assert "made good" in run_page.text
    assert "Retry" not in page.text + run_page.text


def test_a_grant_is_withdrawn_and_saving_asks_for_it_again(operator):
    targets = ["a.example", "b.example"]
    schedule = make_schedule(
        targets=targets, run={"dns_resolve": True}, authorization={"activity": "P1", "targets": targets}
    )
    asked = page_of(operator, schedule).follow("Authorization").press("Withdraw b.example")
    page = asked.press("Withdraw")

    assert [grant.target for grant in Grant.objects.filter(withdrawn_by="operator")] == ["b.example"]
    assert "1 target is not authorized for this P1 work" in page.text
    assert page.follow("Edit").press("Save changes").texts("#authorization li") == ["b.example"]
    assert "2 targets are not authorized" in page.press("Withdraw for every target").press("Withdraw").text


def test_deleting_asks_first_and_keeps_the_runs(operator, worker):
    schedule = make_schedule()
    operations.run_now(schedule.id, ALICE)
    asked = page_of(operator, schedule).press("Delete")
    assert Schedule.objects.exists()

    assert "No schedules yet" in asked.press("Delete the schedule").text
    assert Run.objects.count() == 1


def test_targets_are_paged_searched_and_downloaded(viewer):
    targets = [f"d{number}.example" for number in range(250)] + ["xn--bcherhof-65a.example"]
    page = page_of(viewer, make_schedule(targets=targets)).follow("Targets")

    assert len(page.texts(".names li")) == 200
    assert visit(viewer, page.path, {"q": "cherhof"}).texts("bdi") == ["bücherhof.example"]
    assert viewer.get(page.path.removesuffix("/") + ".txt").text.split() == targets


def test_schedules_are_searched_and_paused_in_bulk(operator):
    shop, blog = make_schedule(name="Shop"), make_schedule(name="Blog", targets=["xn--bcherhof-65a.example"])
    assert visit(operator, "/schedules/", {"q": "bücherhof"}).texts("tbody th a") == ["Blog"]
    page = visit(operator, "/schedules/")
    assert page.press("Pause").errors == ["Tick at least one schedule first."]

    paused = page.press("Pause", schedule=[shop.id, blog.id])
    assert paused.poll == 15
    paused.press("Resume", schedule=[shop.id])
    assert visit(operator, "/schedules/", {"state": "paused"}).texts("tbody th a") == ["Blog"]


def test_a_viewer_gets_no_controls(viewer, worker):
    schedule = make_schedule(run={"dns_resolve": True}, authorization={"activity": "P1", "targets": ["example.com"]})
    occurrence = operations.run_now(schedule.id, ALICE)
    base = f"/schedules/{schedule.id}/"
    for path in ("/schedules/", base, f"{base}authorization/", f"{base}occurrences/{occurrence.id}/"):
        assert not visit(viewer, path).texts("main form[method=post] button, main .primary, .tick")


def test_queries_do_not_grow_with_the_rows(operator, worker):
    def counts(size):
        for _ in range(size):
            schedule = make_schedule(targets=[f"d{number}.example" for number in range(size)])
            occurrence = retry = operations.run_now(schedule.id, ALICE)
        for _ in range(size):
            operations.cancel_occurrence(schedule.id, retry.id, ALICE)
            retry = operations.retry_occurrence(schedule.id, retry.id, ALICE)
        base = f"/schedules/{schedule.id}/"
        return [query_count(operator, path) for path in ("/schedules/", base, f"{base}occurrences/{occurrence.id}/")]

    assert counts(2) == counts(5)
