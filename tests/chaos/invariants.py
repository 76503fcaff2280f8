"""What must be true once the faults have stopped and the work has drained. Each check yields what it finds wrong."""

from collections import Counter
from itertools import pairwise

from runs.inventory.models import Asset, Change, Problem, ProblemEvent
from runs.inventory.projection import set_aside_runs, waiting_runs
from runs.models import EvidenceStatus, Grant
from schedules.models import ACTIVE, Schedule
from tests.chaos.world import PERIOD


def _occurrences(world, schedule_ids):
    """Pruned or not."""
    wanted = set(map(str, schedule_ids))
    found = (each for each in world.history.occurrences.values() if str(each.schedule_id) in wanted)
    return sorted(found, key=lambda each: each.scheduled_for)


def _of_kept_schedules(world):
    return _occurrences(world, Schedule.objects.values_list("id", flat=True))


def every_due_time_is_accounted_for_once(world):
    for schedule in Schedule.objects.filter(id__in=[row["schedule_id"] for row in world.steady]):
        expected = world.start_at
        for occurrence in _occurrences(world, [schedule.id]):
            if occurrence.scheduled_for != expected:
                yield f"{schedule}: expected {expected}, found {occurrence}"
            expected = occurrence.scheduled_for + PERIOD * (1 + occurrence.missed)
        if schedule.next_run_at != expected or expected <= world.clock.now():
            yield f"{schedule} is next due at {schedule.next_run_at}, and accounted for until {expected}"


def every_occurrence_has_all_its_dispatches_or_a_reason(world):
    for occurrence in _of_kept_schedules(world):
        wanted = occurrence.revision.target_count if occurrence.outcome == "dispatched" else 0
        own = sum(not dispatch.follow_up for dispatch in occurrence.dispatches.all())
        if own != wanted or not (wanted or occurrence.reason):
            yield f"{occurrence} is {occurrence.outcome} with {own} dispatches"
        if occurrence.dispatch_count != len(occurrence.dispatches.all()):
            yield f"{occurrence} miscounts its dispatches"


def dispatches_agree_with_runs(world):
    runs, made_good = world.history.runs, 0
    for occurrence in _of_kept_schedules(world):
        dispatches = occurrence.dispatches.all()
        follow_ups = {dispatch.target: dispatch for dispatch in dispatches if dispatch.follow_up}
        if any(dispatch.state in ACTIVE for dispatch in follow_ups.values()):
            continue  # `settle` left none active, so this one ended and was pruned since it was last copied.
        for dispatch in dispatches:
            if not (run := runs.get(dispatch.run_id)):
                if dispatch.has_run or not dispatch.error or dispatch.state in ACTIVE:
                    yield f"{dispatch} has neither a finished run nor a stated failure"
                continue
            expected, follow_up = run.evidence_status, follow_ups.get(dispatch.target)
            if follow_up not in (None, dispatch) and follow_up.evidence_status == "complete":
                others = [each.status for each in run.executions.all() if each.name != follow_up.follow_up]
                expected = EvidenceStatus.of([*others, "completed"])
                made_good += expected == "complete"
            if (dispatch.state, dispatch.evidence_status) != (run.status, expected):
                yield f"{dispatch} is {dispatch.state}, {dispatch.evidence_status}; {run} is {run.status}, {expected}"
    if not made_good:
        yield "No follow-up made an answer whole, so they were not put to the test"
    doubled = Counter((run.batch, run.target, run.retry_of) for run in runs.values() if run.batch)
    yield from (f"{key} has {count} runs" for key, count in doubled.items() if count > 1)


def no_run_was_executed_twice(world):
    runs = world.history.runs.values()
    started = Counter(run.target for run in runs for each in run.executions.all() if each.name == "crtsh")
    asked = Counter(request.target for request in world.site.providers.requests if request.source == "crtsh")
    yield from (
        f"{target} was asked about {count} times more than it was run" for target, count in (asked - started).items()
    )


def runs_agree_with_their_events_and_evidence(world):
    for run in world.history.runs.values():
        events = list(run.events.all())
        steps = [event.type.removeprefix("run.") for event in events if event.type.startswith("run.")]
        queued = ["queued", "held", "released"] if run.is_follow_up else ["queued"]
        lawful = [
            [*queued[:2], run.status],
            [*queued, run.status],
            [*queued, "started", run.status],
            [*queued, "started", "cancelling", "cancelled"],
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


def runs_read_as_they_first_did(world):
    return world.history.differences(world.kept_from(world.latest))


def every_change_was_announced_once(world):
    told = Counter((change["run_id"], change["value"]) for change in world.webhook.told("changes"))
    kept = [schedule.series for schedule in Schedule.objects.all()]
    changes = list(Change.objects.filter(series__in=kept, type="hostname").exclude(kind="late"))
    if not changes:
        yield "Nothing changed, so alerts were not put to the test"
    for change in changes:
        if (times := told[str(change.run_id), change.value]) != 1:
            yield f"{change.kind} {change.value} was announced {times} times"


def every_new_host_was_announced_once(world):
    """By what the provider really listed, and not by what the inventory made of it."""
    told = Counter(change["value"] for change in world.webhook.told("changes") if change["kind"] == "new")
    for target in (target for schedule in world.steady for target in schedule["targets"]):
        yield from (f"{host}: {told[host]} times" for host in world.domains.new_hosts[target] if told[host] != 1)


def problems_match_the_truth(world):
    dangling = {("dangling-cname", name) for name, steps in world.domains.steps.items() if steps[-1] == "opened"}
    if (found := set(Problem.objects.filter(resolved_at=None).values_list("check_name", "subject"))) != dangling:
        yield f"The open problems are {found}, and should be {dangling}"
    for name, steps in world.domains.steps.items():
        events = ProblemEvent.objects.filter(problem__subject=name).order_by("position")
        if (stored := list(events.values_list("kind", flat=True))) != steps:
            yield f"{name} broke or was mended {len(steps)} times, and its history is {stored}"


def every_opening_and_resolution_was_told_once(world):
    for name, steps in world.domains.steps.items():
        if "resolved" not in steps:
            yield f"{name} was never mended, so resolutions were not put to the test"
        if (told := world.webhook.steps_told(name)) != steps:
            yield f"{name} broke or was mended {len(steps)} times, and the channel was told {told}"


def a_rebuild_changes_nothing(world):
    def rows(model):
        names = [field.attname for field in model._meta.fields if field is not model._meta.auto_field]
        return Counter(map(str, model.objects.values_list(*names)))

    yield from (f"{run} is not in the inventory" for run in [*waiting_runs(), *set_aside_runs()])
    before = {model: rows(model) for model in (Problem, ProblemEvent, Change, Asset)}
    if (done := world.site.command("rebuild")).returncode:
        yield done.stderr
    for model, old in before.items():
        new = rows(model)
        yield from (f"It removed the {model.__name__} {row}" for row in old - new)
        yield from (f"It added the {model.__name__} {row}" for row in new - old)


def an_alert_is_repeated_only_after_a_crash(world):
    for id, copies in world.webhook.copies.items():
        for (first, body), (again, repeated) in pairwise(copies):
            if body != repeated:
                yield f"The alert {id} arrived with two bodies"
            if not any(began < again and first < ended for began, ended in world.crashes):
                yield f"The alert {id} arrived twice without a crash"
    yield from (f"The alert {id} never arrived" for id in world.history.alerts.keys() - world.webhook.alerts.keys())


def every_fault_was_told_once_and_ended(world):
    unwell = set()
    for alert in sorted(world.webhook.alerts.values(), key=lambda alert: world.history.alerts[alert["id"]]):
        if alert["type"] == "installation-recovered":
            if not unwell:
                yield "A recovery was told, and no fault before it"
            unwell = set()
        names = {fault["name"] for fault in alert.get("faults", [])}
        yield from (f"{name} was told twice" for name in names & unwell)
        unwell |= names
    yield from (f"The end of {name} was never told" for name in unwell)


def no_grant_outlives_its_schedule(world):
    kept = [schedule.series for schedule in Schedule.objects.all()]
    yield from (f"{grant} is in force" for grant in Grant.objects.filter(withdrawn_at=None).exclude(series__in=kept))


def no_process_is_left(world):
    yield from (f"{process} is left" for server in world.site.servers for process in server.processes())


ALL = [
    every_due_time_is_accounted_for_once,
    every_occurrence_has_all_its_dispatches_or_a_reason,
    dispatches_agree_with_runs,
    no_run_was_executed_twice,
    runs_agree_with_their_events_and_evidence,
    runs_read_as_they_first_did,
    every_change_was_announced_once,
    every_new_host_was_announced_once,
    problems_match_the_truth,
    every_opening_and_resolution_was_told_once,
    a_rebuild_changes_nothing,
    an_alert_is_repeated_only_after_a_crash,
    every_fault_was_told_once_and_ended,
    no_grant_outlives_its_schedule,
    no_process_is_left,
]
