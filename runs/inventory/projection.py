"""Takes finished runs into the inventory, each exactly once.

A run is given its `inventory_position` in the transaction that takes it in. That marks it as done, and records
the order in which a rebuild must replay it. One that cannot be taken in is set aside with the reason, so that it
holds up neither its target's later runs nor its occurrence's alerts.
"""

import logging
import random
import zlib
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any
from uuid import UUID

from django.db import Error, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver

from harvestview.lib import locks
from harvestview.lib.bulk import chunks
from harvestview.lib.steps import cause_of, run_steps
from runs import signals
from runs.inventory import repeats, slices
from runs.inventory.evidence import finished_runs
from runs.inventory.store import Store, until_not_overtaken
from runs.models import Run
from runs.models.run import AWAITS_INVENTORY, SET_ASIDE

logger = logging.getLogger(__name__)

_RUNS_A_TRANSACTION = 50


def waiting_runs() -> QuerySet[Run]:
    """Finished runs whose changes are not known yet. An index holds just these, so asking is cheap."""
    return Run.objects.filter(AWAITS_INVENTORY)


def set_aside_runs() -> QuerySet[Run]:
    """Those that are worth another try. Once a later run of the target is in, one would tell the past as news."""
    taken_in = Run.objects.filter(target=OuterRef("target"), inventory_position__isnull=False)
    # An import is created after its end.
    later = taken_in.filter(completed_at__gt=OuterRef("completed_at")).filter(completed_at__gt=OuterRef("created_at"))
    return Run.objects.filter(SET_ASIDE, ~Exists(later))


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
    """Takes in the target's waiting runs, oldest first, and counts them. Those that were set aside get a try first."""
    # There is hardly ever one, and the query for those that are worth a try takes far longer to build than this.
    has_set_aside = Run.objects.filter(SET_ASIDE, target=target).exists()
    return (_one_by_one(target, set_aside_runs()) if has_set_aside else 0) + _take_in(target, waiting_runs())


def _one_by_one(target: str, runs: QuerySet[Run]) -> int:
    total = 0
    for run in runs.filter(target=target).order_by("completed_at", "id"):
        itself = Run.objects.filter(id=run.id, inventory_position=None)
        try:
            total += _take_in(target, itself)
        except Exception as error:
            if (cause := cause_of(error)) != run.inventory_error:
                details = None if isinstance(error, Error) else error
                logger.error("%s was set aside. %s", run, cause, exc_info=details, extra={"run_id": run.id})
                itself.update(inventory_error=cause)
    return total


def _take_in(target: str, runs: QuerySet[Run]) -> int:
    total, more = 0, True
    while more:
        count, more = until_not_overtaken(partial(_project_some, target, runs))
        total += count
    return total


def _project_some(target: str, candidates: QuerySet[Run]) -> tuple[int, bool]:
    """Gives how many runs it took in, and whether more may be waiting."""
    store = Store(target)
    if store.progress:
        return slices.go_on(store), True
    waiting = finished_runs(candidates.filter(target=target).order_by("completed_at", "id")[:_RUNS_A_TRANSACTION])
    if not waiting:
        return 0, False
    if store.repeat and store.repeat.fits(waiting[0], store.latest_at):
        slices.pass_over(store, waiting[0], store.repeat)
        return 1, len(waiting) > 1
    runs = list(takewhile(lambda run: run.result_count <= slices.SIZE, waiting))
    history, positions = store.read(most=slices.SIZE + 1), {}
    if not runs or len(history.inventory.assets) > slices.SIZE:
        slices.begin(store, waiting[0])
        return 0, True
    history.problems = store.read_problems()
    for run in runs:
        before, surveyed = history.inventory, history.take_in(run)
        positions[run.id] = history.position
    until = repeats.quiet_until(before, history.inventory, store.latest_at, run) if len(runs) == 1 else 0
    repeat = repeats.expected(run, until, surveyed)
    with transaction.atomic(using="runs"):
        store.write(history, runs, repeat=repeat)
        store.append_history(history)
        for run_id, position in positions.items():
            Run.objects.filter(id=run_id).update(inventory_position=position)
    return len(runs), len(runs) < len(waiting) or len(runs) == _RUNS_A_TRANSACTION


def catch_up() -> None:
    """Takes in the runs whose signal failed, or was swallowed by a crash. Those that fail now are set aside."""
    _project_each(list(waiting_runs().order_by("target").values_list("target", flat=True).distinct()))


def try_again() -> None:
    """In no fixed order, since there may not be time for all that were set aside."""
    targets = list(set_aside_runs().values_list("target", flat=True).distinct())
    _project_each(random.sample(targets, len(targets)))


def _project_each(targets: Iterable[str]) -> None:
    run_steps((f"projecting the runs of {target}", partial(_project_if_free, target)) for target in targets)


def _project_if_free(target: str) -> None:
    with locks.exclusive(_lock_for(target)) as is_free:
        if is_free:
            try:
                project(target)
            except Exception:
                _one_by_one(target, waiting_runs())  # pins the failure on its own run
