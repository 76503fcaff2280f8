"""Reading what came of a schedule's occurrences."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from uuid import UUID

from django.db.models import Count, F, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Lower

from schedules.models import ACTIVE, Dispatch, Occurrence, Revision, Schedule, State


@dataclass
class Counts:
    """An occurrence's dispatches. Follow-ups are counted apart, by state."""

    states: Counter[str] = field(default_factory=Counter)
    evidence: Counter[str] = field(default_factory=Counter)
    follow_ups: Counter[str] = field(default_factory=Counter)
    # By state, except that a completed one counts under its evidence status.
    results: Counter[str] = field(default_factory=Counter)

    @property
    def active(self) -> int:
        return sum(self.states[state] for state in ACTIVE)

    @property
    def incomplete(self) -> int:
        """Those that have ended, and that a retry would ask again."""
        return self.states.total() - self.active - self.evidence["complete"]


def counts(occurrences: Iterable[Occurrence]) -> dict[UUID, Counts]:
    """For any number of occurrences, in one query that reads only an index."""
    result = {occurrence.id: Counts() for occurrence in occurrences}
    groups = Dispatch.objects.filter(occurrence__in=result).values_list(
        "occurrence", "follow_up", "state", "evidence_status"
    )
    for occurrence_id, follow_up, state, evidence_status, count in groups.annotate(count=Count("*")):
        tally = result[occurrence_id]
        (tally.follow_ups if follow_up else tally.states)[state] += count
        if not follow_up:
            tally.results[evidence_status if state == State.COMPLETED or evidence_status == "complete" else state] += (
                count
            )
        if evidence_status and not follow_up:
            tally.evidence[evidence_status] += count
    return result


def latest(schedules: QuerySet[Schedule]) -> QuerySet[Occurrence]:
    """Each schedule's newest occurrence that is not a retry. A retry covers only a part, perhaps of an older one."""
    newest = Occurrence.objects.filter(schedule=OuterRef("id"), retry_of=None).order_by("-scheduled_for")
    return Occurrence.objects.filter(id__in=schedules.values(latest=Subquery(newest.values("id")[:1])))


def retries(occurrences: Collection[Occurrence]) -> dict[UUID, list[Occurrence]]:
    """For any number of occurrences, in one query: the newest retry of each, then that one's retry, and so on."""
    found = Occurrence.objects.filter(schedule__in={row.schedule_id for row in occurrences}, retry_of__isnull=False)
    # Sorted here, or the database would prefer the index that has this order, and read every occurrence.
    newest = {retry.retry_of: retry for retry in sorted(found, key=attrgetter("scheduled_for"))}
    result: dict[UUID, list[Occurrence]] = {}
    for occurrence in occurrences:
        chain, last = result.setdefault(occurrence.id, []), occurrence
        while last.id in newest:
            last = newest[last.id]
            chain.append(last)
    return result


def later_revisions(occurrences: Collection[Occurrence]) -> dict[UUID, Revision]:
    """For each occurrence whose start lay in the past, its revision."""
    revisions = Revision.objects.defer("run", "targets").in_bulk({row.revision_id for row in occurrences})
    own = ((row, revisions.get(row.revision_id)) for row in occurrences)
    return {row.id: revision for row, revision in own if revision and revision.created_at > row.scheduled_for}


def removed(occurrences: Iterable[Occurrence]) -> Counter[UUID]:
    """How many of each one's incomplete targets its schedule no longer has."""
    edited = Occurrence.objects.filter(id__in=[row.id for row in occurrences]).exclude(revision=F("schedule__revision"))
    schedules = Schedule.objects.filter(id__in=edited.values("schedule")).values_list("id", "revision__targets")
    today = {schedule_id: set(targets) for schedule_id, targets in schedules}
    ended = Dispatch.objects.filter(occurrence__in=edited, follow_up="").exclude(state__in=ACTIVE)
    rows = ended.exclude(evidence_status="complete").values_list("occurrence", "schedule", "target")
    return Counter(id for id, schedule_id, target in rows if target not in today.get(schedule_id, [target]))


def dispatches(schedule_id: UUID) -> QuerySet[Dispatch]:
    """Newest occurrence first, then by target. Narrow it to one occurrence by `scheduled_for`, which is indexed."""
    return Dispatch.objects.filter(schedule=schedule_id).order_by("-scheduled_for", "target", "follow_up")


def dispatch_total(schedule_id: UUID) -> int:
    """Without counting what may be a million rows."""
    return Occurrence.objects.filter(schedule=schedule_id).aggregate(total=Sum("dispatch_count"))["total"] or 0


def series_names() -> dict[str, str]:
    """Each schedule's name by the label that its runs carry, in order of name."""
    return {str(series): name for series, name in Schedule.objects.order_by(Lower("name")).values_list("id", "name")}
