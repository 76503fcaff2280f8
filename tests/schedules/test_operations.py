from datetime import timedelta

import pytest
from django.utils import timezone
from pydantic import ValidationError

from harvestview.lib.errors import Conflict, Invalid, Unavailable
from runs import authorization
from runs.engine.crawl.recipe import MASK
from runs.models import Run
from runs.queue.worker import drain
from schedules import operations
from schedules.models import Dispatch, Occurrence, Schedule
from schedules.request import ScheduleRequest
from tests.support.pages import recipe
from tests.support.providers import Answer
from tests.support.work import ALICE, DAILY, make_schedule, schedule_body

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker")]

TWO = ["a.example", "b.example"]
RESOLVING = {"sources": ["crtsh"], "dns_resolve": True}


def replace(schedule, expected_revision=None, **changes):
    request = ScheduleRequest(**schedule_body(**changes))
    return operations.replace_schedule(schedule.id, request, ALICE, expected_revision=expected_revision)


def covering(targets, **terms):
    return {"targets": targets, "run": RESOLVING, "authorization": {"activity": "P1", "targets": targets} | terms}


def test_run_now_works_while_paused_and_moves_no_time():
    schedule = make_schedule(enabled=False)
    operations.run_now(schedule.id, ALICE)
    occurrence = operations.run_now(schedule.id, ALICE)
    schedule.refresh_from_db()
    assert (occurrence.trigger, occurrence.requested_by, Run.objects.count()) == ("manual", "alice", 2)
    assert (schedule.next_run_at, schedule.last_run_at) == (None, None)


def test_run_now_without_a_worker_creates_nothing(worker):
    worker.delete()
    with pytest.raises(Unavailable):
        operations.run_now(make_schedule().id, ALICE)
    assert not Occurrence.objects.exists()


def test_replacing_keeps_the_history_and_tells_a_second_editor():
    schedule = make_schedule()
    operations.run_now(schedule.id, ALICE)
    assert replace(schedule, 1, name="  New   name ").name == "New name"
    with pytest.raises(Conflict, match="revision 2"):
        replace(schedule, 1)
    assert (schedule.occurrences.get().revision.number, Run.objects.get().status) == (1, "queued")


@pytest.mark.parametrize("change", [replace, lambda schedule: operations.pause_schedule(schedule.id, ALICE)])
def test_an_overdue_occurrence_is_recorded_as_skipped(change):
    start = timezone.now() - timedelta(days=2, hours=1)
    schedule = make_schedule(timing=DAILY | {"start_at": start.replace(microsecond=0).isoformat()})
    change(schedule)
    occurrence = schedule.occurrences.get()
    assert (occurrence.outcome, occurrence.missed) == ("skipped", 2)
    assert "alice" in occurrence.reason


def test_deleting_removes_the_history_and_lets_the_runs_go_on():
    schedule = make_schedule(targets=TWO)
    operations.run_now(schedule.id, ALICE)
    operations.delete_schedule(schedule.id, ALICE)
    assert [model.objects.count() for model in (Schedule, Occurrence, Dispatch)] == [0, 0, 0]
    assert drain() == 2


def test_cancelling_a_batch_cancels_its_runs():
    schedule = make_schedule(targets=TWO)
    occurrence = operations.cancel_occurrence(schedule.id, operations.run_now(schedule.id, ALICE).id, ALICE)
    assert occurrence.finished_at
    assert set(Run.objects.values_list("status")) == set(Dispatch.objects.values_list("state")) == {("cancelled",)}


def test_a_retry_asks_only_for_what_was_incomplete(providers):
    schedule = make_schedule(targets=TWO, run={"sources": ["crtsh", "hackertarget"]})
    providers.script("hackertarget", Answer(404), Answer(), target="b.example")
    first = operations.run_now(schedule.id, ALICE)
    drain()
    providers.requests.clear()
    second = operations.retry_occurrence(schedule.id, first.id, ALICE)
    drain()
    assert {(request.source, request.target) for request in providers.requests} == {("hackertarget", "b.example")}
    with pytest.raises(Conflict, match="nothing to retry"):
        operations.retry_occurrence(schedule.id, second.id, ALICE)


def test_a_replacement_that_leaves_a_target_out_withdraws_its_grant(providers):
    schedule = make_schedule(**covering(TWO))
    operations.run_now(schedule.id, ALICE)
    replace(schedule, **covering(["a.example"]))
    drain()
    assert dict(Run.objects.values_list("target", "status")) == {"a.example": "completed", "b.example": "failed"}
    assert Dispatch.objects.get(target="b.example").error.startswith("Not authorized")
    assert {request.target for request in providers.requests} == {"a.example"}


def test_a_withdrawn_grant_fails_its_dispatch_and_no_other():
    schedule = make_schedule(**covering(TWO))
    authorization.withdraw(authorization.current_grants(schedule.series).filter(target="b.example"), ALICE)
    occurrence = operations.run_now(schedule.id, ALICE)
    assert dict(occurrence.dispatches.values_list("target", "state")) == {"a.example": "queued", "b.example": "failed"}
    assert Run.objects.count() == 1


def test_an_expired_authorization_fails_the_occurrence(time_machine):
    schedule = make_schedule(**covering(TWO, expires_at=timezone.now() + timedelta(hours=1)))
    time_machine.move_to(timezone.now() + timedelta(hours=2))
    occurrence = operations.run_now(schedule.id, ALICE)
    assert (occurrence.outcome, Run.objects.count()) == ("failed", 0)
    assert "expired" in occurrence.reason


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"targets": ["a.example", "A.example."]}, "index 1"),
        ({"targets": ["https://a.example/"]}, "index 0"),
        ({"timing": DAILY | {"start_at": "9999-12-31T00:00:00+00:00"}}, "2200"),
        ({"run": {"sources": []}}, "at least one source"),
        ({"run": {"sources": ["crtsh"], "vhost": True}}, "P2 work needs"),
        ({"name": "a\0b"}, "NUL"),
        (covering(["a.example"]) | {"targets": TWO}, "none covers b.example"),
    ],
)
def test_a_bad_request_names_its_cause(changes, message):
    with pytest.raises(ValidationError, match=message):
        ScheduleRequest(**schedule_body(**changes))


def test_a_masked_header_does_not_follow_its_recipe_to_another_host():
    def watching(url, secret):
        pages = [recipe(url, headers={"X-Key": secret})]
        return {"run": {"pages": pages}, "authorization": {"activity": "P2", "targets": ["example.com"]}}

    schedule = make_schedule(**watching("https://{target}/a", "secret"))
    moved = replace(schedule, **watching("https://{target}/b", MASK))
    assert moved.revision.run["pages"][0]["headers"] == {"X-Key": "secret"}
    for elsewhere in ("https://mine.{target}/b", "http://{target}/b"):
        with pytest.raises(Invalid, match="real value"):
            replace(schedule, **watching(elsewhere, MASK))


@pytest.mark.parametrize(
    ("url", "before", "after", "is_kept"),
    [
        ("https://{target}/", (["a.example"], []), (TWO, []), False),
        ("https://www.{target}/", (TWO, ["a.example"]), (TWO, []), False),
        ("https://{target}/", (TWO, ["a.example"]), (TWO, ["b.example"]), False),
        ("https://{target}/", (["a.example"], []), (TWO, ["a.example"]), True),
        ("https://{target}/", (TWO, []), (["b.example"], []), True),
        ("https://www.a.example/{target}", (["a.example"], []), (["a.example", "www.a.example"], []), True),
    ],
)
def test_a_masked_header_does_not_follow_its_recipe_to_another_target(url, before, after, is_kept):
    def watching(targets, own, secret):
        run = {"sources": ["crtsh"], "pages": [recipe(url, targets=own, headers={"X-Key": secret})]}
        return covering(targets, activity="P2") | {"run": run}

    schedule = make_schedule(**watching(*before, "secret"))
    if not is_kept:
        with pytest.raises(Invalid, match=r"X-Key .* b\.example\. Give its real value"):
            replace(schedule, **watching(*after, MASK))
    replaced = replace(schedule, **watching(*after, MASK if is_kept else "secret"))
    assert (replaced.revision.number, replaced.revision.run["pages"][0]["headers"]) == (2, {"X-Key": "secret"})


def test_a_target_that_is_left_out_loses_its_grant_though_the_authorization_still_names_it():
    schedule = make_schedule(**covering(TWO))
    replace(schedule, **covering(TWO) | {"targets": ["a.example"]})
    assert [grant.target for grant in authorization.current_grants(schedule.series)] == ["a.example"]


def test_a_schedule_that_is_made_again_under_its_id_inherits_no_grant():
    deleted = make_schedule(**covering(TWO))
    operations.delete_schedule(deleted.id, ALICE)
    operations.create_schedule(ScheduleRequest(**schedule_body(targets=TWO)), ALICE, schedule_id=deleted.id)
    assert not authorization.current_grants(deleted.series).exists()
