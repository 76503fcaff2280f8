from datetime import timedelta

import pytest
from django.utils import timezone

from harvestview.lib.errors import Conflict
from harvestview.overview import attention
from runs.allowances.models import Hold
from runs.allowances.source_health import waiting_counts
from runs.models import Checkpoint, Execution, Run
from runs.operations import retry_run
from runs.queue import holds
from runs.queue.worker import drain
from schedules import operations
from schedules.dispatch import claim, sync
from schedules.models import Dispatch
from schedules.reports import history
from schedules.request import ScheduleRequest
from tests.support.clock import pass_time  # noqa: F401
from tests.support.providers import Answer
from tests.support.work import ALICE, finished_run, make_schedule, schedule_body

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker")]

TARGETS = ["a.example", "b.example", "c.example"]
HOUR = 3700


@pytest.fixture(autouse=True)
def _one_an_hour(providers, configure):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="1/hour")


@pytest.fixture
def an_hour_later(pass_time):  # noqa: F811
    def an_hour_later():
        """Gives how many runs were executed."""
        pass_time(HOUR)
        holds.release()
        holds.release()
        return drain()

    return an_hour_later


def batch(targets=TARGETS, **changes):
    occurrence = operations.run_now(make_schedule(targets=targets, **changes).id, ALICE)
    drain()
    return occurrence


def states():
    return dict(Dispatch.objects.exclude(follow_up="").values_list("target", "state"))


def asked(providers):
    return [request.target for request in providers.requests if request.source == "crtsh"]


def test_follow_ups_wait_without_a_slot_and_finish_the_coverage(providers, an_hour_later):
    occurrence = batch(run={"sources": ["crtsh", "rapiddns"], "limit": 77})
    assert states() == {"b.example": "queued", "c.example": "queued"}
    run = Run.objects.get(target="b.example", status="queued")
    assert (run.held_for, run.get_priority_display(), run.slot) == ("crtsh", "low", None)
    assert (run.template.sources, run.template.options["limit"]) == (["crtsh"], 77)
    assert history.dispatch_total(occurrence.schedule_id) == 5
    assert not claim.is_busy(occurrence.schedule)
    holds.release()
    assert drain() == 0

    assert [an_hour_later() for _ in range(3)] == [1, 1, 0]
    assert asked(providers) == TARGETS
    assert history.counts([occurrence])[occurrence.id].follow_ups == {"completed": 2}
    assert [event.type for event in run.events.all()][:4] == ["run.queued", "run.held", "run.released", "run.started"]
    assert not Hold.objects.exists()


def test_the_longest_unanswered_target_goes_first(providers, an_hour_later):
    for target in ("c.example", "b.example"):
        finished_run(target)
        an_hour_later()
    batch([*TARGETS, "never.example"])
    for _ in range(3):
        an_hour_later()
    assert asked(providers)[2:] == ["a.example", "never.example", "c.example", "b.example"]


def test_a_manual_run_gets_no_follow_up():
    finished_run()
    assert finished_run().executions.get().stop_reason == "allowance"
    assert not waiting_counts()


def test_one_that_is_turned_away_again_keeps_its_place(providers, pass_time, an_hour_later):  # noqa: F811
    occurrence = batch()
    pass_time(HOUR)
    holds.release()
    finished_run("manual.example")
    assert drain() == 1
    assert states() == {"b.example": "queued", "c.example": "queued"}
    assert [an_hour_later() for _ in range(3)] == [1, 1, 0]
    assert asked(providers) == ["a.example", "manual.example", "b.example", "c.example"]
    assert history.dispatch_total(occurrence.schedule_id) == 5


def test_a_target_that_the_provider_keeps_throttling_does_not_block_the_line(providers, configure, an_hour_later):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="unlimited")
    providers.script("crtsh", Answer(429, headers={"Retry-After": 600}), target="a.example")
    batch()
    assert (asked(providers), waiting_counts()) == (["a.example"], {"crtsh": 3})
    for _ in range(3):
        an_hour_later()
    assert states() == {"a.example": "queued", "b.example": "completed", "c.example": "completed"}


def test_a_provider_that_is_left_alone_is_probed_by_one_follow_up_and_then_answers_all(
    providers,
    configure,
    pass_time,  # noqa: F811
):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="unlimited", HARVESTVIEW_REQUEST_SECONDS="0.05")
    providers.script("crtsh", Answer(hang=True))
    occurrence = batch([f"t{index}.example" for index in range(6)])
    assert Execution.objects.filter(stop_reason="provider-failing").count() == 2
    assert waiting_counts() == {"crtsh": 6}
    pass_time(60)
    holds.release()
    assert (drain(), waiting_counts()) == (1, {"crtsh": 6})

    configure(HARVESTVIEW_REQUEST_SECONDS="5")
    providers.script("crtsh")
    pass_time(HOUR)
    holds.release()
    drain()
    assert history.counts([occurrence])[occurrence.id].results == {"complete": 6}


@pytest.mark.parametrize("fault", [Answer(503, headers={"Retry-After": 100}), Answer(hang=True), Answer(cut=True)])
def test_a_passing_fault_earns_a_follow_up(providers, configure, an_hour_later, fault):
    configure(HARVESTVIEW_REQUEST_SECONDS="0.1")
    providers.script("crtsh", fault)
    occurrence = batch(TARGETS[:1])
    configure(HARVESTVIEW_REQUEST_SECONDS="5")
    providers.script("crtsh")
    assert an_hour_later() == 1
    assert occurrence.dispatches.get(follow_up="").evidence_status == "complete"


@pytest.mark.parametrize("status", [400, 401, 403])
def test_a_lasting_fault_earns_none(providers, status):
    providers.script("crtsh", Answer(status))
    assert batch(TARGETS[:1]).dispatches.get().evidence_status == "failed"


def test_the_pauses_after_faults_grow_and_the_overview_speaks_when_they_end(providers, configure, pass_time):  # noqa: F811
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="unlimited")
    providers.script("crtsh", Answer(503, headers={"Retry-After": 100}))
    batch(TARGETS[:1])
    for minutes in (5, 20, 60, 240, 720):
        assert "incomplete" not in [item.label for item in attention.items(may_see_alerts=False)]
        for seconds, executed in ((minutes * 60 - 30, 0), (30, 1)):
            pass_time(seconds)
            holds.release()
            assert drain() == executed
    assert not waiting_counts()
    assert "incomplete" in [item.label for item in attention.items(may_see_alerts=False)]


def test_an_answer_that_starts_afresh_each_time_and_never_fits_is_given_up(providers, configure, an_hour_later):
    configure(HARVESTVIEW_SOURCE_CERTSPOTTER_RATE="1/hour")
    batch(["a.example"], run={"sources": ["certspotter"]})
    executed = []
    for _ in range(3):
        Checkpoint.objects.all().delete()
        executed.append(an_hour_later())
    assert executed == [1, 1, 0]
    assert Dispatch.objects.get(follow_up="certspotter").evidence_status == "partial"


def test_follow_ups_that_answer_make_the_occurrence_good_and_leave_nothing_to_retry(an_hour_later):
    occurrence = batch(TARGETS[:2])
    an_hour_later()
    counts = history.counts([occurrence])[occurrence.id]
    assert (counts.evidence, counts.results, counts.incomplete) == ({"complete": 2}, {"complete": 2}, 0)
    with pytest.raises(Conflict, match="nothing to retry"):
        operations.retry_occurrence(occurrence.schedule_id, occurrence.id, ALICE)
    with pytest.raises(Conflict, match="Follow-ups have answered"):
        retry_run(occurrence.dispatches.get(target="b.example", follow_up="").run_id, ALICE)


def test_a_retry_asks_only_what_no_follow_up_has_answered(providers, an_hour_later):
    providers.script("rapiddns", Answer(403), target="b.example")
    occurrence = batch(TARGETS[:2], run={"sources": ["crtsh", "rapiddns"]})
    an_hour_later()
    dispatch = occurrence.dispatches.get(target="b.example", follow_up="")
    assert dispatch.evidence_status == "partial"
    retry = operations.retry_occurrence(occurrence.schedule_id, occurrence.id, ALICE)
    assert Run.objects.get(batch=retry.batch).template.sources == ["rapiddns"]
    assert retry_run(dispatch.run_id, ALICE).template.sources == ["rapiddns"]


def test_a_follow_up_keeps_having_no_limit_and_no_deadline():
    batch(TARGETS[:2], run={"sources": ["crtsh"], "limit": None, "deadline_seconds": None})
    options = Run.objects.get(held_for="crtsh").template.options
    assert (options["limit"], options["deadline_seconds"]) == (None, None)


@pytest.mark.parametrize("first_minute", range(12))
def test_each_of_many_waiting_follow_ups_is_repaired_in_its_turn(monkeypatch, time_machine, first_minute):
    """Each repair leaves fewer waiting, which must not cost another its turn, whatever the clock says."""
    monkeypatch.setattr(sync, "_WAITING_CHECKED", 1)
    batch([f"t{index}.example" for index in range(4)])
    Run.objects.filter(held_for="crtsh").update(status="cancelled", completed_at=timezone.now())
    start = timezone.now().replace(minute=first_minute) + timedelta(hours=1)
    cancelled = []
    for minute in range(4):
        time_machine.move_to(start + timedelta(minutes=minute), tick=False)
        sync.reconcile()
        cancelled.append(list(states().values()).count("cancelled"))
    assert cancelled[0] <= 1
    assert states() == {"t1.example": "cancelled", "t2.example": "cancelled", "t3.example": "cancelled"}


def test_a_raised_allowance_releases_them_at_once(configure):
    batch()
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="100/hour")
    holds.release()
    assert drain() == 2


def test_a_crash_between_the_two_databases_is_repaired(monkeypatch):
    def crash_after_queuing(refused, hold=holds.hold):
        hold(refused)
        raise OSError("The power failed.")

    with monkeypatch.context() as patch:
        patch.setattr(holds, "hold", crash_after_queuing)
        occurrence = batch()
    assert states() == {}
    sync.reconcile()
    sync.reconcile()
    assert states() == {"b.example": "queued", "c.example": "queued"}
    assert (waiting_counts(), history.dispatch_total(occurrence.schedule_id)) == ({"crtsh": 2}, 5)


def test_the_next_occurrence_supersedes_them():
    first = batch(TARGETS[:2])
    second = operations.run_now(first.schedule_id, ALICE)
    ended = first.dispatches.get(follow_up="crtsh")
    assert (ended.state, ended.error) == ("cancelled", "Superseded by the next occurrence.")
    operations.run_now(first.schedule_id, ALICE)
    drain()
    assert not second.dispatches.exclude(follow_up="").exists()
    assert waiting_counts() == {"crtsh": 2}


def test_a_retry_of_the_batch_leaves_one_follow_up_for_each_target():
    first = batch(TARGETS[:2])
    operations.retry_occurrence(first.schedule_id, first.id, ALICE)
    drain()
    assert waiting_counts() == {"crtsh": 1}


def test_they_outlive_a_pause_and_a_replacement_that_keeps_them_but_not_a_deletion():
    schedule_id = batch().schedule_id
    operations.pause_schedule(schedule_id, ALICE)
    request = ScheduleRequest.model_validate(schedule_body(name="Renamed", targets=TARGETS[:2]))
    operations.replace_schedule(schedule_id, request, ALICE)
    assert states() == {"b.example": "queued", "c.example": "cancelled"}
    operations.delete_schedule(schedule_id, ALICE)
    assert not Run.objects.filter(status="queued").exists()


def test_cancelling_the_batch_ends_them(an_hour_later):
    occurrence = batch(TARGETS[:2])
    operations.cancel_occurrence(occurrence.schedule_id, occurrence.id, ALICE)
    assert Run.objects.get(status="cancelled").held_for == ""
    assert (an_hour_later(), states(), Hold.objects.count()) == (0, {"b.example": "cancelled"}, 0)


def test_upkeep_is_one_query_when_idle(django_assert_num_queries):
    with django_assert_num_queries(1, using="runs"):
        holds.release()
