import django.db.models.deletion
from django.db import migrations, models

import harvestview.lib.fields


class Migration(migrations.Migration):
    dependencies = [
        ("alerts", "0002_plain_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="followupdigest",
            name="last_tally",
            field=models.BigIntegerField(default=0, help_text="The inventory's newest `Tally` at that time."),
        ),
        migrations.AddField(
            model_name="followupdigest",
            name="looked_at",
            field=models.DateTimeField(help_text="When it last looked for something to tell.", null=True),
        ),
        migrations.AlterField(
            model_name="followupdigest",
            name="made_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.CreateModel(
            name="Cursor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("target", harvestview.lib.fields.CodePointText()),
                (
                    "positions",
                    models.JSONField(
                        help_text="For each of `choosing.topics`, the last `Change.position` that is told."
                    ),
                ),
                (
                    "skipped",
                    models.JSONField(
                        default=list, help_text="Later positions that 1.0.0, which went by runs, dealt with."
                    ),
                ),
                (
                    "channel",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cursors",
                        to="alerts.channel",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("channel", "target"), name="cursor_one_per_target")],
            },
        ),
        migrations.CreateModel(
            name="ToldChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("target", harvestview.lib.fields.CodePointText()),
                ("type", harvestview.lib.fields.CodePointText()),
                ("value", harvestview.lib.fields.CodePointText()),
                ("kind", models.CharField(max_length=8)),
                ("at", models.DateTimeField()),
                ("fingerprint", models.CharField(max_length=16)),
                (
                    "channel",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="alerts.channel",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["channel", "value"], name="told_by_value")],
            },
        ),
    ]
