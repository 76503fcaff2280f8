"""Follows what keeps going wrong in a schedule, so that it is announced once, and its recovery once.

It does so for all of the targets, and apart for each set of tags that a channel is limited to.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple
from uuid import UUID

from harvestview.lib.bulk import chunks
from harvestview.lib.messages import listed
from runs.engine.messages import Producer
from runs.inventory.models import Target
from runs.models import Execution
from runs.request import RunOptions
from runs.triage import profiles
from schedules.alerts.messages import Alert
from schedules.alerts.models import Channel, Failure
from schedules.models import Occurrence, Schedule, State

IN_A_ROW = 3

# In place of a producer's name. They are kept apart, or a target whose run always fails would hide every skip,
# and a deferral would hide how many times were missed during it.
NOT_DISPATCHED = ""
_RUNS_FAILED = "*"
_TIMES_MISSED = "+"
_OF_OCCURRENCES = (NOT_DISPATCHED, _RUNS_FAILED, _TIMES_MISSED)

_MOST_TARGETS = 100


class _Dispatch(NamedTuple):
    target: str
    state: str
    error: str
    run_id: UUID


def of_teams(occurrence: Occurrence, channels: Collection[Channel]) -> Iterator[tuple[list[Channel], str, Alert]]:
    """Each alert's channels, kind and content."""
    rows = occurrence.dispatches.filter(follow_up="").order_by("target")
    dispatches = [_Dispatch(*row) for row in rows.values_list(*_Dispatch._fields)]
    targets = {*occurrence.schedule.revision.targets, *(each.target for each in dispatches)}
    teams = {tags: profiles.among(targets, tags) for tags in sorted({"", *(each.tag_filter for each in channels)})}
    teams = {tags: its_targets for tags, its_targets in teams.items() if its_targets}
    # One that is no longer followed would hide the next.
    Failure.objects.filter(schedule=occurrence.schedule_id).exclude(tags__in=teams).delete()
    for tags, its_targets in teams.items():
        own = [each for each in dispatches if each.target in its_targets]
        run_ids = [each.run_id for each in own]
        for kind, content in (*_of_occurrence(occurrence, own, tags), *of_sources(occurrence, run_ids, tags)):
            yield [channel for channel in channels if channel.tag_filter == tags], kind, content


def _of_occurrence(occurrence: Occurrence, dispatches: list[_Dispatch], tags: str) -> Iterator[tuple[str, Alert]]:
    own = Failure.objects.filter(schedule=occurrence.schedule_id, tags=tags, producer__in=_OF_OCCURRENCES)
    # The long occurrence that caused a skip ends after it, and is no recovery from it.
    ended = own.filter(last_seen__lte=occurrence.scheduled_for)
    # A start in the past also counts times as missed, but nobody had planned those.
    if occurrence.last_missed_at and occurrence.last_missed_at > occurrence.schedule.created_at:
        ended = ended.exclude(producer=_TIMES_MISSED)
        if _go_on(occurrence, _TIMES_MISSED, tags) == 1:
            last_missed_at = occurrence.last_missed_at.isoformat()
            yield "occurrence-missed", {"missed": occurrence.missed, "last_missed_at": last_missed_at}
    if occurrence.outcome != Occurrence.Outcome.DISPATCHED:
        if _go_on(occurrence, NOT_DISPATCHED, tags) == 1:
            yield f"occurrence-{occurrence.outcome}", {"reason": occurrence.reason}
        return
    if failed := [each for each in dispatches if each.state == State.FAILED]:
        ended = ended.exclude(producer=_RUNS_FAILED)
        if _go_on(occurrence, _RUNS_FAILED, tags) == 1:
            targets = listed([each.target for each in failed], 3)
            yield "occurrence-failed", {"reason": f"No run could be finished for {targets}. {failed[0].error}"}
    if any(each.state == State.COMPLETED for each in dispatches) and ended.delete()[0] and not own.exists():
        yield "occurrence-recovered", {}


def of_sources(occurrence: Occurrence, run_ids: list[UUID], tags: str = "") -> Iterator[tuple[str, Alert]]:
    """A source or action fails an occurrence when it fails for at least half the targets that it was tried on."""
    answers, failures = _verdicts(run_ids)
    known = {row.producer: row for row in Failure.objects.filter(schedule=occurrence.schedule_id, tags=tags)}
    failing: list[dict[str, Any]] = []
    recovered = []
    for name in sorted(answers.keys() | failures.keys()):
        if len(failures[name]) >= answers[name]:
            if _go_on(occurrence, name, tags) == IN_A_ROW:
                targets, reasons = zip(*sorted(failures[name]), strict=True)
                reason = Counter(reasons).most_common(1)[0][0]
                failing += [{"name": name, "in_a_row": IN_A_ROW, "targets": targets[:_MOST_TARGETS], "reason": reason}]
        elif failure := known.get(name):
            recovered += [{"name": name}] if failure.in_a_row >= IN_A_ROW else []
            failure.delete()
    _forget_dropped(occurrence.schedule, known.keys() - {*_OF_OCCURRENCES, *answers, *failures})
    for kind, sources in (("sources-failing", failing), ("sources-recovered", recovered)):
        if sources:
            yield kind, {"sources": sources}


def explained(channel: Channel, targets: Collection[str]) -> Iterator[str]:
    """Those of these unanswered targets of which the channel has been told that each source is failing."""
    if not targets:
        return
    told = channel.deliveries.filter(alert__type="sources-failing").values_list("alert__schedule__id", flat=True)
    failing = Failure.objects.filter(in_a_row__gte=IN_A_ROW, tags=channel.tag_filter, schedule__in=set(told))
    for schedule in Schedule.objects.filter(id__in=failing.values("schedule")).select_related("revision"):
        names = set(failing.filter(schedule=schedule).values_list("producer", flat=True))
        for some in chunks({*targets}.intersection(schedule.revision.targets)):
            for target, lacking in Target.objects.filter(name__in=some).values_list("name", "memory__lacking"):
                if (sources := {*schedule.revision.run["sources"]}.intersection(lacking or ())) and sources <= names:
                    yield target


def _forget_dropped(schedule: Schedule, unheard: set[str]) -> None:
    """What the schedule no longer asks cannot recover, and its old failure would hide the next if it came back."""
    if unheard:
        options = schedule.revision.run
        recipes = [f"page:{recipe['name']}" for recipe in options["pages"]]
        actions = [Producer("action", name).key for name in RunOptions.model_construct(**options).actions]
        dropped = unheard.difference(options["sources"], actions, recipes)
        Failure.objects.filter(schedule=schedule, producer__in=dropped).delete()


def _verdicts(run_ids: list[UUID]) -> tuple[Counter[str], defaultdict[str, list[tuple[str, str]]]]:
    """For each source and action: how many targets it answered, and the target and reason of each failure."""
    answers, failures = Counter[str](), defaultdict[str, list[tuple[str, str]]](list)
    for ids in chunks(run_ids):
        executions = Execution.objects.filter(run__in=ids).exclude(stop_reason__in=Execution.OUR_OWN_DOING).order_by()
        columns = ("kind", "name", "run__target", "stop_reason", "detail")
        for kind, name, target, stop_reason, detail in executions.values_list(*columns):
            key = Producer(kind, name).key
            if stop_reason in Execution.ANSWERED:
                answers[key] += 1
            else:
                failures[key].append((target, f"{detail} ({stop_reason})".strip()))
    return answers, failures


def _go_on(occurrence: Occurrence, producer: str, tags: str) -> int:
    """Counts one more occurrence with this failure, and gives how many that makes in a row."""
    first = {"last_seen": occurrence.scheduled_for}
    failure, _ = Failure.objects.get_or_create(first, schedule_id=occurrence.schedule_id, producer=producer, tags=tags)
    failure.in_a_row += 1
    failure.last_seen = max(failure.last_seen, occurrence.scheduled_for)
    failure.save()
    return failure.in_a_row
