"""How an occurrence stands, and when a page that shows it should look again."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from runs.inventory.counts import ChangeCounts, of_batches
from runs.views import polling
from schedules.models import ACTIVE, Occurrence, Schedule, State
from schedules.reports import history

# In the order of the progress bar, which fills from the left.
RESULTS = ("complete", "partial", "failed", "cancelled", "cancelling", "running", "queued", "reserved")
_LATE = timedelta(minutes=1)


@dataclass(frozen=True)
class Progress:
    occurrence: Occurrence
    counts: history.Counts
    changes: ChangeCounts
    # Each took up what the one before it left incomplete.
    retries: Sequence["Progress"] = ()

    @property
    def target_count(self) -> int:
        return self.counts.states.total()

    @property
    def bar(self) -> dict[str, int]:
        return {result: self.counts.results[result] for result in RESULTS}

    @property
    def state(self) -> str:
        """All of it in one word."""
        results = +self.counts.results
        if not results:
            return self.occurrence.outcome
        if self.counts.active:
            return "queued" if results.keys() <= {State.RESERVED, State.QUEUED} else "running"
        if State.CANCELLED in results:
            return "cancelled"
        return next(iter(results)) if len(results) == 1 else "partial"

    @property
    def lateness(self) -> timedelta | None:
        if self.occurrence.outcome != Occurrence.Outcome.DISPATCHED or not self.occurrence.submitted_at:
            return None
        delay = self.occurrence.submitted_at - self.occurrence.scheduled_for
        return delay if delay >= _LATE else None

    @property
    def took(self) -> timedelta | None:
        began, ended = self.occurrence.submitted_at, self.occurrence.finished_at
        return ended - began if began and ended and self.counts.states else None

    @property
    def waiting_follow_ups(self) -> int:
        return sum(self.counts.follow_ups[state] for state in ACTIVE)

    @property
    def follow_ups(self) -> str:
        ended = [(self.counts.follow_ups[state], state) for state in State.values if state not in ACTIVE]
        return ", ".join(f"{count:,} {word}" for count, word in [(self.waiting_follow_ups, "waiting"), *ended] if count)

    @property
    def is_active(self) -> bool:
        return bool(self.counts.active) or self.occurrence.outcome == Occurrence.Outcome.DEFERRED

    @property
    def can_cancel(self) -> bool:
        return self.is_active or bool(self.waiting_follow_ups)

    @property
    def last_retry(self) -> "Progress | None":
        return self.retries[-1] if self.retries else None

    @property
    def is_made_good(self) -> bool:
        """Whether its retries have left nothing to ask again."""
        return self.last_retry is not None and self.last_retry.state == "complete"

    @property
    def completed_by_retries(self) -> int:
        return sum(retry.counts.results["complete"] for retry in self.retries)

    @property
    def dropped(self) -> int:
        """The incomplete targets that its retries passed over, because the schedule no longer had them."""
        return max(self.counts.incomplete - self.completed_by_retries, 0) if self.is_made_good else 0

    @property
    def can_retry(self) -> bool:
        """Once a retry has been dispatched, what is left is retried from there, so nothing is asked twice."""
        if self.is_active or any(retry.counts.states for retry in self.retries):
            return False
        return bool(self.counts.incomplete or not self.counts.states)


def progress_of(occurrences: Sequence[Occurrence]) -> list[Progress]:
    retries = history.retries(occurrences)
    everything = set(occurrences).union(*retries.values())
    counts, changes = history.counts(everything), of_batches(row.batch for row in everything)

    def progress(row: Occurrence, later: Iterable[Occurrence] = ()) -> Progress:
        return Progress(row, counts[row.id], changes[row.batch], [progress(retry) for retry in later])

    return [progress(row, retries[row.id]) for row in occurrences]


def next_look(shown: Iterable[Progress], schedules: Iterable[Schedule] = ()) -> int | None:
    """Seconds until something may have changed. An idle page sleeps until a schedule is due."""
    now = timezone.now()
    waits = [
        max(math.ceil((schedule.next_run_at - now).total_seconds()), polling.BUSY)
        for schedule in schedules
        if schedule.next_run_at
    ]
    going = [each for progress in shown for each in (progress, *progress.retries) if each.can_cancel]
    waits += [polling.BUSY if progress.is_active else polling.HELD for progress in going]
    return min(waits, default=None)
