"""Moments that decide a permit are stored as seconds on the database's clock: see `runs.allowances.clock`."""

from django.db import models

from harvestview.lib.fields import CodePointText
from runs.models import Run

SITE_PREFIX = "host:"


class Provider(models.Model):
    """Where things stand with a source's provider, or with a watched site."""

    name = models.TextField(primary_key=True, help_text="A source's name, or `host:<name>`.")
    settings_digest = models.CharField(max_length=8, default="", help_text="The settings that it was paced under.")
    used_at = models.FloatField(default=0, db_index=True)
    window = models.JSONField(default=list, help_text="The requests that count against the allowance.")

    share = models.FloatField(default=1, help_text="How much of the allowance was in use just after `slowed_at`.")
    slowed_at = models.FloatField(default=0)
    paused_at = models.FloatField(default=0)
    paused_until = models.FloatField(default=0)
    throttles = models.IntegerField(default=0, help_text="Since the last answer.")
    failures = models.IntegerField(default=0, help_text="Since the last answer.")
    failed_targets = models.JSONField(default=list)
    trips = models.IntegerField(default=0, help_text="How often in a row it was left alone for failing.")

    latencies = models.JSONField(default=list, help_text="Of the latest answers, in milliseconds, oldest first.")
    successes = models.JSONField(default=list, help_text="Whether each of the latest executions got an answer.")
    last_error = models.TextField(default="")
    last_error_at = models.DateTimeField(null=True)


class RequestTotal(models.Model):
    """A counter that only grows. All watched sites count as the one provider `sites`."""

    provider = models.TextField()
    outcome = models.CharField(max_length=10)
    http_status = models.SmallIntegerField(help_text="0 if no reply came.")
    count = models.BigIntegerField(default=0)
    seconds = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["provider", "outcome", "http_status"], name="total_one_per_kind")
        ]


class Hold(models.Model):
    """A run's place in the line for a source's allowance. It keeps it, once released, until the run has ended."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="hold")
    source = models.CharField(max_length=100)
    target = CodePointText(default="", help_text="Its run's, so that one index has the order of the line.")
    unanswered_since = models.DateTimeField()
    paused_until = models.FloatField(default=0, help_text="After a passing fault. It is 0 once the run is in the line.")
    released = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["source", "paused_until", "unanswered_since", "target"], name="hold_order"),
            models.Index(fields=["source"], condition=models.Q(released=True), name="hold_released"),
        ]
