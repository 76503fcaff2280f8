"""Runs that wait in the queue, without a slot, until their pause is over and a source's allowance has room."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from pydantic import ValidationError

from runs import authorization, events
from runs.allowances import clock, providers
from runs.allowances.models import Hold
from runs.allowances.pacing import Pacing
from runs.allowances.permits import LONGEST_WAIT
from runs.engine import sources
from runs.events import Event
from runs.models import Run, RunTemplate, Status
from runs.models.run import FINISHED, follow_up_id
from runs.queue.patience import Unanswered, place_after
from runs.queue.submission import Batch, PlannedRun, submit, template_for
from runs.request import RunOptions
from runs.source_settings import engine_config

_OPTIONS_KEPT = ("limit", "start", "no_hosts", "proxies", "dns_resolvers", "deadline_seconds")
# Others may use the allowance while released runs wait for a slot, so few are let go ahead of time.
_MOST_RELEASED = 100


def hold(unanswered: Unanswered) -> PlannedRun | None:
    """Queues a held run that asks the one source again, unless that is no use. Repeating gives the same run."""
    earlier, source = Run.objects.get(id=unanswered.run_id), unanswered.source
    if not ((place := place_after(earlier, source)) and (template := _template(earlier, source))):
        return None
    planned = PlannedRun(follow_up_id(earlier.id, source), earlier.target, template, earlier.grant_id, earlier.id)
    with transaction.atomic(using="runs"):
        if not Run.objects.filter(id=planned.id).exists():
            submit(Batch([planned], "low", earlier.series, earlier.batch), held_for=source)
            held = Hold.objects.create(
                run_id=planned.id,
                source=source,
                target=earlier.target,
                unanswered_since=place.unanswered_since,
                paused_until=place.pause and clock.now() + place.pause,
            )
            events.record(held.run, [Event("run.held", {"source": source})])
    return planned


def _template(run: Run, source: str) -> str | None:
    """Asks the one source as `run` would, and resolves names if that does and is still authorized to."""
    stored = RunTemplate.cached(run.template_id).options
    options: dict[str, Any] = {name: stored[name] for name in _OPTIONS_KEPT}
    options["dns_resolve"] = stored["dns_resolve"] and not (
        stored["no_hosts"] or authorization.refusal(authorization.latest(run.grant), "P1")
    )
    try:
        return template_for(RunOptions(sources=[source], priority="low", **options))
    except ValidationError:  # The source is not installed.
        return None


def unstarted(*series: str) -> QuerySet[Hold]:
    """The holds of these series whose runs are still queued, released or not."""
    return Hold.objects.filter(run__series__in=series, run__status=Status.QUEUED)


def release() -> None:
    """Lets as many held runs start as each allowance has room for. Any number of machines may call it at once."""
    config = cache(engine_config)
    for name in _sources_awaited():
        source = sources.find(name)
        rate, cost = (source.rate(config()), source.requests_per_answer) if source else (None, 1)
        pacing = providers.read(name, rate)
        if _room(pacing, cost) and Hold.objects.filter(source=name, paused_until__lte=pacing.now).exists():
            with providers.locked(name, rate) as pacing:
                _release(name, _room(pacing, cost), pacing.now)


def _sources_awaited() -> Iterator[str]:
    """One step through the index for each, where DISTINCT would read every hold."""
    names = Hold.objects.order_by("source").values_list("source", flat=True)
    name = names.first()
    while name:
        yield name
        name = names.filter(source__gt=name).first()


def _room(pacing: Pacing, cost: int) -> int:
    """How many answers of `cost` requests each may be under way now."""
    if pacing.next_turn(cost).at > pacing.now:
        return 0
    if pacing.provider.throttles or pacing.provider.failures:
        return 1
    if not (window := pacing.window):
        return _MOST_RELEASED
    # An answer can take more requests than usual, and in a long period a run cannot wait for them.
    answers = [window.left_of(rate) // cost // (2 if rate.seconds > LONGEST_WAIT else 1) for rate in window.rates]
    return max(1, min(*answers, _MOST_RELEASED))


def _release(source: str, room: int, now: float) -> None:
    holds = Hold.objects.filter(source=source)
    released = dict(holds.filter(released=True).values_list("run", "run__status"))
    ended = [run_id for run_id, status in released.items() if status in FINISHED]
    Hold.objects.filter(run__in=ended).delete()
    holds.filter(paused_until__gt=0, paused_until__lte=now).update(paused_until=0)

    line = holds.filter(paused_until=0, released=False).order_by("unanswered_since", "target")
    first = line.values_list("run", flat=True)[: max(0, room - len(released) + len(ended))]
    if Run.objects.filter(id__in=list(first.all())).exclude(status=Status.QUEUED).exists():
        # They tend to be cancelled by the batch, so only this is worth reading the whole line for.
        holds.filter(run__status__in=FINISHED).delete()
    ids = list(first)
    runs = Run.objects.select_for_update(skip_locked=True).filter(status=Status.QUEUED).in_bulk(ids)
    # The queue goes by turn, so the line keeps its order there.
    for turn, run in enumerate(runs[run_id] for run_id in ids if run_id in runs):
        # An authorization that ended during the wait costs the DNS check, and not the answer.
        template = (run.grant_id and _template(run, source)) or run.template_id
        events.record(run, [Event("run.released", {"source": source})], held_for="", turn=turn, template_id=template)
    Hold.objects.filter(run__in=runs).update(released=True)
