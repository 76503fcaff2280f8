import uuid
from datetime import UTC, datetime, time, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from harvestview.lib.encryption import EncryptedText
from harvestview.lib.fields import CodePointText
from schedules.models import Schedule

# How long a channel is known to have heard of a change or a resolution, which another target may see much later.
REMEMBERED_FOR = timedelta(days=365)


def end_of_last_week(now: datetime) -> datetime:
    """The latest start of a Monday in UTC."""
    today = now.astimezone(UTC).date()
    return datetime.combine(today - timedelta(days=today.weekday()), time.min, UTC)


class Channel(models.Model):
    """Somewhere that alerts go. Schedules choose it by name."""

    class Kind(models.TextChoices):
        APPRISE = "apprise", "E-mail or chat (an Apprise URL)"
        WEBHOOK = "webhook", "Signed JSON webhook"

    name = models.CharField(max_length=60, unique=True)
    kind = models.CharField(max_length=7, choices=Kind)
    # These two are secrets. Show `destination` instead.
    url = EncryptedText()
    signing_secret = EncryptedText(default="")
    destination = models.TextField()
    tags = models.JSONField(default=list, help_text="If it has any, it hears only of targets that have one of them.")
    reported_until = models.DateTimeField(null=True, help_text="Where its next weekly report begins, if it gets one.")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def tag_filter(self) -> str:
        """As the lists' filter `tag` takes them."""
        return ",".join(self.tags)

    @property
    def weekly_report(self) -> bool:
        return self.reported_until is not None


class Delivery(models.Model):
    """One alert for one channel: the outbox while it is pending, and the delivery log afterwards."""

    class State(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        FAILED = "failed"  # a test that did not arrive, or an alert that some recipient was refused for good
        DISCARDED = "discarded"

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="deliveries")
    alert_id = models.UUIDField(default=uuid.uuid4)
    # Whole in itself, so that it outlives its schedule. This is what a webhook receives.
    alert = models.JSONField()
    title = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=9, choices=State, default=State.PENDING)
    attempts = models.IntegerField(default=0)
    next_attempt_at = models.DateTimeField(null=True)
    holder = models.CharField(max_length=32, default="")
    last_error = models.TextField(default="")
    sent_at = models.DateTimeField(null=True, help_text="One that failed has it too, if some recipients were reached.")
    recipients = models.JSONField(default=dict, help_text="A `sending.Recipients`.")
    failures = models.JSONField(default=list, help_text="The `at` and `reason` of the latest tries that failed.")

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(fields=["next_attempt_at"], condition=Q(next_attempt_at__isnull=False), name="delivery_due"),
            models.Index(fields=["created_at"], condition=Q(state="failed"), name="delivery_failed"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["alert_id", "channel"], name="delivery_one_per_channel"),
            models.CheckConstraint(
                condition=Q(state="pending", next_attempt_at__isnull=False)
                | (~Q(state="pending") & Q(next_attempt_at__isnull=True)),
                name="delivery_is_due_while_pending",
            ),
        ]


class Failure(models.Model):
    """Something that has gone wrong in a schedule's latest occurrences. The row goes when it recovers."""

    # `Schedule.troubles` is a released name.
    schedule = models.ForeignKey(Schedule, models.CASCADE, db_index=False, related_name="troubles")
    producer = models.TextField(help_text="A source or action, or blank for the occurrences themselves.")
    tags = models.TextField(default="", help_text="The `Channel.tag_filter` whose targets it is about.")
    in_a_row = models.IntegerField(default=0)
    last_seen = models.DateTimeField(help_text="The time of the latest occurrence that had it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["schedule", "producer", "tags"], name="failure_one_per_producer")
        ]


class FollowUpDigest(models.Model):
    """When a schedule last told what turned up between its occurrences. Each one that has a channel has a row."""

    schedule = models.OneToOneField(Schedule, models.CASCADE, primary_key=True, related_name="follow_up_digest")
    made_at = models.DateTimeField(null=True)
    looked_at = models.DateTimeField(null=True, help_text="When it last looked for something to tell.")
    last_tally = models.BigIntegerField(default=0, help_text="The inventory's newest `Tally` at that time.")
    event_sum = models.BigIntegerField(null=True, help_text="`problems.event_sum` when it last looked for urgent ones.")


class Cursor(models.Model):
    """How far one channel has been told of one target."""

    channel = models.ForeignKey(Channel, models.CASCADE, db_index=False, related_name="cursors")
    target = CodePointText()
    positions = models.JSONField(help_text="For each of `choosing.topics`, the last `Change.position` that is told.")
    skipped = models.JSONField(default=list, help_text="Later positions that 1.0.0, which went by runs, dealt with.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["channel", "target"], name="cursor_one_per_target")]

    def is_owed(self, topic: str, position: int) -> bool:
        return position > self.positions[topic] and position not in self.skipped


class ToldChange(models.Model):
    """A `choosing.Told`. It keeps a channel from hearing the same again through a target above or beneath."""

    channel = models.ForeignKey(Channel, models.CASCADE, db_index=False, related_name="+")
    target = CodePointText()
    type = CodePointText()
    value = CodePointText()
    kind = models.CharField(max_length=8)
    at = models.DateTimeField()
    fingerprint = models.CharField(max_length=16)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["channel", "value"], name="told_by_value"),
            models.Index(fields=["channel", "at"], name="told_by_age"),
        ]


class ToldProblem(models.Model):
    """What a channel last heard of a problem, and through which target."""

    channel = models.ForeignKey(Channel, models.CASCADE, db_index=False, related_name="told_problems")
    subject = CodePointText()
    check_name = models.CharField("check", max_length=40)
    target = CodePointText()
    severity = models.SmallIntegerField()
    is_resolved = models.BooleanField()
    at = models.DateTimeField(help_text="When the run ended that showed this.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["channel", "subject", "check_name"], name="told_once_per_problem")
        ]


class Fault(models.Model):
    """One reason why the installation itself is unwell. Write it through `schedules.alerts.faults`."""

    name = models.TextField()
    host = models.TextField(default="", help_text="The machine that has it, or blank for the whole installation.")
    reason = models.TextField()
    remedy = models.TextField()
    since = models.DateTimeField()
    seen_at = models.DateTimeField()
    has_lasted = models.BooleanField(default=False, help_text="Until then it may pass, and is not shown.")
    is_announced = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True, help_text="One that was announced stays until the recovery is.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["name", "host"], name="fault_one_per_machine")]
