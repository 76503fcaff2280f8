"""Takes in a run a slice at a time where it, or its target, is large. That bounds memory and the write lock.

What an asset needs to know of the others is surveyed first. After that a slice needs only the producers and the
target's own state from before the run, and those change last. Each slice's transaction records how far the work has
got, so after a crash none is done twice. Problems are stored with the last step, so they all appear at once.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from harvestview.lib.bulk import chunks
from runs.engine.actions import evidence_types
from runs.inventory import repeats, survey
from runs.inventory.evidence import FinishedRun, finished_runs, observe
from runs.inventory.history import History
from runs.inventory.models import Asset
from runs.inventory.rule import advance
from runs.inventory.state import DNS_RESOLVE, WEB, Inventory, Observation
from runs.inventory.store import Store
from runs.models import Finding, Run

SIZE = 10_000
_NOTHING = Q(id__in=[])


class _Place(NamedTuple):
    """The work moves from the last asset to the first, the order in which changes are stored.

    All later types are done, and so is this one from `value` on, or wholly if that is empty.
    """

    type: str | None = None
    value: str = ""


class _Progress(NamedTuple):
    """A `Target.progress`."""

    run: str
    states_before: dict[str, int]
    surveyed: Sequence[Any]
    place: Sequence[Any] = _Place()
    kinds: dict[str, int] = {}
    # The earliest `repeats.quiet_until` of the slices so far.
    quiet_until: int = sys.maxsize


def begin(store: Store, run: FinishedRun) -> None:
    progress = _Progress(str(run.id), _states(store), survey.take(_parts(run)))
    with transaction.atomic(using="runs"):
        store.claim(progress=progress._asdict())


def pass_over(store: Store, run: FinishedRun, repeat: repeats.Repeat) -> None:
    """Takes in a run that changes no asset, of whatever size. Only the last step is left to do."""
    _conclude(store, run, _Progress(str(run.id), _states(store), repeat.surveyed), repeat)


def _parts(run: FinishedRun) -> Iterator[tuple[Inventory, Observation]]:
    place = _Place()
    while not run.is_imported_evidence and (step := _next_slice(run, place)):
        only, place = step
        known = Store(run.target).read(only).inventory
        if not known.producers:
            return  # There is nothing yet to hold the run against.
        yield known, observe(run, only)


def go_on(store: Store) -> int:
    """Does the next slice of the run that has been begun. Gives 1 if that was the last, and otherwise 0."""
    progress = _Progress(**store.progress)
    (run,) = finished_runs(Run.objects.filter(id=UUID(progress.run)))
    if not (step := _next_slice(run, _Place(*progress.place))):
        _conclude(store, run, progress)
        return 1
    only, place = step
    observation = observe(run, only)
    history = _read_named(store, observation, place) if observation.imported else store.read(only)
    known, announcements = advance(history.inventory, observation, survey.Survey(*progress.surveyed))
    until = progress.quiet_until and repeats.quiet_until(history.inventory, known, store.latest_at, run)
    progress = progress._replace(quiet_until=min(progress.quiet_until, until))
    history.inventory = history.inventory._replace(assets=known.assets)
    # The target's own change is left to the end, where its state is stored.
    announcements = [change for change in announcements if not change.is_of(run.target)]
    history.add_changes(run, announcements, history.position + 1)
    kinds = Counter(progress.kinds) + Counter(change.kind for change in announcements)
    with transaction.atomic(using="runs"):
        store.write(history, [run], progress=progress._replace(place=place, kinds=kinds)._asdict())
        store.append_history(history)
    return 0


def _read_named(store: Store, observation: Observation, place: _Place) -> History:
    """A file's values are respelled, which can move them out of their slice. It touches no other assets."""
    history = store.read(_NOTHING)
    for values in chunks({value for answer in observation.answers for _, value in answer.found}):
        history = store.read(Q(type=place.type, value__in=values))
    return history


def _next_slice(run: FinishedRun, place: _Place) -> tuple[Q, _Place] | None:
    findings = Finding.objects.filter(run=run.id).exclude(type__in=evidence_types())
    tables = (Asset.objects.filter(target=run.target), findings)
    if not (asset_type := place.type if place.value else _type_before(place.type, tables)):
        return None
    rest = Q(type=asset_type) & (Q(value__lt=place.value) if place.value else Q())
    values = (rows.filter(rest).order_by("-value").values_list("value", flat=True) for rows in tables)
    start = max((value for column in values for value in column[SIZE - 1 : SIZE]), default="")
    return rest & Q(value__gte=start), _Place(asset_type, start)


def _type_before(done: str | None, tables: tuple[QuerySet[Any], ...]) -> str:
    earlier = Q(type__lt=done) if done else Q()
    types = (rows.filter(earlier).order_by("-type").values_list("type", flat=True) for rows in tables)
    return max((name for column in types for name in column[:1]), default="")


def _conclude(store: Store, run: FinishedRun, progress: _Progress, repeat: repeats.Repeat | None = None) -> None:
    before, observation = store.read(_NOTHING), observe(run, _NOTHING)
    known, announcements = advance(before.inventory, observation, survey.Survey(*progress.surveyed))
    history = History(known, before.position + 1, memory=before.memory, problems=store.read_problems())
    checks_names = any(answer.name in (DNS_RESOLVE, WEB, "takeover") for answer in observation.answers)
    history.judge(observation, _hostnames(run) if checks_names else ())
    history.add_changes(run, announcements, history.position)
    kinds = Counter(progress.kinds) + Counter(change.kind for change in announcements)
    history.add_tally(run, kinds, Counter(progress.states_before), _states(store))
    until = min(progress.quiet_until, repeats.quiet_until(before.inventory, known, store.latest_at, run))
    repeat = repeat or repeats.expected(run, until, progress.surveyed)
    with transaction.atomic(using="runs"):
        store.write(history, [run], repeat=repeat)
        store.append_history(history)
        Run.objects.filter(id=run.id).update(inventory_position=history.position)


def _hostnames(run: FinishedRun) -> Iterator[Observation]:
    place = _Place()
    while step := _next_slice(run, place):
        only, place = step
        if place.type == "hostname":
            yield observe(run, only)


def _states(store: Store) -> Counter[str]:
    return Counter(dict(Asset.objects.filter(target=store.target).values_list("state").annotate(Count("id"))))
