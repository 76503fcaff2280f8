import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Provider",
            fields=[
                (
                    "name",
                    models.TextField(help_text="A source's name, or `host:<name>`.", primary_key=True, serialize=False),
                ),
                (
                    "settings_digest",
                    models.CharField(default="", help_text="The settings that it was paced under.", max_length=8),
                ),
                ("used_at", models.FloatField(db_index=True, default=0)),
                ("window", models.JSONField(default=list, help_text="The requests that count against the allowance.")),
                (
                    "share",
                    models.FloatField(
                        default=1, help_text="How much of the allowance was in use just after `slowed_at`."
                    ),
                ),
                ("slowed_at", models.FloatField(default=0)),
                ("paused_at", models.FloatField(default=0)),
                ("paused_until", models.FloatField(default=0)),
                ("throttles", models.IntegerField(default=0, help_text="Since the last answer.")),
                ("failures", models.IntegerField(default=0, help_text="Since the last answer.")),
                ("failed_targets", models.JSONField(default=list)),
                (
                    "trips",
                    models.IntegerField(default=0, help_text="How often in a row it was left alone for failing."),
                ),
                (
                    "latencies",
                    models.JSONField(default=list, help_text="Of the latest answers, in milliseconds, oldest first."),
                ),
                (
                    "successes",
                    models.JSONField(default=list, help_text="Whether each of the latest executions got an answer."),
                ),
                ("last_error", models.TextField(default="")),
                ("last_error_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="hold",
                        serialize=False,
                        to="runs.run",
                    ),
                ),
                ("source", models.CharField(max_length=100)),
                ("unanswered_since", models.DateTimeField()),
                ("released", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [models.Index(fields=["released", "source", "unanswered_since"], name="hold_line")],
            },
        ),
        migrations.CreateModel(
            name="RequestTotal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("provider", models.TextField()),
                ("outcome", models.CharField(max_length=10)),
                ("http_status", models.SmallIntegerField(help_text="0 if no reply came.")),
                ("count", models.BigIntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("provider", "outcome", "http_status"), name="total_one_per_kind")
                ],
            },
        ),
    ]
