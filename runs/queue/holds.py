"""Runs that wait in the queue, without a slot, until a source's allowance has room for them."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID, uuid5

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import ValidationError

from harvestview.lib.bulk import chunks
from runs import events
from runs.allowances import providers
from runs.allowances.models import Hold
from runs.allowances.pacing import Pacing
from runs.allowances.permits import LONGEST_WAIT
from runs.engine import sources
from runs.engine.stop import THROTTLED
from runs.events import Event
from runs.models import Execution, Run, Status
from runs.models.run import FINISHED
from runs.queue.submission import Batch, PlannedRun, submit, template_for
from runs.request import RunOptions

_NEVER = datetime.fromtimestamp(0, UTC)
_REFUSALS = frozenset({"allowance", "provider-failing"})
_OPTIONS_KEPT = ("limit", "start", "no_hosts", "proxies", "dns_resolvers", "deadline_seconds")
# Others may use the allowance while released runs wait for a slot, so few are let go ahead of time.
_MOST_RELEASED = 100
_MOST_CUT_SHORT = 3


class TurnedAway(NamedTuple):
    run_id: UUID
    source: str
    stop_reason: str


def turned_away(run_ids: Iterable[UUID]) -> list[TurnedAway]:
    """The sources of these runs that were throttled or refused a permit, and know when to be asked again."""
    executions = Execution.objects.filter(
        kind=Execution.Kind.SOURCE, stop_reason__in=THROTTLED | _REFUSALS, retry_at__isnull=False
    ).values_list("run", "name", "stop_reason")
    return [TurnedAway(*row) for ids in chunks(run_ids) for row in executions.filter(run__in=ids)]


def hold(refused: TurnedAway) -> PlannedRun | None:
    """Queues a held run that asks the one source again, unless that is no use. Repeating gives the same run."""
    earlier, source = Run.objects.select_related("template").get(id=refused.run_id), refused.source
    if _outgrows_allowance(earlier, source):
        return None
    kept = {name: value for name in _OPTIONS_KEPT if (value := earlier.template.options[name]) is not None}
    try:
        options = RunOptions(sources=[source], priority="low", **kept)
    except ValidationError:  # The source is no longer installed.
        return None
    planned = PlannedRun(uuid5(earlier.id, source), earlier.target, template_for(options), earlier.grant_id, earlier.id)
    unanswered_since = _unanswered_since(earlier, source)
    with transaction.atomic(using="runs"):
        if not Run.objects.filter(id=planned.id).exists():
            submit(Batch([planned], "low", earlier.series, earlier.batch), held_for=source)
            place = Hold.objects.create(run_id=planned.id, source=source, unanswered_since=unanswered_since)
            events.record(place.run, [Event("run.held", {"source": source})])
    return planned


def _outgrows_allowance(run: Run, source: str) -> bool:
    """An answer that takes more requests than the allowance holds would be cut short for ever."""
    run_id = run.id
    for count in range(1, _MOST_CUT_SHORT + 1):
        cut_short = Run.objects.filter(id=run_id, executions__name=source, executions__status=Execution.Status.PARTIAL)
        if (earlier := cut_short.first()) is None:
            return False
        if earlier.retry_of is None:
            return count == _MOST_CUT_SHORT
        run_id = earlier.retry_of
    return True


def _unanswered_since(earlier: Run, source: str) -> datetime:
    executions = Execution.objects.filter(kind=Execution.Kind.SOURCE, name=source)
    had_its_turn = executions.filter(run=earlier).exclude(stop_reason__in=_REFUSALS, result_count=0)
    if earlier.retry_of and had_its_turn.exists():
        # To the back, or a target that the provider always throttles would block the line.
        return timezone.now()
    answers = executions.filter(
        run__target=earlier.target,
        run__origin=Run.Origin.LOCAL,
        status__in=(Execution.Status.COMPLETED, Execution.Status.PARTIAL),
    ).exclude(stop_reason__in=THROTTLED)
    return answers.order_by("-run__created_at").values_list("started_at", flat=True).first() or _NEVER


def unstarted(*series: str) -> QuerySet[Hold]:
    """The holds of these series whose runs are still queued, released or not."""
    return Hold.objects.filter(run__series__in=series, run__status=Status.QUEUED)


def release() -> None:
    """Lets as many held runs start as each allowance has room for. Any number of machines may call it at once."""
    for name in Hold.objects.values_list("source", flat=True).distinct():
        source = sources.find(name)
        rate, cost = (source.rate(settings.ENGINE), source.requests_per_answer) if source else (None, 1)
        if _room(providers.read(name, rate), cost):
            with providers.locked(name, rate) as pacing:
                _release(name, _room(pacing, cost))


def _room(pacing: Pacing, cost: int) -> int:
    """How many answers of `cost` requests each may be under way now."""
    if pacing.next_turn(cost).at > pacing.now:
        return 0
    if pacing.provider.throttles or pacing.provider.failures:
        return 1
    if not (pacing.rate and (window := pacing.window)):
        return _MOST_RELEASED
    answers = window.left // cost
    if pacing.rate.seconds > LONGEST_WAIT:
        # An answer can take more requests than usual, and here a run cannot wait for them.
        answers //= 2
    return max(1, min(answers, _MOST_RELEASED))


def _release(source: str, room: int) -> None:
    holds = Hold.objects.filter(source=source)
    holds.filter(run__status__in=FINISHED).delete()
    room -= holds.filter(released=True).count()
    line = holds.filter(released=False).order_by("unanswered_since", "run__target")
    ids = list(line.values_list("run", flat=True)[: max(0, room)])
    runs = Run.objects.select_for_update(skip_locked=True).filter(status=Status.QUEUED).in_bulk(ids)
    # The queue goes by turn, so the line keeps its order there.
    for turn, run in enumerate(runs[run_id] for run_id in ids if run_id in runs):
        events.record(run, [Event("run.released", {"source": source})], held_for="", turn=turn)
    holds.filter(run__in=runs).update(released=True)
