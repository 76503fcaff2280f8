"""Takes in a run a slice at a time where it, or its target, is large. That bounds memory and the write lock.

What becomes of an asset depends on no other asset, so a slice needs only the producers from before the run. Those
change last. Each slice's transaction records how far the work has got, so after a crash none is done twice.
"""

from collections import Counter
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from runs.inventory.evidence import FinishedRun, finished_runs, observe
from runs.inventory.history import History
from runs.inventory.models import Asset, Change
from runs.inventory.rule import advance
from runs.inventory.store import Store
from runs.models import Finding, Run

SIZE = 10_000


class _Progress(NamedTuple):
    """A `Target.progress`. It moves from the last asset to the first, the order in which changes are stored."""

    run: str
    states_before: dict[str, int]
    # All later types are done, and so is this one from `value` on, or wholly if that is empty.
    type: str | None = None
    value: str = ""


def begin(store: Store, run: FinishedRun) -> None:
    with transaction.atomic(using="runs"):
        store.claim(progress=_Progress(str(run.id), _counts(_assets(store), "state"))._asdict())


def go_on(store: Store) -> int:
    """Does the next slice of the run that has been begun. Gives 1 if that was the last, and otherwise 0."""
    progress = _Progress(**store.progress)
    (run,) = finished_runs(Run.objects.filter(id=UUID(progress.run)))
    tables = (_assets(store), Finding.objects.filter(run=run.id))
    if not (asset_type := progress.type if progress.value else _type_before(progress.type, tables)):
        _conclude(store, run, progress)
        return 1
    rest = Q(type=asset_type) & (Q(value__lt=progress.value) if progress.value else Q())
    values = (rows.filter(rest).order_by("-value").values_list("value", flat=True) for rows in tables)
    start = max((value for column in values for value in column[SIZE - 1 : SIZE]), default="")
    only = rest & Q(value__gte=start)

    history = store.read(only)
    known, announcements = advance(history.inventory, observe(run, only))
    history.inventory = history.inventory._replace(assets=known.assets)
    history.add_changes(run, announcements, history.position + 1)
    with transaction.atomic(using="runs"):
        store.write(history, progress=progress._replace(type=asset_type, value=start)._asdict())
        store.append_history(history)
    return 0


def _type_before(done: str | None, tables: tuple[QuerySet[Any], ...]) -> str:
    earlier = Q(type__lt=done) if done else Q()
    types = (rows.filter(earlier).order_by("-type").values_list("type", flat=True) for rows in tables)
    return max((name for column in types for name in column[:1]), default="")


def _conclude(store: Store, run: FinishedRun, progress: _Progress) -> None:
    nothing = Q(id__in=[])
    before = store.read(nothing)
    history = History(advance(before.inventory, observe(run, nothing))[0], before.position + 1)
    kinds = _counts(Change.objects.filter(run_id=run.id), "kind")
    history.add_tally(run, kinds, Counter(progress.states_before), _counts(_assets(store), "state"))
    with transaction.atomic(using="runs"):
        store.write(history)
        store.append_history(history)
        Run.objects.filter(id=run.id).update(inventory_position=history.position)


def _assets(store: Store) -> QuerySet[Asset]:
    return Asset.objects.filter(target=store.target)


def _counts(rows: QuerySet[Any], column: str) -> Counter[str]:
    return Counter(dict(rows.values_list(column).annotate(Count("id"))))
