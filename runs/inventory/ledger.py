"""One target's inventory in memory, taking in runs one after another."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from runs.inventory.evidence import FinishedRun, observe
from runs.inventory.knowledge import Announcement, Kind, Knowledge, State
from runs.inventory.rule import advance
from runs.models import Run

QUARTER_HOUR = 15 * 60

_RUN_COLUMNS = ("run_id", "at", "batch", "series")
CHANGE_COLUMNS = (*_RUN_COLUMNS, *Announcement._fields)
TALLY_COLUMNS = (*_RUN_COLUMNS, "quarter_hour", *map(str, Kind), *(f"assets_{state}" for state in State))

Row = tuple[Any, ...]


@dataclass
class Ledger:
    knowledge: Knowledge = field(default_factory=lambda: Knowledge({}, {}))
    # The `Run.inventory_position` of the last run taken in.
    position: int = 0
    changes: list[Row] = field(default_factory=list)
    tallies: list[Row] = field(default_factory=list)

    def take_in(self, run: FinishedRun) -> None:
        states_before = self._states()
        self.knowledge, announcements = advance(self.knowledge, observe(run))
        self.position = run.inventory_position or self.position + 1
        # Backwards, so that the feed, which is newest first, lists a run's changes by type and value.
        self.changes += [(*_labels(run), str(change.kind), *change[1:]) for change in reversed(announcements)]
        states = self._states()
        # A large import is taken in by slices, which cannot tell what the counts were before it.
        if announcements or states != states_before or run.origin == Run.Origin.IMPORTED:
            self.add_tally(run, Counter(change.kind for change in announcements), states)

    def add_tally(self, run: FinishedRun, kinds: Counter[str], states: Counter[str]) -> None:
        quarter_hour = int(run.completed_at.timestamp()) // QUARTER_HOUR
        self.tallies.append((*_labels(run), quarter_hour, *(kinds[kind] for kind in Kind), *(states[s] for s in State)))

    def _states(self) -> Counter[str]:
        return Counter(asset.state for asset in self.knowledge.assets.values())


def _labels(run: FinishedRun) -> Row:
    return run.id, run.completed_at, run.batch, run.series
