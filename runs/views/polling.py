"""How soon a page asks again, in seconds."""

from collections.abc import Iterable

from runs.models import Run

BUSY = 2
# A run that is held for an allowance may wait for days.
HELD = 30
# With nothing going on, a colleague may still pause, edit or start something.
IDLE = 15


def for_runs(runs: Iterable[Run]) -> int | None:
    changing = (run for run in runs if run.awaits_inventory or not run.is_finished)
    return min((HELD if run.held_for else BUSY for run in changing), default=None)
