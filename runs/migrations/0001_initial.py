import uuid

import django.db.models.deletion
from django.db import migrations, models

import runs.text


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("holder", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("host", models.TextField()),
                ("scheduler", models.BooleanField()),
                ("worker", models.BooleanField()),
                ("beat_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="RunTemplate",
            fields=[
                ("digest", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("options", models.JSONField()),
                ("sources", models.JSONField()),
                ("activities", models.JSONField()),
                ("recipe_fingerprints", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Grant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "series",
                    models.CharField(
                        default="", help_text="Whose runs it covers; blank for a single run.", max_length=36
                    ),
                ),
                ("target", models.TextField()),
                ("activity", models.CharField(choices=[("P1", "P1"), ("P2", "P2")], max_length=2)),
                ("note", models.TextField(default="")),
                ("granted_by", models.TextField()),
                ("granted_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(null=True)),
                ("withdrawn_by", models.TextField(default="")),
                ("withdrawn_at", models.DateTimeField(null=True)),
            ],
            options={
                "indexes": [models.Index(fields=["series", "target"], name="grant_by_series")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("series__gt", ""), ("withdrawn_at__isnull", True)),
                        fields=("series", "target"),
                        name="grant_one_current_per_target",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("target", runs.text.CodePointText()),
                (
                    "origin",
                    models.CharField(
                        choices=[("local", "Local"), ("imported", "Imported")], default="local", max_length=8
                    ),
                ),
                (
                    "trial",
                    models.BooleanField(default=False, help_text="A try of a recipe, which the inventory ignores."),
                ),
                ("retry_of", models.UUIDField(null=True)),
                ("idempotency_key", models.CharField(default="", max_length=64)),
                ("batch", models.CharField(default="", help_text="Runs that were submitted together.", max_length=36)),
                (
                    "series",
                    models.CharField(default="", help_text="Batches that go one behind another.", max_length=36),
                ),
                ("priority", models.SmallIntegerField(choices=[(0, "low"), (1, "normal"), (2, "high")], default=1)),
                ("turn", models.BigIntegerField(default=0, help_text="Within a priority, the lowest goes first.")),
                (
                    "held_for",
                    models.CharField(default="", help_text="The source whose allowance it awaits.", max_length=100),
                ),
                ("slot", models.SmallIntegerField(null=True)),
                ("lease_holder", models.CharField(default="", max_length=32)),
                ("lease_expires_at", models.DateTimeField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("cancelling", "Cancelling"),
                            ("completed", "Completed"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("error", models.TextField(default="")),
                ("created_at", models.DateTimeField()),
                ("started_at", models.DateTimeField(null=True)),
                ("cancellation_requested_at", models.DateTimeField(null=True)),
                ("completed_at", models.DateTimeField(null=True)),
                ("last_sequence", models.IntegerField(default=0)),
                (
                    "evidence_status",
                    models.CharField(
                        choices=[("complete", "Complete"), ("partial", "Partial"), ("failed", "Failed")],
                        default="",
                        max_length=8,
                    ),
                ),
                ("result_count", models.IntegerField(default=0)),
                ("imported_artifacts", models.JSONField(default=list)),
                (
                    "inventory_position",
                    models.IntegerField(help_text="Its place among its target's runs in the inventory.", null=True),
                ),
                (
                    "grant",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="runs",
                        to="runs.grant",
                    ),
                ),
                (
                    "template",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="runs",
                        to="runs.runtemplate",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("action", models.TextField()),
                ("data", models.JSONField()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="checkpoints", to="runs.run"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Screenshot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("hostname", runs.text.CodePointText()),
                ("url", models.TextField()),
                ("size", models.IntegerField()),
                ("sha256", models.CharField(max_length=64)),
                ("taken_at", models.DateTimeField()),
                ("png", models.BinaryField()),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="screenshots",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "ordering": ["hostname"],
            },
        ),
        migrations.CreateModel(
            name="Resolution",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", runs.text.CodePointText()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("resolved", "Resolved"),
                            ("nxdomain", "Nxdomain"),
                            ("no-data", "No Data"),
                            ("error", "Error"),
                        ],
                        max_length=8,
                    ),
                ),
                ("a", models.JSONField(default=list)),
                ("aaaa", models.JSONField(default=list)),
                ("cname", models.JSONField(default=list)),
                ("wildcard", models.BooleanField(default=False)),
                ("dangling", models.BooleanField(default=False, help_text="Its CNAME points at nothing.")),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="resolutions",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("run", "name"), name="resolution_one_per_name")],
            },
        ),
        migrations.CreateModel(
            name="RecipeFailure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("series", models.CharField(db_index=True, max_length=36)),
                ("target", runs.text.CodePointText()),
                ("recipe", runs.text.CodePointText()),
                ("cause", models.TextField()),
                ("detail", models.TextField()),
                ("since", models.DateTimeField()),
                ("last_at", models.DateTimeField()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="recipe_failures", to="runs.run"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("target", "recipe"), name="recipe_failure_latest_only")
                ],
            },
        ),
        migrations.CreateModel(
            name="PageSnapshot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("target", models.TextField()),
                ("recipe", models.TextField()),
                ("url", models.TextField()),
                ("url_digest", models.CharField(max_length=32)),
                ("worked", models.BooleanField()),
                ("html", models.TextField()),
                ("captured_at", models.DateTimeField()),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="page_snapshots",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("target", "recipe", "url_digest", "worked"), name="snapshot_latest_only"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("type", runs.text.CodePointText()),
                ("value", runs.text.CodePointText()),
                ("sources", models.JSONField(default=list)),
                ("actions", models.JSONField(default=list)),
                ("details", models.JSONField(null=True)),
                (
                    "imported_fields",
                    models.JSONField(help_text="Whatever else an imported finding carried.", null=True),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="findings",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "ordering": ["type", "value"],
                "constraints": [models.UniqueConstraint(fields=("run", "type", "value"), name="finding_one_per_value")],
            },
        ),
        migrations.CreateModel(
            name="Execution",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.IntegerField()),
                ("kind", models.CharField(choices=[("source", "Source"), ("action", "Action")], max_length=6)),
                ("name", models.TextField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("completed", "Completed"),
                            ("partial", "Partial"),
                            ("rate-limited", "Rate Limited"),
                            ("failed", "Failed"),
                            ("skipped", "Skipped"),
                        ],
                        default="waiting",
                        max_length=12,
                    ),
                ),
                ("started_at", models.DateTimeField(null=True)),
                ("duration_ms", models.FloatField(default=0)),
                ("result_count", models.IntegerField(default=0)),
                ("stop_reason", models.TextField(default="")),
                ("error_type", models.TextField(default="")),
                ("detail", models.TextField(default="", help_text="What happened, in a sentence for the operator.")),
                (
                    "rejected",
                    models.JSONField(default=dict, help_text="Values that were turned down, counted by reason."),
                ),
                ("retry_at", models.DateTimeField(help_text="When the provider is worth asking again.", null=True)),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="executions",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "constraints": [
                    models.UniqueConstraint(fields=("run", "kind", "name"), name="execution_one_per_producer")
                ],
            },
        ),
        migrations.CreateModel(
            name="RunEvent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("sequence", models.IntegerField()),
                ("type", models.CharField(max_length=40)),
                ("version", models.SmallIntegerField()),
                ("at", models.DateTimeField()),
                ("data", models.JSONField()),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="runs.run",
                    ),
                ),
            ],
            options={
                "ordering": ["sequence"],
                "constraints": [models.UniqueConstraint(fields=("run", "sequence"), name="event_one_per_sequence")],
            },
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["created_at", "id"], name="run_by_age"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["target", "created_at"], name="run_by_target"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["status", "created_at"], name="run_by_status"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("completed_at__isnull", False)),
                fields=["evidence_status", "created_at"],
                name="run_by_evidence",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(
                    ("completed_at__isnull", False),
                    ("inventory_position__isnull", True),
                    ("started_at__isnull", False),
                    ("trial", False),
                ),
                fields=["target", "completed_at"],
                name="run_awaits_inventory",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("status", "queued")),
                fields=["held_for", "-priority", "turn", "created_at"],
                name="run_queue",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(("status", "queued")), fields=["series", "priority", "turn"], name="run_series_queue"
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("status__in", ["queued", "running", "cancelling", "completed", "failed", "cancelled"])
                ),
                name="run_status_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("slot__isnull", False)), fields=("slot",), name="run_one_per_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("lease_expires_at__isnull", False),
                        ("slot__isnull", False),
                        ("status__in", ("running", "cancelling")),
                    ),
                    models.Q(
                        models.Q(("status__in", ("running", "cancelling")), _negated=True),
                        ("lease_holder", ""),
                        ("slot__isnull", True),
                    ),
                    _connector="OR",
                ),
                name="run_leased_while_executing",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("completed_at__isnull", False), ("status__in", ("completed", "failed", "cancelled"))),
                    models.Q(
                        models.Q(("status__in", ("completed", "failed", "cancelled")), _negated=True),
                        ("completed_at__isnull", True),
                        ("evidence_status", ""),
                    ),
                    _connector="OR",
                ),
                name="run_has_an_end_once_finished",
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("idempotency_key__gt", "")), fields=("idempotency_key",), name="run_one_per_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="screenshot",
            constraint=models.UniqueConstraint(fields=("run", "hostname"), name="screenshot_one_per_host"),
        ),
    ]
