"""Takes finished runs into the inventory, each exactly once.

A run is given its `inventory_position` in the transaction that takes it in. That marks it as done, and records
the order in which a rebuild must replay it.
"""

import zlib
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from harvestview.lib import locks
from harvestview.lib.bulk import chunks
from harvestview.lib.steps import run_steps
from runs import signals
from runs.inventory import slices
from runs.inventory.evidence import finished_runs
from runs.inventory.store import Store, until_not_overtaken
from runs.models import Run
from runs.models.run import AWAITS_INVENTORY

_RUNS_A_TRANSACTION = 50


def waiting_runs() -> QuerySet[Run]:
    """Finished runs whose changes are not known yet. An index holds just these, so asking is cheap."""
    return Run.objects.filter(AWAITS_INVENTORY)


def batch_is_projected(batch: str) -> bool:
    """Whether the changes of every run of the batch that has finished are stored."""
    return not waiting_runs().filter(batch=batch).exists()


def not_yet_projected(run_ids: Iterable[UUID]) -> set[UUID]:
    """Those of these finished runs whose changes are still to be stored."""
    return {
        run_id for ids in chunks(run_ids) for run_id in waiting_runs().filter(id__in=ids).values_list("id", flat=True)
    }


@receiver(signals.run_finished)
def _follow(transitions: Sequence[signals.Transition], **_: Any) -> None:
    for target in dict.fromkeys(transition.target for transition in transitions if transition.evidence_status):
        with locks.shared(_lock_for(target)):
            project(target)


def _lock_for(target: str) -> str:
    """Only saves work: it keeps `catch_up` from starting on a large run that this machine is already taking in."""
    return f"inventory-{zlib.crc32(target.encode()) % 16}"


def project(target: str) -> int:
    """Takes in the target's waiting runs, oldest first, and counts them."""
    total, more = 0, True
    while more:
        count, more = until_not_overtaken(partial(_project_some, target))
        total += count
    return total


def _project_some(target: str) -> tuple[int, bool]:
    """Gives how many runs it took in, and whether more may be waiting."""
    store = Store(target)
    if store.progress:
        return slices.go_on(store), True
    waiting = finished_runs(waiting_runs().filter(target=target).order_by("completed_at", "id")[:_RUNS_A_TRANSACTION])
    if not waiting:
        return 0, False
    runs = list(takewhile(lambda run: run.result_count <= slices.SIZE, waiting))
    history, positions = store.read(most=slices.SIZE + 1), {}
    if not runs or len(history.inventory.assets) > slices.SIZE:
        slices.begin(store, waiting[0])
        return 0, True
    history.problems = store.read_problems()
    for run in runs:
        history.take_in(run)
        positions[run.id] = history.position
    with transaction.atomic(using="runs"):
        store.write(history)
        store.append_history(history)
        for run_id, position in positions.items():
            Run.objects.filter(id=run_id).update(inventory_position=position)
    return len(runs), len(runs) < len(waiting) or len(runs) == _RUNS_A_TRANSACTION


def catch_up() -> None:
    """Takes in the runs whose signal a crash swallowed."""
    targets = list(waiting_runs().order_by("target").values_list("target", flat=True).distinct())
    run_steps((f"projecting the runs of {target}", partial(_project_if_free, target)) for target in targets)


def _project_if_free(target: str) -> None:
    with locks.exclusive(_lock_for(target)) as is_free:
        if is_free:
            project(target)
