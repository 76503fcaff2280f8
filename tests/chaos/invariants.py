"""What must be true once the faults have stopped and the work has drained. Each check yields what it finds wrong."""

from collections import Counter

from runs.inventory.models import Change
from runs.models import EvidenceStatus, Run
from schedules.models import Dispatch, Occurrence, Schedule
from tests.chaos.world import PERIOD


def every_due_time_is_accounted_for_once(world):
    for schedule in Schedule.objects.filter(id__in=[row["schedule_id"] for row in world.steady]):
        expected = world.start_at
        for occurrence in schedule.occurrences.order_by("scheduled_for"):
            if occurrence.scheduled_for != expected:
                yield f"{schedule}: expected {expected}, found {occurrence}"
            expected = occurrence.scheduled_for + PERIOD * (1 + occurrence.missed)
        if schedule.next_run_at != expected or expected <= world.clock.now():
            yield f"{schedule} is next due at {schedule.next_run_at}, and accounted for until {expected}"


def every_occurrence_has_all_its_dispatches_or_a_reason(world):
    for occurrence in Occurrence.objects.select_related("revision"):
        wanted = occurrence.revision.target_count if occurrence.outcome == "dispatched" else 0
        if occurrence.dispatches.count() != wanted or not (wanted or occurrence.reason):
            yield f"{occurrence} is {occurrence.outcome} with {occurrence.dispatches.count()} dispatches"


def dispatches_agree_with_runs(world):
    runs = {run.id: run for run in Run.objects.all()}
    for dispatch in Dispatch.objects.all():
        if run := runs.get(dispatch.run_id):
            if (dispatch.state, dispatch.evidence_status) != (run.status, run.evidence_status):
                yield f"{dispatch} is {dispatch.state} and its run {run.status}"
        elif dispatch.has_run or not dispatch.error:
            yield f"{dispatch} has neither a run nor a stated failure"
    doubled = Counter((run.batch, run.target) for run in runs.values() if run.batch)
    yield from (f"{key} has {count} runs" for key, count in doubled.items() if count > 1)


def no_run_was_executed_twice(world):
    started = Counter(Run.objects.filter(started_at__isnull=False).values_list("target", flat=True))
    asked = Counter(request.target for request in world.site.providers.requests if request.source == "crtsh")
    yield from (
        f"{target} was asked about {count} times more than it was run" for target, count in (asked - started).items()
    )


def runs_agree_with_their_events_and_evidence(world):
    for run in Run.objects.prefetch_related("events", "executions", "findings"):
        events = list(run.events.all())
        steps = [event.type.removeprefix("run.") for event in events if event.type.startswith("run.")]
        lawful = [
            ["queued", run.status],
            ["queued", "started", run.status],
            ["queued", "started", "cancelling", "cancelled"],
        ]
        if not run.is_finished or steps not in lawful or events[-1].type != f"run.{run.status}":
            yield f"{run} is {run.status} after {steps}"
        if [event.sequence for event in events] != list(range(1, run.last_sequence + 1)):
            yield f"{run} has a gap in its events"
        implied = EvidenceStatus.of(execution.status for execution in run.executions.all()) or ""
        if (run.evidence_status, run.result_count) != (implied, len(run.findings.all())):
            yield f"{run} does not agree with its evidence"
        if run.status == "failed" and run.evidence_status == "complete":
            yield f"{run} was interrupted and reads complete"


def every_change_was_announced_once(world):
    told = Counter(
        (change["run_id"], change["value"]) for alert in world.alerts.values() for change in alert.get("changes", [])
    )
    kept = [schedule.series for schedule in Schedule.objects.all()]
    changes = list(Change.objects.filter(series__in=kept, type="hostname"))
    if not changes:
        yield "Nothing changed, so alerts were not put to the test"
    for change in changes:
        if (times := told[str(change.run_id), change.value]) != 1:
            yield f"{change.kind} {change.value} was announced {times} times"


def no_process_is_left(world):
    yield from (f"{process} is left" for server in world.site.servers for process in server.processes())


ALL = [
    every_due_time_is_accounted_for_once,
    every_occurrence_has_all_its_dispatches_or_a_reason,
    dispatches_agree_with_runs,
    no_run_was_executed_twice,
    runs_agree_with_their_events_and_evidence,
    every_change_was_announced_once,
    no_process_is_left,
]
