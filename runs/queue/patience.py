"""Which sources are worth a follow-up, how long it waits, and where it stands in the line."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Q
from django.utils import timezone

from harvestview.lib.bulk import chunks
from runs.engine.stop import THROTTLED
from runs.models import Checkpoint, Execution, Run, Status
from runs.queue.tries import ancestors

_NEVER = datetime.fromtimestamp(0, UTC)
# The provider was not asked.
_REFUSALS = frozenset({"allowance", "provider-failing"})
_TOLD_TO_WAIT = Q(stop_reason__in=THROTTLED | _REFUSALS, retry_at__isnull=False)
_PASSING_FAULT = Q(stop_reason__in={*THROTTLED, "transport-error", "runtime-limit"}) | Q(
    stop_reason__startswith="http-5"
)
# In seconds, after each passing fault since the answer last got further. One more fault ends the follow-ups.
_PAUSES = (300, 1200, 3600, 4 * 3600, 12 * 3600)
_MOST_BEGINNINGS = 3


class Unanswered(NamedTuple):
    run_id: UUID
    source: str


class Place(NamedTuple):
    """A follow-up waits `pause` seconds, and then those that have been unanswered for longest go first."""

    pause: int
    unanswered_since: datetime


def unanswered(run_ids: Iterable[UUID]) -> list[Unanswered]:
    """The sources of these runs that were told when to ask again, or met a fault that may pass."""
    # A run that passed its deadline has the stop reason of a timeout, and is not repeated.
    wanted = _TOLD_TO_WAIT | (_PASSING_FAULT & Q(run__status=Status.COMPLETED))
    executions = Execution.objects.filter(wanted, kind=Execution.Kind.SOURCE).values_list("run", "name")
    return [Unanswered(*row) for ids in chunks(run_ids) for row in executions.filter(run__in=ids)]


def place_after(run: Run, source: str) -> Place | None:
    """For the follow-up of this run, unless asking again is no use."""
    chain = [run]
    for earlier in ancestors(run):
        if chain[-1].is_follow_up:
            chain.append(earlier)
    executions = Execution.objects.filter(run__in=chain, kind=Execution.Kind.SOURCE, name=source)
    stored = Checkpoint.objects.filter(run__in=chain, action=source).order_by().values_list("run")
    pages = dict(stored.annotate(Count("id")))

    faults = beginnings = pages_before = 0
    for execution in executions.order_by("run__created_at"):
        # A try that reads on has the checkpoints of the one before it too.
        got_further = bool(execution.read_since) and pages.get(execution.run_id, 0) > pages_before
        pages_before = pages.get(execution.run_id, 0)
        has_begun = not execution.read_since and execution.result_count > 0
        is_fault = not (execution.retry_at and execution.stop_reason in THROTTLED | _REFUSALS)
        faults = (0 if got_further else faults) + is_fault
        beginnings += has_begun and not is_fault
    # An answer that keeps starting from its first page, and is cut short each time, does not fit the allowance.
    if faults > len(_PAUSES) or beginnings >= _MOST_BEGINNINGS:
        return None
    was_asked = has_begun or execution.stop_reason not in _REFUSALS
    # To the back, or a target that the provider always throttles would block the line.
    goes_back = run.retry_of and was_asked and not got_further
    since = timezone.now() if goes_back else _last_answered_at(run.target, source)
    return Place(_PAUSES[faults - 1] if is_fault else 0, since)


def _last_answered_at(target: str, source: str) -> datetime:
    answers = Execution.objects.filter(
        kind=Execution.Kind.SOURCE,
        name=source,
        run__target=target,
        run__origin=Run.Origin.LOCAL,
        status__in=(Execution.Status.COMPLETED, Execution.Status.PARTIAL),
    ).exclude(_TOLD_TO_WAIT | _PASSING_FAULT)
    return answers.order_by("-run__created_at").values_list("started_at", flat=True).first() or _NEVER
