import uuid
from collections.abc import Iterable
from functools import lru_cache

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce, Least

from harvestview.lib.fields import CodePointText
from runs.engine.stop import NOTHING_TO_ASK
from runs.models.grant import Grant
from runs.models.options import OptionsField


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    CANCELLING = "cancelling"
    COMPLETED = "completed"
    FAILED = "failed"
    CANCELLED = "cancelled"


EXECUTING = (Status.RUNNING, Status.CANCELLING)
FINISHED = (Status.COMPLETED, Status.FAILED, Status.CANCELLED)
AWAITS_INVENTORY = Q(
    completed_at__isnull=False,
    inventory_position__isnull=True,
    inventory_error__isnull=True,
    started_at__isnull=False,
    trial=False,
)
SET_ASIDE = Q(inventory_position__isnull=True, inventory_error__isnull=False)
# When a run was queued or, since an imported one is created long after it ran, when that one started.
RAN_AT = Least("created_at", Coalesce("started_at", "created_at"))


class EvidenceStatus(models.TextChoices):
    COMPLETE = "complete"
    PARTIAL = "partial"
    FAILED = "failed"

    @classmethod
    def of(cls, execution_statuses: Iterable[str]) -> "EvidenceStatus | None":
        """By the statuses alone, as theHarvester judges a run, so that any skip makes it partial."""
        statuses = set(execution_statuses)
        if not statuses:
            return None
        if statuses == {"completed"}:
            return cls.COMPLETE
        return cls.FAILED if statuses == {"failed"} else cls.PARTIAL

    @classmethod
    def of_outcomes(cls, outcomes: Iterable[tuple[str, str | None]]) -> "EvidenceStatus | None":
        """By each execution's status and stop reason. One that had nothing to ask does not count."""
        distinct = set(outcomes)
        idle = distinct & {("skipped", reason) for reason in NOTHING_TO_ASK}
        if distinct - idle or not idle:
            return cls.of(status for status, _ in distinct - idle)
        # If the sources could not take the target and none answered, it is not being watched.
        is_unwatched = ("skipped", "unsupported-target") in idle and ("skipped", "not-listed") not in idle
        return cls.PARTIAL if is_unwatched else cls.COMPLETE


class Priority(models.IntegerChoices):
    LOW = 0, "low"
    NORMAL = 1, "normal"
    HIGH = 2, "high"


class RunTemplate(models.Model):
    """What a run is asked to do, apart from its target. Named by its content, so a batch shares one row."""

    digest = models.CharField(primary_key=True, max_length=32)
    # Reads with recipe headers in the clear: show it only through `runs.request.shown_options`.
    options = OptionsField()
    secrets_stored_at = models.DateTimeField(null=True, help_text="Null if it holds no secret.")
    sources = models.JSONField()
    activities = models.JSONField()
    recipe_fingerprints = models.JSONField(default=dict)

    @staticmethod
    @lru_cache(maxsize=16)
    def cached(digest: str) -> "RunTemplate":
        """Safe to keep, because a template is named by its content. Only its secrets can go and come back."""
        return RunTemplate.objects.get(digest=digest)


def follow_up_id(run_id: uuid.UUID, source: str) -> uuid.UUID:
    """Derived, so that a run has at most one follow-up for each source, and that one is found without a search."""
    return uuid.uuid5(run_id, source)


def may_be_follow_up(run_id: uuid.UUID) -> bool:
    """False for the random ID that any other run is given, which spares nearly every run a query."""
    return run_id.version != 4


def is_follow_up(run_id: uuid.UUID, retry_of: uuid.UUID | None, sources: Iterable[str]) -> bool:
    return retry_of is not None and any(run_id == follow_up_id(retry_of, source) for source in sources)


class Run(models.Model):
    class Origin(models.TextChoices):
        LOCAL = "local"
        IMPORTED = "imported"

    class Contents(models.TextChoices):
        """The option `contents` of a run that was imported from anything but evidence. It speaks of the present."""

        TOOL_OUTPUT = "tool-output"
        ZONE = "zone"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    target = CodePointText()
    template = models.ForeignKey(RunTemplate, models.PROTECT, db_index=False, related_name="runs")
    grant = models.ForeignKey(Grant, models.PROTECT, null=True, db_index=False, related_name="runs")
    origin = models.CharField(max_length=8, choices=Origin, default=Origin.LOCAL)
    trial = models.BooleanField(default=False, help_text="A try of a recipe, which the inventory ignores.")
    retry_of = models.UUIDField(null=True)
    idempotency_key = models.CharField(max_length=64, default="")

    # Labels that mean something only to whoever submitted the run.
    batch = models.CharField(max_length=36, default="", help_text="Runs that were submitted together.")
    series = models.CharField(max_length=36, default="", help_text="Batches that go one behind another.")

    priority = models.SmallIntegerField(choices=Priority, default=Priority.NORMAL)
    turn = models.BigIntegerField(default=0, help_text="Within a priority, the lowest goes first.")
    held_for = models.CharField(max_length=100, default="", help_text="The source whose allowance it awaits.")
    slot = models.SmallIntegerField(null=True)
    lease_holder = models.CharField(max_length=32, default="")
    lease_expires_at = models.DateTimeField(null=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    error = models.TextField(default="")
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    cancellation_requested_at = models.DateTimeField(null=True)
    completed_at = models.DateTimeField(null=True)
    last_sequence = models.IntegerField(default=0)

    evidence_status = models.CharField(max_length=8, choices=EvidenceStatus, default="")
    result_count = models.IntegerField(default=0)
    imported_artifacts = models.JSONField(default=list)
    inventory_position = models.IntegerField(null=True, help_text="Its place among its target's runs in the inventory.")
    # Nullable, so that SQLite could add it without copying the table.
    inventory_error = models.TextField(null=True, help_text="Why it was last set aside.")  # noqa: DJ001

    class Meta:
        indexes = [
            models.Index(fields=["created_at", "id"], name="run_by_age"),
            models.Index(RAN_AT, "id", name="run_by_time_run"),
            models.Index(fields=["target", "created_at"], name="run_by_target"),
            models.Index(fields=["status", "created_at"], name="run_by_status"),
            models.Index(
                fields=["evidence_status", "created_at"],
                condition=Q(completed_at__isnull=False),
                name="run_by_evidence",
            ),
            models.Index(fields=["target", "completed_at"], condition=AWAITS_INVENTORY, name="run_awaits_inventory"),
            models.Index(fields=["target", "completed_at"], condition=SET_ASIDE, name="run_set_aside"),
            models.Index(
                fields=["held_for", "-priority", "turn", "created_at"],
                condition=Q(status=Status.QUEUED),
                name="run_queue",
            ),
            models.Index(
                fields=["series", "priority", "turn"],
                condition=Q(status=Status.QUEUED),
                name="run_series_queue",
            ),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(status__in=Status.values), name="run_status_is_known"),
            models.UniqueConstraint(fields=["slot"], condition=Q(slot__isnull=False), name="run_one_per_slot"),
            models.CheckConstraint(
                condition=Q(status__in=EXECUTING, slot__isnull=False, lease_expires_at__isnull=False)
                | (~Q(status__in=EXECUTING) & Q(slot__isnull=True, lease_holder="")),
                name="run_leased_while_executing",
            ),
            models.CheckConstraint(
                condition=Q(status__in=FINISHED, completed_at__isnull=False)
                | (~Q(status__in=FINISHED) & Q(completed_at__isnull=True, evidence_status="")),
                name="run_has_an_end_once_finished",
            ),
            models.UniqueConstraint(
                fields=["idempotency_key"], condition=Q(idempotency_key__gt=""), name="run_one_per_key"
            ),
        ]

    def __str__(self) -> str:
        return f"Run {str(self.id)[:8]} of {self.target}"

    @property
    def is_finished(self) -> bool:
        return self.status in FINISHED

    @property
    def awaits_inventory(self) -> bool:
        """As `AWAITS_INVENTORY`: it has ended, and its changes are not known yet."""
        return bool(self.completed_at and self.started_at) and self.inventory_position is None and not self.trial

    @property
    def is_follow_up(self) -> bool:
        return is_follow_up(self.id, self.retry_of, RunTemplate.cached(self.template_id).sources)


class RunEvent(models.Model):
    """A fact about a run. A trigger refuses updates; read it through `runs.events.current`."""

    run = models.ForeignKey(Run, models.CASCADE, db_index=False, related_name="events")
    sequence = models.IntegerField()
    type = models.CharField(max_length=40)
    version = models.SmallIntegerField()
    at = models.DateTimeField()
    data = models.JSONField()

    class Meta:
        ordering = ["sequence"]
        constraints = [models.UniqueConstraint(fields=["run", "sequence"], name="event_one_per_sequence")]
