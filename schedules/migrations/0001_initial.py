import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import runs.text


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.IntegerField()),
                ("created_at", models.DateTimeField()),
                ("created_by", models.TextField()),
                ("name", models.CharField(max_length=120)),
                ("timing", models.JSONField()),
                ("overlap_policy", models.CharField(choices=[("skip", "Skip"), ("queue", "Queue")], max_length=5)),
                ("alerts", models.JSONField()),
                ("target_count", models.IntegerField()),
                ("run", models.JSONField()),
                ("targets", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=120)),
                ("enabled", models.BooleanField()),
                ("next_run_at", models.DateTimeField(db_index=True, null=True)),
                ("last_run_at", models.DateTimeField(null=True)),
                ("last_error", models.TextField(default="")),
                ("claim_holder", models.CharField(default="", max_length=32)),
                ("claimed_until", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(db_index=True)),
                ("updated_at", models.DateTimeField()),
                (
                    "revision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="schedules.revision"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="revision",
            name="schedule",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="revisions",
                to="schedules.schedule",
            ),
        ),
        migrations.CreateModel(
            name="Occurrence",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("scheduled_for", models.DateTimeField(db_index=True)),
                ("trigger", models.CharField(choices=[("due", "Due"), ("manual", "Manual")], max_length=6)),
                ("requested_by", models.TextField(default="")),
                (
                    "retry_of",
                    models.UUIDField(help_text="The occurrence whose incomplete work this one repeats.", null=True),
                ),
                ("idempotency_key", models.CharField(default="", max_length=64)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("dispatched", "Dispatched"),
                            ("skipped", "Skipped"),
                            ("deferred", "Deferred"),
                            ("failed", "Failed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField(default="")),
                (
                    "missed",
                    models.IntegerField(
                        default=0, help_text="Later due times that passed before this one was handled."
                    ),
                ),
                ("last_missed_at", models.DateTimeField(null=True)),
                ("priority", models.CharField(default="normal", max_length=6)),
                ("dispatch_count", models.IntegerField(default=0, help_text="Follow-ups included.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("submitted_at", models.DateTimeField(help_text="When nothing was left to submit.", null=True)),
                (
                    "finished_at",
                    models.DateTimeField(help_text="When nothing but follow-ups was left to run.", null=True),
                ),
                (
                    "reviewed",
                    models.BooleanField(
                        default=False, help_text="Whether any alerts that it calls for have been made."
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="occurrences", to="schedules.revision"
                    ),
                ),
                (
                    "schedule",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="occurrences",
                        to="schedules.schedule",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Dispatch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("scheduled_for", models.DateTimeField()),
                ("target", runs.text.CodePointText()),
                (
                    "follow_up",
                    models.CharField(default="", help_text="The one source that a follow-up asks.", max_length=100),
                ),
                ("run_id", models.UUIDField(unique=True)),
                ("template", models.CharField(max_length=32)),
                ("grant", models.BigIntegerField(null=True)),
                ("retry_of", models.UUIDField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reserved", "Reserved"),
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("cancelling", "Cancelling"),
                            ("completed", "Completed"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="reserved",
                        max_length=10,
                    ),
                ),
                ("has_run", models.BooleanField(default=False)),
                ("evidence_status", models.CharField(default="", max_length=8)),
                ("error", models.TextField(default="")),
                (
                    "reviewed",
                    models.BooleanField(default=False, help_text="For a follow-up: whether alerts have covered it."),
                ),
                ("created_at", models.DateTimeField()),
                ("updated_at", models.DateTimeField()),
                (
                    "occurrence",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dispatches",
                        to="schedules.occurrence",
                    ),
                ),
                (
                    "schedule",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dispatches",
                        to="schedules.schedule",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "dispatches",
            },
        ),
        migrations.AddConstraint(
            model_name="schedule",
            constraint=models.CheckConstraint(
                condition=models.Q(("enabled", True), ("next_run_at__isnull", True), _connector="OR"),
                name="schedule_not_due_while_paused",
            ),
        ),
        migrations.AddConstraint(
            model_name="schedule",
            constraint=models.CheckConstraint(
                condition=models.Q(("claim_holder", ""), ("claimed_until__isnull", False), _connector="OR"),
                name="schedule_claim_expires",
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("schedule", "number"), name="revision_one_per_number"),
        ),
        migrations.AddIndex(
            model_name="occurrence",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", True)),
                fields=["schedule", "outcome"],
                name="occurrence_unfinished",
            ),
        ),
        migrations.AddIndex(
            model_name="occurrence",
            index=models.Index(
                condition=models.Q(("retry_of__isnull", False)), fields=["schedule"], name="occurrence_retries"
            ),
        ),
        migrations.AddIndex(
            model_name="occurrence",
            index=models.Index(
                condition=models.Q(("submitted_at__isnull", True)), fields=["trigger"], name="occurrence_unsubmitted"
            ),
        ),
        migrations.AddIndex(
            model_name="occurrence",
            index=models.Index(
                condition=models.Q(("reviewed", False)), fields=["scheduled_for"], name="occurrence_unreviewed"
            ),
        ),
        migrations.AddConstraint(
            model_name="occurrence",
            constraint=models.UniqueConstraint(fields=("schedule", "scheduled_for"), name="occurrence_one_per_time"),
        ),
        migrations.AddConstraint(
            model_name="occurrence",
            constraint=models.UniqueConstraint(
                condition=models.Q(("idempotency_key__gt", "")),
                fields=("schedule", "idempotency_key"),
                name="occurrence_one_per_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="occurrence",
            constraint=models.CheckConstraint(
                condition=models.Q(("outcome", "dispatched"), models.Q(("reason", ""), _negated=True), _connector="OR"),
                name="occurrence_is_explained",
            ),
        ),
        migrations.AddIndex(
            model_name="dispatch",
            index=models.Index(
                fields=["occurrence", "follow_up", "state", "evidence_status"], name="dispatch_by_state"
            ),
        ),
        migrations.AddIndex(
            model_name="dispatch",
            index=models.Index(
                condition=models.Q(("state__in", ("reserved", "queued", "running", "cancelling"))),
                fields=["state"],
                name="dispatch_active",
            ),
        ),
        migrations.AddIndex(
            model_name="dispatch",
            index=models.Index(
                condition=models.Q(("follow_up__gt", ""), ("reviewed", False)),
                fields=["reviewed", "state"],
                name="follow_up_unreviewed",
            ),
        ),
        migrations.AddConstraint(
            model_name="dispatch",
            constraint=models.UniqueConstraint(
                models.F("schedule"),
                models.OrderBy(models.F("scheduled_for"), descending=True),
                models.F("target"),
                models.F("follow_up"),
                name="dispatch_one_per_target",
            ),
        ),
        migrations.AddConstraint(
            model_name="dispatch",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("state__in", ["reserved", "queued", "running", "cancelling", "completed", "failed", "cancelled"])
                ),
                name="dispatch_state_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="dispatch",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("has_run", True), ("state", "reserved"), models.Q(("error", ""), _negated=True), _connector="OR"
                ),
                name="dispatch_is_explained",
            ),
        ),
    ]
