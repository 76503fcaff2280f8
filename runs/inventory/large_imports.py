"""Takes in a large imported run a slice at a time, so that it needs neither much memory nor a long write lock.

An imported finding bears on its own asset alone, and taking it in twice changes nothing. So the slices need not
share a transaction, and after a crash they are simply done again.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from django.db import transaction
from django.db.models import Count, Q

from runs.inventory.evidence import FinishedRun, observe
from runs.inventory.models import Asset
from runs.inventory.rule import advance
from runs.inventory.store import Store, until_not_overtaken
from runs.models import Finding, Run

SLICE = 10_000


def is_large(run: FinishedRun) -> bool:
    return run.origin == Run.Origin.IMPORTED and run.result_count > SLICE


def take_in(target: str, run: FinishedRun) -> int:
    """Gives 1, or 0 if someone else got to the end first."""
    for only in _slices(run):
        until_not_overtaken(partial(_take_in_slice, target, run, only))
    return until_not_overtaken(partial(_conclude, target, run))


def _slices(run: FinishedRun) -> Iterator[Q]:
    findings = Finding.objects.filter(run=run.id)
    for finding_type in findings.order_by("type").values_list("type", flat=True).distinct():
        rest = Q(type=finding_type)
        while ends := list(findings.filter(rest).values_list("value", flat=True)[SLICE - 1 : SLICE]):
            yield rest & Q(value__lte=ends[0])
            rest = Q(type=finding_type, value__gt=ends[0])
        yield rest


def _take_in_slice(target: str, run: FinishedRun, only: Q) -> None:
    store = Store(target)
    ledger = store.read(only)
    ledger.knowledge, _ = advance(ledger.knowledge, observe(run, only))
    with transaction.atomic(using="runs"):
        store.write(ledger)


def _conclude(target: str, run: FinishedRun) -> int:
    store = Store(target)
    ledger = store.read(Q(id__in=[]))
    ledger.position += 1
    states = Asset.objects.filter(target=target).values_list("state").annotate(Count("id"))
    ledger.add_tally(run, Counter(), Counter(dict(states)))
    with transaction.atomic(using="runs"):
        store.claim(position=ledger.position)
        if taken := Run.objects.filter(id=run.id, inventory_position=None).update(inventory_position=ledger.position):
            store.append_history(ledger)
        else:
            transaction.set_rollback(True, using="runs")
    return taken
