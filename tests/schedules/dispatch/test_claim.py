from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
from django.db import IntegrityError, connections, transaction
from django.db.models.functions import Now

from harvestview.lib import locks
from runs.models import Run
from runs.queue.worker import drain
from schedules import operations
from schedules.dispatch import batches, claim, sync
from schedules.dispatch.claim import tick
from schedules.models import Dispatch, Occurrence, Revision, Schedule
from schedules.request import ScheduleRequest
from tests.support.work import ALICE, make_schedule, schedule_body

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker")]

MONDAY = datetime(2027, 1, 4, tzinfo=UTC)
HOURLY = {"frequency": "hourly", "start_at": MONDAY.isoformat()}
THREE = ["a.example", "b.example", "c.example"]


class Crash(BaseException):
    """Gets past every handler, as a kill would."""


@pytest.fixture(autouse=True)
def clock(time_machine):
    def move(**later):
        time_machine.move_to(MONDAY + timedelta(**later))

    move(seconds=1)
    return move


def history(schedule):
    return list(schedule.occurrences.order_by("scheduled_for").values_list("outcome", flat=True))


def states():
    return list(Dispatch.objects.order_by("scheduled_for", "target").values_list("state", flat=True))


def crash_after_first_chunk(monkeypatch, action):
    """Leaves one target queued, one with a run that its dispatch does not know of, and one only reserved."""
    real, calls = batches.submit, []

    def submit(*arguments, **options):
        real(*arguments, **options)
        calls.append(1)
        if len(calls) == 2:
            raise Crash

    with monkeypatch.context() as patch, pytest.raises(Crash):  # noqa: PT012
        patch.setattr(batches, "CHUNK", 1)
        patch.setattr(batches, "submit", submit)
        action()
    assert (states(), Run.objects.count()) == (["queued", "reserved", "reserved"], 2)


def test_a_due_schedule_gives_each_target_a_run_and_mirrors_how_it_went(providers):
    schedule = make_schedule(targets=THREE, timing=HOURLY)
    tick()
    schedule.refresh_from_db()
    assert (schedule.last_run_at, schedule.next_run_at) == (MONDAY, MONDAY + timedelta(hours=1))
    assert states() == ["queued"] * 3

    assert drain() == 3
    assert set(Dispatch.objects.values_list("run_id", "target", "state", "evidence_status")) == {
        (run.id, run.target, "completed", "complete") for run in Run.objects.all()
    }
    assert schedule.occurrences.get().finished_at
    assert sorted(request.target for request in providers.requests) == THREE


def test_nothing_happens_before_the_due_time(clock):
    clock(seconds=-1)
    schedule = make_schedule(timing=HOURLY)
    tick()
    assert history(schedule) == []


def test_downtime_gives_one_occurrence_that_counts_the_others_as_missed(clock):
    schedule = make_schedule(timing=HOURLY | {"start_at": (MONDAY + timedelta(hours=1)).isoformat()})
    clock(days=1, minutes=10)
    tick()
    tick()
    occurrence = schedule.occurrences.get()
    assert (occurrence.scheduled_for, occurrence.missed) == (MONDAY + timedelta(hours=1), 23)
    schedule.refresh_from_db()
    assert schedule.next_run_at == MONDAY + timedelta(days=1, hours=1)


def test_nothing_fires_for_the_time_spent_paused(clock):
    schedule = make_schedule(timing={"frequency": "daily", "start_at": "2027-01-04T17:00:00+00:00"})
    clock(hours=16)
    assert operations.pause_schedule(schedule.id, ALICE).next_run_at is None
    clock(hours=18)
    assert operations.resume_schedule(schedule.id, ALICE).next_run_at == MONDAY + timedelta(days=1, hours=17)
    tick()
    assert history(schedule) == []


def test_a_one_off_fires_once_and_resuming_does_not_repeat_it():
    schedule = make_schedule(timing=HOURLY | {"frequency": "once"})
    operations.pause_schedule(schedule.id, ALICE)
    assert operations.resume_schedule(schedule.id, ALICE).next_run_at == MONDAY
    tick()
    operations.pause_schedule(schedule.id, ALICE)
    assert operations.resume_schedule(schedule.id, ALICE).next_run_at is None
    assert history(schedule) == ["dispatched"]


@pytest.mark.django_db(databases="__all__", transaction=True)
def test_ticks_at_the_same_moment_make_one_occurrence():
    schedule = make_schedule(targets=THREE, timing=HOURLY)
    together = Barrier(4)

    def tick_together(_):
        together.wait()
        tick()
        connections.close_all()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(tick_together, range(4)))
    assert (history(schedule), Run.objects.count()) == (["dispatched"], 3)


@pytest.mark.parametrize(("policy", "second", "runs"), [("skip", "skipped", 1), ("queue", "dispatched", 2)])
def test_the_overlap_policy_decides_while_an_earlier_batch_is_active(clock, policy, second, runs):
    schedule = make_schedule(timing=HOURLY, overlap_policy=policy)
    tick()
    clock(hours=1, seconds=1)
    tick()
    assert (history(schedule), Run.objects.count()) == (["dispatched", second], runs)
    schedule.refresh_from_db()
    assert ("still running" in schedule.last_error) == (policy == "skip")
    assert schedule.next_run_at == MONDAY + timedelta(hours=2)


def test_a_stale_mirror_causes_no_skip(clock):
    schedule = make_schedule(timing=HOURLY)
    tick()
    drain()
    Dispatch.objects.update(state="running")
    Occurrence.objects.update(finished_at=None)
    clock(hours=1, seconds=1)
    tick()
    assert (history(schedule), states()) == (["dispatched"] * 2, ["completed", "queued"])


def test_without_a_worker_the_same_occurrence_waits(worker):
    schedule = make_schedule(timing=HOURLY)
    type(worker).objects.update(worker=False)
    tick()
    schedule.refresh_from_db()
    assert (history(schedule), schedule.next_run_at, schedule.last_run_at) == (["deferred"], MONDAY, None)
    assert "No worker" in schedule.last_error

    worker.save()
    Schedule.objects.update(claimed_until=Now() - timedelta(seconds=1))
    tick()
    schedule.refresh_from_db()
    assert (history(schedule), schedule.last_error, Run.objects.count()) == (["dispatched"], "", 1)


def test_a_source_that_no_longer_exists_fails_that_occurrence_alone():
    broken, sound = make_schedule(timing=HOURLY), make_schedule(timing=HOURLY)
    Revision.objects.filter(schedule=broken).update(run=broken.revision.run | {"sources": ["retired"]})
    tick()
    broken.refresh_from_db()
    assert (history(broken), history(sound)) == (["failed"], ["dispatched"])
    assert "retired" in broken.last_error
    assert broken.next_run_at == MONDAY + timedelta(hours=1)


def test_a_passing_fault_defers_that_schedule_alone():
    broken, sound = make_schedule(timing=HOURLY), make_schedule(timing=HOURLY)
    Revision.objects.filter(schedule=broken).update(targets=[None])
    tick()
    assert (history(broken), history(sound)) == (["deferred"], ["dispatched"])
    assert "tried again" in broken.occurrences.get().reason


@pytest.mark.parametrize("freed_by", ["its own machine", "expiry"])
def test_a_dispatch_cut_short_is_finished_under_the_same_run_ids(monkeypatch, freed_by):
    schedule = make_schedule(targets=THREE, timing=HOURLY)
    crash_after_first_chunk(monkeypatch, tick)
    reserved = set(Dispatch.objects.values_list("run_id", flat=True))
    tick()
    assert Run.objects.count() == 2, "the claim should still hold"

    if freed_by == "expiry":
        Schedule.objects.update(claimed_until=Now() - timedelta(seconds=1))
    else:
        claim.recover(locks.dead_holders())
    tick()
    assert set(Run.objects.values_list("id", flat=True)) == reserved
    assert (history(schedule), states()) == (["dispatched"], ["queued"] * 3)


def test_a_run_now_cut_short_is_finished_by_recovery(monkeypatch, clock):
    schedule = make_schedule(targets=THREE)
    crash_after_first_chunk(monkeypatch, lambda: operations.run_now(schedule.id, ALICE))
    clock(seconds=10)
    claim.recover([])
    assert (states(), Run.objects.count()) == (["queued"] * 3, 3)


@pytest.mark.parametrize("change", ["pause", "replace"])
def test_what_was_only_reserved_is_superseded(monkeypatch, change):
    schedule = make_schedule(targets=THREE, timing=HOURLY)
    crash_after_first_chunk(monkeypatch, tick)
    if change == "pause":
        operations.pause_schedule(schedule.id, ALICE)
    else:
        operations.replace_schedule(schedule.id, ScheduleRequest(**schedule_body(timing=HOURLY)), ALICE)
    tick()
    assert (states(), Run.objects.count()) == (["queued", "queued", "failed"], 2)
    assert Dispatch.objects.get(state="failed").error.startswith("Superseded")


def test_what_was_reserved_is_not_submitted_to_a_runs_database_that_has_been_replaced(monkeypatch):
    schedule = make_schedule(targets=THREE, timing=HOURLY)
    crash_after_first_chunk(monkeypatch, tick)
    Run.objects.all().delete()
    sync.end_those_without_runs()
    claim.recover(locks.dead_holders())
    tick()
    assert (states(), Run.objects.count()) == (["failed"] * 3, 0)
    assert schedule.occurrences.get().finished_at


def test_nothing_more_is_submitted_once_the_claim_is_lost(monkeypatch):
    make_schedule(targets=THREE, timing=HOURLY)
    real = batches.submit

    def submit_and_lose_the_claim(*arguments, **options):
        real(*arguments, **options)
        Schedule.objects.update(claim_holder="another")

    monkeypatch.setattr(batches, "CHUNK", 1)
    monkeypatch.setattr(batches, "submit", submit_and_lose_the_claim)
    tick()
    assert (Run.objects.count(), Schedule.objects.get().next_run_at) == (1, MONDAY)


def test_a_large_batch_lets_a_small_one_through_first(monkeypatch):
    monkeypatch.setattr(batches, "CHUNK", 1)
    make_schedule(targets=THREE, timing=HOURLY | {"start_at": (MONDAY - timedelta(minutes=1)).isoformat()})
    make_schedule(targets=["small.example"], timing=HOURLY)
    tick()
    assert list(Run.objects.order_by("created_at").values_list("target", flat=True)).index("small.example") == 0


def test_a_fault_in_submitting_a_group_holds_up_only_its_own_schedule(monkeypatch):
    real = batches.submit

    def submit(*parts):
        if any(run.target == "b.example" for part in parts for run in part.runs):
            raise OSError("no room")
        real(*parts)

    monkeypatch.setattr(batches, "submit", submit)
    for target in THREE:
        make_schedule(name=target, targets=[target], timing=HOURLY)
    tick()
    assert states() == ["queued", "reserved", "queued"]
    assert "no room" in Schedule.objects.get(next_run_at=MONDAY, name="b.example").last_error


def test_reconciling_repairs_what_no_signal_reported():
    schedule = make_schedule(targets=THREE, timing=HOURLY)
    tick()
    drain()
    Dispatch.objects.update(state="queued", evidence_status="")
    Occurrence.objects.update(finished_at=None)
    Dispatch.objects.filter(target="c.example").update(run_id=schedule.id)
    sync.reconcile()
    assert states() == ["completed", "completed", "failed"]
    assert "missing from the runs database" in Dispatch.objects.get(target="c.example").error
    assert schedule.occurrences.get().finished_at


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Schedule, {"enabled": False}),
        (Schedule, {"claim_holder": "someone"}),
        (Occurrence, {"outcome": "skipped"}),
        (Dispatch, {"target": "same.example"}),
        (Dispatch, {"state": "failed", "has_run": False}),
    ],
)
def test_the_database_refuses_an_impossible_state(model, change):
    make_schedule(targets=THREE, timing=HOURLY)
    tick()
    with pytest.raises(IntegrityError), transaction.atomic(using="schedules"):
        model.objects.update(**change)


def test_a_tick_that_claims_a_replaced_schedule_again_does_not_undo_the_replacement(monkeypatch, clock):
    schedule = make_schedule(targets=THREE, timing=HOURLY)
    real, calls = claim._Tick._claim, []

    def claim_again(self):
        calls.append(self)
        if len(calls) == 2:
            request = ScheduleRequest.model_validate(schedule_body(name="Replaced", targets=THREE, timing=HOURLY))
            operations.replace_schedule(schedule.id, request, ALICE)
            clock(hours=1, seconds=1)
        return real(self)

    monkeypatch.setattr(batches, "CHUNK", 1)
    monkeypatch.setattr(claim._Tick, "_claim", claim_again)
    monkeypatch.setattr(claim, "_TICK_SECONDS", 7200)
    tick()
    schedule.refresh_from_db()
    assert (schedule.name, schedule.revision.number) == ("Replaced", 2)
    assert states() == ["failed"] * 3 + ["queued"] * 3
