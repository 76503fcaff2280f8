"""Works out a target's inventory afresh, from its checkpoint and the runs after it. No signal is sent."""

import math
import time
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from runs.inventory import checkpoints
from runs.inventory.evidence import finished_runs
from runs.inventory.history import CHANGE_COLUMNS, TALLY_COLUMNS, History
from runs.inventory.models import Asset, Change, Problem, ProblemEvent, Tally, Target, TargetCheckpoint
from runs.inventory.problems import Event
from runs.inventory.projection import project, set_aside_runs, waiting_runs
from runs.inventory.store import Overtaken, Store, until_not_overtaken
from runs.models import Run


def known_targets() -> list[str]:
    """Every target that has an inventory, or should have."""
    runs = (Run.objects.filter(inventory_position__isnull=False), waiting_runs(), set_aside_runs())
    tables = (*runs, *(model.objects.all() for model in (Asset, Change, Problem, TargetCheckpoint)))
    targets = {target for rows in tables for target in rows.values_list("target", flat=True).distinct()}
    return sorted(targets.union(Target.objects.values_list("name", flat=True)))


def rebuild(target: str) -> None:
    """Leaves alone the rows that are right, and is safe while runs go on."""
    until_not_overtaken(partial(_rebuild, target))
    project(target)


def _rebuild(target: str) -> None:
    store = Store(target)
    store.read()
    store.read_problems()
    history = checkpoints.load(target)
    for run in finished_runs(_runs_after(target, history)):
        history.take_in(run)
    tables = [model.objects.filter(target=target).order_by("id") for model in (Change, Tally, ProblemEvent)]
    columns = (CHANGE_COLUMNS, TALLY_COLUMNS, Event._fields)
    stored = [list(rows.values_list(*names)) for rows, names in zip(tables, columns, strict=True)]
    with transaction.atomic(using="runs"):
        store.write(history, afresh=True)
        if stored != [history.changes, history.tallies, history.events]:
            for rows in tables:
                rows.delete()
            store.append_history(history)


def write_checkpoint(target: str, position: int, seconds: float = math.inf) -> int:
    """Goes towards `position` for about so long, and by one run at least.

    Gives the position up to which a rebuild now needs none of the target's runs.
    """
    return until_not_overtaken(partial(_write_checkpoint, target, position, seconds))


def _write_checkpoint(target: str, position: int, seconds: float) -> int:
    history = checkpoints.load(target)
    if history.position >= position:
        return position
    began_at, stop_at = history.position, time.monotonic() + seconds
    for run in finished_runs(_runs_after(target, history).filter(inventory_position__lte=position)):
        if time.monotonic() > stop_at and began_at < history.position != run.inventory_position:
            position = history.position
            break
        history.take_in(run)
    checkpoint = checkpoints.pack(target, history)
    with transaction.atomic(using="runs"):
        # This also makes a rebuild start again, if it began from the checkpoint before.
        Store(target).claim()
        # Newer runs that came in meanwhile spoil nothing. Another pruning does, by removing runs as they are read.
        stored = TargetCheckpoint.objects.filter(target=target).values_list("position", flat=True).first()
        if (stored or 0) != began_at:
            raise Overtaken
        checkpoint.save()
    return position


def _runs_after(target: str, history: History) -> QuerySet[Run]:
    runs = Run.objects.filter(target=target, inventory_position__gt=history.position)
    return runs.order_by("inventory_position", "completed_at", "id")
