"""The tries at one piece of work: a run, its retries and its follow-ups."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from harvestview.lib.bulk import chunks
from runs.engine.stop import NOTHING_TO_ASK, THROTTLED
from runs.models import EvidenceStatus, Execution, Run, RunTemplate
from runs.models.run import follow_up_id

# Counted from the first page, or old findings could be handed on for ever as part of a new answer.
_READING_KEPT = timedelta(days=7)
_OPTIONS_THAT_NARROW = ("start", "no_hosts")


class Reading(NamedTuple):
    """A source's unfinished answer, from which a later try can read on."""

    execution: Execution
    since: datetime
    checkpoints: list[dict[str, Any]]


class Outcome(NamedTuple):
    status: str
    stop_reason: str

    @property
    def is_done(self) -> bool:
        had_nothing_to_ask = self.status == Execution.Status.SKIPPED and self.stop_reason in NOTHING_TO_ASK
        return self.status == Execution.Status.COMPLETED or had_nothing_to_ask


def ancestors(run: Run) -> list[Run]:
    """The run that this one retries, the run which that one retried, and so on as far as they are kept."""
    found = [run]
    while (parent := found[-1].retry_of) and (earlier := Run.objects.filter(id=parent).first()):
        found.append(earlier)
    return found[1:]


def all_tries(first: Run) -> set[UUID]:
    """This run, and every retry and follow-up that stems from it."""
    found = {first.id}
    later = Run.objects.filter(target=first.target, created_at__gte=first.created_at, retry_of__isnull=False)
    for run_id, parent in later.order_by("created_at").values_list("id", "retry_of"):
        if parent in found:
            found.add(run_id)
    return found


def readings(run: Run, earlier_tries: set[UUID]) -> list[Reading]:
    """The answers that `run` reads on. A scheduled run that is no retry looks to its schedule's previous run."""
    template = RunTemplate.cached(run.template_id)
    if not (run_ids := earlier_tries if run.retry_of else _previous_tries(run)):
        return []
    started = Execution.objects.filter(
        run__in=run_ids, kind=Execution.Kind.SOURCE, name__in=template.sources, started_at__isnull=False
    )
    found = []
    for last in {each.name: each for each in started.select_related("run").order_by("started_at")}.values():
        options = RunTemplate.cached(last.run.template_id).options
        if (
            last.status != Execution.Status.COMPLETED
            and (run.retry_of or _ran_out(last))
            and (since := last.read_since or last.started_at)
            and timezone.now() - since < _READING_KEPT
            and all(options[name] == template.options[name] for name in _OPTIONS_THAT_NARROW)
        ):
            checkpoints = list(last.run.checkpoints.filter(action=last.producer.key).values_list("data", flat=True))
            if checkpoints and not checkpoints[-1].get("ended"):
                found.append(Reading(last, since, checkpoints))
    return found


def _previous_tries(run: Run) -> set[UUID]:
    if not run.series:
        return set()
    earlier = Run.objects.filter(
        target=run.target, series=run.series, created_at__lt=run.created_at, retry_of=None, started_at__isnull=False
    )
    # Nearly always it was complete, and asking for that alone takes half as long as asking for the whole run.
    previous = earlier.order_by("-created_at")
    if previous.values_list("evidence_status", flat=True).first() in (None, EvidenceStatus.COMPLETE):
        return set()
    return all_tries(whole) if (whole := previous.first()) else set()


def _ran_out(execution: Execution) -> bool:
    """Whether it lacked only allowance or time. Reading on at a page that always fails would hide the pages before."""
    return execution.stop_reason in {*THROTTLED, "runtime-limit", "interrupted"} and not execution.error_type


def outcomes(run_ids: Iterable[UUID]) -> dict[UUID, dict[tuple[str, str], Outcome]]:
    """Each run's executions by kind and name, with the best outcome that it or one of its follow-ups reached."""
    found: dict[UUID, dict[tuple[str, str], Outcome]] = {}
    # For each follow-up that may exist, the run whose source it asks again.
    following: dict[UUID, UUID] = {}
    for run_id, kind, name, outcome in _executions(run_ids):
        found.setdefault(run_id, {})[kind, name] = outcome
        if kind == Execution.Kind.SOURCE and not outcome.is_done:
            following[follow_up_id(run_id, name)] = run_id
    while following:
        rows = [(following[row[0]], *row) for row in _executions(following) if row[1] == Execution.Kind.SOURCE]
        following = {}
        for first, run_id, kind, name, outcome in rows:
            if outcome.is_done or outcome.status == Execution.Status.PARTIAL:
                found[first][kind, name] = outcome
            if not outcome.is_done:
                following[follow_up_id(run_id, name)] = first
    return found


def done_before(run_ids: Iterable[UUID]) -> dict[UUID, set[tuple[str, str]]]:
    """For each retry among these runs, the sources and actions that the runs before it finished."""
    rows = Run.objects.filter(id__in=run_ids).values_list("id", "retry_of")
    if not (parents := {run_id: parent for run_id, parent in rows if parent}):
        return {}
    own, earlier = outcomes(parents.values()), done_before(parents.values())
    return {
        run_id: {key for key, outcome in own.get(parent, {}).items() if outcome.is_done} | earlier.get(parent, set())
        for run_id, parent in parents.items()
    }


def _executions(run_ids: Iterable[UUID]) -> list[tuple[UUID, str, str, Outcome]]:
    rows = Execution.objects.order_by().values_list("run", "kind", "name", "status", "stop_reason")
    return [(*row[:3], Outcome(*row[3:])) for ids in chunks(run_ids) for row in rows.filter(run__in=ids)]


def evidence_statuses(run_ids: Iterable[UUID]) -> dict[UUID, EvidenceStatus | None]:
    """What each run that has started learned together with its follow-ups."""
    return {run_id: EvidenceStatus.of_outcomes(each.values()) for run_id, each in outcomes(run_ids).items()}


def is_made_good(run: Run) -> bool:
    """Whether follow-ups have answered all that it left incomplete."""
    is_incomplete = run.evidence_status in (EvidenceStatus.PARTIAL, EvidenceStatus.FAILED)
    return is_incomplete and evidence_statuses([run.id]).get(run.id) == EvidenceStatus.COMPLETE
