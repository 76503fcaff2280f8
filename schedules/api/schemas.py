"""Schedules and their history as JSON, for the API and for the commands' `--json`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, Self, cast
from uuid import UUID, uuid5

from django.db.models import QuerySet
from django.utils import timezone
from pydantic import Field, WithJsonSchema

from harvestview.lib.spreadsheet import csv_lines
from harvestview.lib.web.api import Reply, Time
from runs.authorization import current_authorizations
from runs.models import EvidenceStatus
from runs.request import shown_options
from schedules.models import Dispatch, Occurrence, Revision, Schedule, State
from schedules.recurrence.timing import Frequency
from schedules.reports import coverage, history
from schedules.request import AlertChoice

# Spelt out, because in the OpenAPI document the name State is also an asset's.
DispatchState = Annotated[State, WithJsonSchema({"type": "string", "enum": State.values})]


class TimingReply(Reply):
    frequency: Frequency
    start_at: str = Field(description="With the offset that it was given in.")
    timezone: str
    interval: int
    weekdays: list[int]
    cron: str | None


class AuthorizationReply(Reply):
    activity: Literal["P1", "P2"]
    targets: list[str] = Field(description="Those whose grant has not been withdrawn.")
    note: str
    expires_at: Time | None


class ScheduleReply(Reply):
    schedule_id: UUID
    name: str
    targets: list[str]
    run: dict[str, Any] = Field(description="The run request for the first target. Recipe headers are masked.")
    timing: TimingReply
    enabled: bool
    overlap_policy: Revision.Overlap
    authorization: AuthorizationReply | None
    alerts: AlertChoice
    revision: int
    created_at: Time
    updated_at: Time
    next_run_at: Time | None
    upcoming_occurrences: list[Time]
    last_run_at: Time | None
    last_error: str | None

    @classmethod
    def of_each(cls, schedules: Sequence[Schedule]) -> list[Self]:
        authorizations = current_authorizations(schedule.series for schedule in schedules)
        return [cls._of(schedule, authorizations.get(schedule.series)) for schedule in schedules]

    @classmethod
    def _of(cls, schedule: Schedule, authorization: dict[str, Any] | None) -> Self:
        revision = schedule.revision
        return cls.from_row(
            schedule,
            schedule_id=schedule.id,
            run={"target": revision.targets[0]} | shown_options(revision.run),
            authorization=authorization,
            revision=revision.number,
            upcoming_occurrences=schedule.upcoming(),
            **{name: getattr(revision, name) for name in ("targets", "timing", "overlap_policy", "alerts")},
        )


class OccurrenceReply(Reply):
    occurrence_id: UUID
    schedule_id: UUID
    scheduled_for: Time
    trigger: Occurrence.Trigger
    outcome: Occurrence.Outcome
    reason: str | None
    missed: int = Field(description="Later due times that passed before this one was handled.")
    revision: int
    requested_by: str | None
    retry_of: UUID | None
    created_at: Time
    finished_at: Time | None
    state_counts: dict[str, int] = Field(description="Its dispatches by state, without follow-ups.")
    evidence_counts: dict[str, int] = Field(description="The same by evidence status.")
    follow_up_counts: dict[str, int] = Field(description="Its follow-ups by state.")

    @classmethod
    def of_each(cls, occurrences: Sequence[Occurrence], **more: Any) -> list[Self]:
        counts = history.counts(occurrences)
        revisions = Revision.objects.filter(id__in={occurrence.revision_id for occurrence in occurrences})
        numbers = dict(revisions.values_list("id", "number"))
        return [
            cls.from_row(
                occurrence,
                occurrence_id=occurrence.id,
                revision=numbers[occurrence.revision_id],
                state_counts=_with_zeros(counts[occurrence.id].states, State.values),
                evidence_counts=_with_zeros(counts[occurrence.id].evidence, EvidenceStatus.values),
                follow_up_counts=_with_zeros(counts[occurrence.id].follow_ups, State.values),
                **more,
            )
            for occurrence in occurrences
            # A schedule may be deleted while it is being read.
            if occurrence.revision_id in numbers
        ]


class BatchReply(OccurrenceReply):
    """An occurrence that was just run by hand."""

    run_ids: list[str] = Field(description="In the order of the schedule's targets.")
    skipped_targets: list[str] = Field(description="Those that got no run, such as for lack of an authorization.")
    errors: list[str]

    @classmethod
    def of(cls, occurrence: Occurrence) -> Self:
        dispatches = occurrence.dispatches.filter(follow_up="").order_by("id")
        run_ids, skipped = [], []
        for run_id, target, state, has_run in dispatches.values_list("run_id", "target", "state", "has_run"):
            if has_run or state == State.RESERVED:
                run_ids.append(str(run_id))
            else:
                skipped.append(target)
        if occurrence.outcome == Occurrence.Outcome.FAILED:
            skipped = occurrence.revision.targets
        errors = [occurrence.reason] if occurrence.reason else []
        return cls.of_each([occurrence], run_ids=run_ids, skipped_targets=skipped, errors=errors)[0]


class DispatchReply(Reply):
    dispatch_id: UUID
    schedule_id: UUID
    occurrence_id: UUID
    scheduled_for: Time
    target: str
    run_id: UUID
    state: DispatchState
    evidence_status: EvidenceStatus | None = Field(description="That of its run together with the run's follow-ups.")
    follow_up: str | None = Field(description="For a follow-up, the one source that it asks.")
    error: str | None
    created_at: Time
    updated_at: Time

    @classmethod
    def rows(cls, dispatches: QuerySet[Dispatch]) -> QuerySet[Dispatch, dict[str, Any]]:
        """What `of` takes. For a list of thousands, making models would be a third of the work."""
        stored = cls.model_fields.keys() - {"dispatch_id", "schedule_id"}
        return cast("QuerySet[Dispatch, dict[str, Any]]", dispatches.values(*stored))

    @classmethod
    def of(cls, schedule_id: UUID, row: dict[str, Any]) -> Self:
        absent = {name: None for name in ("evidence_status", "follow_up", "error") if not row[name]}
        # Deriving its public ID saves an index on the largest table.
        return cls(dispatch_id=uuid5(row["run_id"], "dispatch"), schedule_id=schedule_id, **row | absent)


class CoverageReply(Reply):
    target: str
    planned: int = Field(description="The sum of the next five.")
    complete: int = Field(description="With those that a retry or a follow-up made good.")
    partial: int
    unanswered: int = Field(description="They ran, and no source or action answered.")
    not_run: int = Field(description="Skipped, missed, cancelled or not authorized.")
    pending: int = Field(description="They have not ended yet.")
    last_complete_at: Time | None = Field(description="When the period's last complete check ended.")
    pruned_before: Time | None = Field(
        description="Pruning has removed checks from before this, which are not counted."
    )

    @classmethod
    def of(cls, row: coverage.Row) -> Self:
        counts = {result.value: row.counts[result] for result in coverage.Result}
        return cls.from_row(row, planned=row.counts.total(), **counts)

    @classmethod
    def as_csv(cls, period: coverage.Coverage, targets: Sequence[str], *, weekly: bool) -> Iterator[str]:
        """These fields, and then the grid, by weeks if the period is longer than a year."""
        weekly = weekly or (period.until - period.since).days > 366
        columns = period.columns(weekly=weekly)
        days = [f"{timezone.localtime(start):%Y-%m-%d %Z}" for start in columns]
        rows = (
            [*cls.of(row).model_dump().values(), *(cell.words for cell in row.cells)]
            for row in period.rows(targets, columns)
        )
        return csv_lines([*cls.model_fields, *(f"week from {day}" if weekly else day for day in days)], rows)


def _with_zeros(counts: Counter[str], names: Sequence[str]) -> dict[str, int]:
    return {name: counts[name] for name in names}


class UnansweredReply(Reply):
    target: str
    schedule_id: UUID | None
    schedule: str | None
    checked_at: Time | None
    answered_at: Time | None
