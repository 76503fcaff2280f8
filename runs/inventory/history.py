"""One target's inventory in memory, taking in runs one after another."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from runs.inventory import survey
from runs.inventory.evidence import FinishedRun, observe
from runs.inventory.problems import Event, Judge, KnownProblem, Memory, ProblemKey
from runs.inventory.rule import advance
from runs.inventory.state import DEFAULT_KINDS, Announcement, Inventory, Observation, State

QUARTER_HOUR = 15 * 60

_RUN_COLUMNS = ("run_id", "at", "batch", "series")
CHANGE_COLUMNS = (*_RUN_COLUMNS, *Announcement._fields, "position")
TALLY_COLUMNS = (*_RUN_COLUMNS, "quarter_hour", *map(str, DEFAULT_KINDS), *(f"assets_{state}" for state in State))

Row = tuple[Any, ...]


@dataclass
class History:
    inventory: Inventory = field(default_factory=lambda: Inventory({}, {}))
    # The `Run.inventory_position` of the last run taken in.
    position: int = 0
    changes: list[Row] = field(default_factory=list)
    tallies: list[Row] = field(default_factory=list)
    memory: Memory = field(default_factory=Memory)
    problems: Mapping[ProblemKey, KnownProblem] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)

    def take_in(self, run: FinishedRun) -> survey.Survey:
        states_before, observation = self._states(), observe(run)
        surveyed = survey.take([(self.inventory, observation)])
        self.inventory, announcements = advance(self.inventory, observation, surveyed)
        self.position = run.inventory_position or self.position + 1
        self.add_changes(run, announcements, self.position)
        self.add_tally(run, Counter(change.kind for change in announcements), states_before, self._states())
        self.judge(observation, [observation])
        return surveyed

    def judge(self, run: Observation, parts: Iterable[Observation]) -> None:
        """Takes in the problems of the run at `position`. `parts` hold its hostnames."""
        judge = Judge(self.problems, self.memory, run, self.position)
        judge.take_in(parts)
        self.problems, self.memory = judge.problems, judge.memory
        self.events += judge.events

    def add_changes(self, run: FinishedRun, announcements: Sequence[Announcement], position: int) -> None:
        # Backwards, so that the feed, which is newest first, lists a run's changes by type and value.
        self.changes += [(*_labels(run), str(kind), *rest, position) for kind, *rest in reversed(announcements)]

    def add_tally(self, run: FinishedRun, kinds: Counter[str], before: Counter[str], after: Counter[str]) -> None:
        """Takes its changes by kind and the assets by state. A run that made no difference leaves none."""
        if any(kinds[kind] for kind in DEFAULT_KINDS) or before != after:
            counts = (*(kinds[kind] for kind in DEFAULT_KINDS), *(after[state] for state in State))
            self.tallies.append((*_labels(run), int(run.completed_at.timestamp()) // QUARTER_HOUR, *counts))

    def _states(self) -> Counter[str]:
        return Counter(asset.state for asset in self.inventory.assets.values())


def _labels(run: FinishedRun) -> Row:
    return run.id, run.completed_at, run.batch, run.series
