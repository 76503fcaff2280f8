from typing import Any

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models

import harvestview.lib.fields


def give_revisions_a_min_severity(apps: Apps, schema_editor: Any) -> None:
    revisions = apps.get_model("schedules", "Revision").objects
    for id, alerts in list(revisions.values_list("id", "alerts")):
        revisions.filter(id=id).update(alerts={"min_severity": "medium"} | alerts)


class Migration(migrations.Migration):
    dependencies = [
        ("alerts", "0004_start_cursors"),
    ]

    operations = [
        migrations.CreateModel(
            name="ToldProblem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subject", harvestview.lib.fields.CodePointText()),
                ("check_name", models.CharField(max_length=40, verbose_name="check")),
                ("target", harvestview.lib.fields.CodePointText()),
                ("severity", models.SmallIntegerField()),
                ("is_resolved", models.BooleanField()),
                ("at", models.DateTimeField(help_text="When the run ended that showed this.")),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="followupdigest",
            name="event_sum",
            field=models.BigIntegerField(
                help_text="`problems.event_sum` when it last looked for urgent ones.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="toldchange",
            index=models.Index(fields=["channel", "at"], name="told_by_age"),
        ),
        migrations.AddField(
            model_name="toldproblem",
            name="channel",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="told_problems",
                to="alerts.channel",
            ),
        ),
        migrations.AddConstraint(
            model_name="toldproblem",
            constraint=models.UniqueConstraint(
                fields=("channel", "subject", "check_name"), name="told_once_per_problem"
            ),
        ),
        migrations.RunPython(give_revisions_a_min_severity, migrations.RunPython.noop),
    ]
