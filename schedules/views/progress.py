"""How an occurrence stands, and when a page that shows it should look again."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import F, OuterRef, Q, Subquery
from django.utils import timezone

from runs.inventory.counts import ChangeCounts, of_batches
from runs.inventory.projection import waiting_runs
from runs.views import polling
from schedules.dispatch import claim
from schedules.models import ACTIVE, Occurrence, Revision, Schedule, State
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
    # Given if it was saved after the due time, which is to say that the start lay in the past.
    later_revision: Revision | None = None
    # For one that was skipped, the occurrence that was still running.
    in_the_way: UUID | None = None
    # How many of its incomplete targets the schedule no longer has.
    removed: int = 0
    # Whether some of its runs have ended, and are not in `changes` yet.
    awaits_inventory: bool = False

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
        delay = self.occurrence.submitted_at - self._planned_for
        return delay if delay >= _LATE else None

    @property
    def _planned_for(self) -> datetime:
        return self.later_revision.created_at if self.later_revision else self.occurrence.scheduled_for

    @property
    def why_late(self) -> str:
        if self.occurrence.delay_reason:
            return self.occurrence.delay_reason
        if self.occurrence.created_at - self._planned_for >= _LATE:
            return "No scheduler took it up in time: HarvestView was stopped, asleep or too busy."
        return "It was taken up in time, and queueing its runs was held up."

    @property
    def missed(self) -> int:
        """Without the times from before the schedule was saved, which nobody had planned."""
        if self.later_revision and (last := self.occurrence.last_missed_at):
            return self.later_revision.recurrence.missed(self._planned_for, last)[0] if last > self._planned_for else 0
        return self.occurrence.missed

    @property
    def to_retry(self) -> int:
        return self.counts.incomplete - self.removed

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
        return bool(self.to_retry or not self.counts.states)


def progress_of(occurrences: Sequence[Occurrence], *, may_retry: bool = False) -> list[Progress]:
    """`may_retry` is for a page with the button, which must know which targets have left the schedule."""
    retries = history.retries(occurrences)
    everything = set(occurrences).union(*retries.values())
    counts, batches = history.counts(everything), [row.batch for row in everything]
    # Asked before the changes are, so that a run which is taken in meanwhile leads to one more look.
    behind = set(waiting_runs().filter(batch__in=batches).values_list("batch", flat=True).distinct())
    changes = of_batches(batches)
    later, in_the_way = history.later_revisions(everything), _in_the_way(everything)
    removed = history.removed(row for row in everything if counts[row.id].incomplete) if may_retry else {}

    def progress(row: Occurrence, chain: Iterable[Occurrence] = ()) -> Progress:
        explained = later.get(row.id), in_the_way.get(row.id), removed.get(row.id, 0), row.batch in behind
        return Progress(row, counts[row.id], changes[row.batch], [progress(retry) for retry in chain], *explained)

    return [progress(row, retries[row.id]) for row in occurrences]


def _in_the_way(occurrences: Iterable[Occurrence]) -> dict[UUID, UUID]:
    begun = Occurrence.objects.filter(
        Q(finished_at=None) | Q(finished_at__gte=OuterRef("scheduled_for")),
        schedule=OuterRef("schedule"),
        outcome=Occurrence.Outcome.DISPATCHED,
        created_at__lte=OuterRef("finished_at"),
    )
    longest = begun.order_by(F("finished_at").desc(nulls_first=True)).values("id")[:1]
    skipped = Occurrence.objects.filter(id__in=[row.id for row in occurrences if row.reason == claim.OVERLAP])
    return dict(skipped.values_list("id", Subquery(longest)))


def next_look(shown: Iterable[Progress], schedules: Iterable[Schedule] = ()) -> int:
    """Seconds until the page should look again."""
    if any(each.is_active or each.awaits_inventory for progress in shown for each in (progress, *progress.retries)):
        return polling.BUSY
    now = timezone.now()
    due_in = (math.ceil((each.next_run_at - now).total_seconds()) for each in schedules if each.next_run_at)
    return max(min([polling.IDLE, *due_in]), polling.BUSY)
