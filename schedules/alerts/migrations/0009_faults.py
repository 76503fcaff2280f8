from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("alerts", "0008_tags_and_weekly_report"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fault",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                (
                    "host",
                    models.TextField(
                        default="", help_text="The machine that has it, or blank for the whole installation."
                    ),
                ),
                ("reason", models.TextField()),
                ("remedy", models.TextField()),
                ("since", models.DateTimeField()),
                ("seen_at", models.DateTimeField()),
                (
                    "has_lasted",
                    models.BooleanField(default=False, help_text="Until then it may pass, and is not shown."),
                ),
                ("is_announced", models.BooleanField(default=False)),
                (
                    "ended_at",
                    models.DateTimeField(help_text="One that was announced stays until the recovery is.", null=True),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("name", "host"), name="fault_one_per_machine")],
            },
        ),
    ]
