"""Works out a target's inventory afresh, from its checkpoint and the runs after it. No signal is sent."""

from functools import partial

from django.db import transaction

from runs.inventory import checkpoints
from runs.inventory.evidence import finished_runs
from runs.inventory.history import CHANGE_COLUMNS, TALLY_COLUMNS, History
from runs.inventory.models import Asset, Change, Problem, ProblemEvent, Tally, Target, TargetCheckpoint
from runs.inventory.problems import Event
from runs.inventory.projection import project, set_aside_runs, waiting_runs
from runs.inventory.store import Store, until_not_overtaken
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
    _replay(target, history)
    tables = [model.objects.filter(target=target).order_by("id") for model in (Change, Tally, ProblemEvent)]
    columns = (CHANGE_COLUMNS, TALLY_COLUMNS, Event._fields)
    stored = [list(rows.values_list(*names)) for rows, names in zip(tables, columns, strict=True)]
    with transaction.atomic(using="runs"):
        store.write(history, afresh=True)
        if stored != [history.changes, history.tallies, history.events]:
            for rows in tables:
                rows.delete()
            store.append_history(history)


def write_checkpoint(target: str, position: int) -> None:
    """Afterwards a rebuild needs none of the target's runs up to `position`."""
    until_not_overtaken(partial(_write_checkpoint, target, position))


def _write_checkpoint(target: str, position: int) -> None:
    store = Store(target)
    history = checkpoints.load(target)
    if history.position >= position:
        return
    _replay(target, history, through=position)
    checkpoint = checkpoints.pack(target, history)
    with transaction.atomic(using="runs"):
        # This also makes a rebuild start again, if it began from the checkpoint before.
        store.claim()
        checkpoint.save()


def _replay(target: str, history: History, through: int | None = None) -> None:
    runs = Run.objects.filter(target=target, inventory_position__gt=history.position)
    if through:
        runs = runs.filter(inventory_position__lte=through)
    for run in finished_runs(runs.order_by("inventory_position", "completed_at", "id")):
        history.take_in(run)
