import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import Self

from django.db import models, transaction
from django.db.models import F, Q
from django.utils import timezone

from harvestview.lib.fields import CodePointText
from runs import signals
from runs.models.options import OptionsField
from schedules.recurrence import Timing


class Schedule(models.Model):
    """Where a schedule stands. What it asks for is in its current revision."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=120)
    revision = models.OneToOneField("Revision", models.DO_NOTHING, related_name="+")
    enabled = models.BooleanField()
    next_run_at = models.DateTimeField(null=True, db_index=True)
    last_run_at = models.DateTimeField(null=True)
    last_error = models.TextField(default="")
    pruned_before = models.DateTimeField(null=True, help_text="Pruning has removed occurrences from before this.")
    switches = models.IntegerField(default=0, help_text="How often it was paused or resumed since its revision.")
    # See `schedules.dispatch.grants`.
    pending_grants = models.JSONField(null=True)
    claim_holder = models.CharField(max_length=32, default="")
    # With no holder, this is when a deferred occurrence is tried again.
    claimed_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(db_index=True)
    updated_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["id"], condition=Q(pending_grants__isnull=False), name="schedule_owes_grants")]
        constraints = [
            models.CheckConstraint(
                condition=Q(enabled=True) | Q(next_run_at__isnull=True), name="schedule_not_due_while_paused"
            ),
            models.CheckConstraint(
                condition=Q(claim_holder="") | Q(claimed_until__isnull=False), name="schedule_claim_expires"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    @contextmanager
    def locked(cls, schedule_id: uuid.UUID | None) -> Iterator[Self | None]:
        """A transaction that holds the schedule's row, as all work on its occurrences must. None if it is gone."""
        with signals.held_back(), transaction.atomic(using="schedules"):
            yield cls.objects.select_for_update().filter(pk=schedule_id).first()

    @property
    def series(self) -> str:
        """The label that its runs and grants carry."""
        return str(self.id)

    @property
    def is_overdue(self) -> bool:
        return self.next_run_at is not None and self.next_run_at <= timezone.now()

    def upcoming(self) -> list[datetime]:
        """`next_run_at` and up to four future times."""
        if self.next_run_at is None:
            return []
        return [
            self.next_run_at,
            *self.revision.recurrence.upcoming(max(self.next_run_at, timezone.now()), 4),
        ]


class Revision(models.Model):
    """A schedule as it was created, or as one replacement left it. Never changed, but to remove a secret."""

    class Overlap(models.TextChoices):
        SKIP = "skip"
        QUEUE = "queue"

    schedule = models.ForeignKey(Schedule, models.CASCADE, db_index=False, related_name="revisions")
    number = models.IntegerField()
    created_at = models.DateTimeField()
    created_by = models.TextField()
    name = models.CharField(max_length=120)
    timing = models.JSONField()
    overlap_policy = models.CharField(max_length=5, choices=Overlap)
    alerts = models.JSONField()
    target_count = models.IntegerField()
    # These two can be megabytes: defer them in lists. `run` reads with recipe headers in the clear, so show it
    # only through `runs.request.shown_options`.
    run = OptionsField()
    targets = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["schedule", "number"], name="revision_one_per_number")]

    @cached_property
    def recurrence(self) -> Timing:
        return Timing.model_validate(self.timing)


class Occurrence(models.Model):
    """One moment at which a schedule was due, or was run by hand, and what came of it."""

    class Trigger(models.TextChoices):
        DUE = "due"
        MANUAL = "manual"

    class Outcome(models.TextChoices):
        DISPATCHED = "dispatched"
        SKIPPED = "skipped"
        DEFERRED = "deferred"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    schedule = models.ForeignKey(Schedule, models.CASCADE, db_index=False, related_name="occurrences")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="occurrences")
    scheduled_for = models.DateTimeField(db_index=True)
    trigger = models.CharField(max_length=6, choices=Trigger)
    requested_by = models.TextField(default="")
    retry_of = models.UUIDField(null=True, help_text="The occurrence whose incomplete work this one repeats.")
    idempotency_key = models.CharField(max_length=64, default="")

    outcome = models.CharField(max_length=10, choices=Outcome)
    reason = models.TextField(default="")
    delay_reason = models.TextField(default="", help_text="What kept it waiting, if it was not dispatched at once.")
    missed = models.IntegerField(default=0, help_text="Later due times that passed before this one was handled.")
    last_missed_at = models.DateTimeField(null=True)
    priority = models.CharField(max_length=6, default="normal")
    dispatch_count = models.IntegerField(default=0, help_text="Follow-ups included.")

    created_at = models.DateTimeField(default=timezone.now)
    submitted_at = models.DateTimeField(null=True, help_text="When nothing was left to submit.")
    finished_at = models.DateTimeField(null=True, help_text="When nothing but follow-ups was left to run.")
    reviewed = models.BooleanField(default=False, help_text="Whether any alerts that it calls for have been made.")

    class Meta:
        indexes = [
            models.Index(
                fields=["schedule", "outcome"],
                condition=Q(finished_at__isnull=True),
                name="occurrence_unfinished",
            ),
            models.Index(fields=["schedule"], condition=Q(retry_of__isnull=False), name="occurrence_retries"),
            models.Index(fields=["trigger"], condition=Q(submitted_at__isnull=True), name="occurrence_unsubmitted"),
            models.Index(fields=["scheduled_for"], condition=Q(reviewed=False), name="occurrence_unreviewed"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["schedule", "scheduled_for"], name="occurrence_one_per_time"),
            models.UniqueConstraint(
                fields=["schedule", "idempotency_key"],
                condition=Q(idempotency_key__gt=""),
                name="occurrence_one_per_key",
            ),
            models.CheckConstraint(condition=Q(outcome="dispatched") | ~Q(reason=""), name="occurrence_is_explained"),
        ]

    def __str__(self) -> str:
        return f"Occurrence of {self.scheduled_for:%Y-%m-%d %H:%M:%S} UTC"

    @property
    def batch(self) -> str:
        """The label that its runs carry."""
        return str(self.id)


class State(models.TextChoices):
    """In the only order in which a dispatch may pass through them."""

    RESERVED = "reserved"
    QUEUED = "queued"
    RUNNING = "running"
    CANCELLING = "cancelling"
    COMPLETED = "completed"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = (State.RESERVED, State.QUEUED, State.RUNNING, State.CANCELLING)


class Dispatch(models.Model):
    """One target of one occurrence. It holds all that its run needs, and then follows how that run goes."""

    occurrence = models.ForeignKey(Occurrence, models.CASCADE, db_index=False, related_name="dispatches")
    # Copied from the occurrence, so that one index gives a schedule's history in order. Its constraint serves both.
    schedule = models.ForeignKey(
        Schedule, models.CASCADE, db_index=False, db_constraint=False, related_name="dispatches"
    )
    scheduled_for = models.DateTimeField()
    target = CodePointText()
    follow_up = models.CharField(max_length=100, default="", help_text="The one source that a follow-up asks.")

    # These name rows of the runs database, which no foreign key can reach.
    run_id = models.UUIDField(unique=True)
    template = models.CharField(max_length=32)
    grant = models.BigIntegerField(null=True)
    retry_of = models.UUIDField(null=True)

    state = models.CharField(max_length=10, choices=State, default=State.RESERVED)
    has_run = models.BooleanField(default=False)
    # That of its run together with the run's follow-ups.
    evidence_status = models.CharField(max_length=8, default="")
    error = models.TextField(default="")
    reviewed = models.BooleanField(default=False, help_text="For a follow-up: whether alerts have covered it.")
    created_at = models.DateTimeField()
    updated_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "dispatches"
        indexes = [
            models.Index(fields=["occurrence", "follow_up", "state", "evidence_status"], name="dispatch_by_state"),
            models.Index(fields=["state"], condition=Q(state__in=ACTIVE), name="dispatch_active"),
            models.Index(
                fields=["schedule", "reviewed", "state"],
                condition=Q(reviewed=False, follow_up__gt=""),
                name="follow_up_unreviewed",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                "schedule", F("scheduled_for").desc(), "target", "follow_up", name="dispatch_one_per_target"
            ),
            models.CheckConstraint(condition=Q(state__in=State.values), name="dispatch_state_is_known"),
            models.CheckConstraint(
                condition=Q(has_run=True) | Q(state=State.RESERVED) | ~Q(error=""),
                name="dispatch_is_explained",
            ),
        ]

    def __str__(self) -> str:
        return f"Dispatch of {self.target}"
