from django.db import migrations, models

import harvestview.lib.fields


class Migration(migrations.Migration):
    dependencies = [
        ("allowances", "0001_initial"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="hold",
            name="hold_line",
        ),
        migrations.AddField(
            model_name="hold",
            name="paused_until",
            field=models.FloatField(default=0, help_text="After a passing fault. It is 0 once the run is in the line."),
        ),
        migrations.AddField(
            model_name="hold",
            name="target",
            field=harvestview.lib.fields.CodePointText(
                default="", help_text="Its run's, so that one index has the order of the line."
            ),
        ),
        migrations.AddIndex(
            model_name="hold",
            index=models.Index(fields=["source", "paused_until", "unanswered_since", "target"], name="hold_order"),
        ),
        migrations.AddIndex(
            model_name="hold",
            index=models.Index(condition=models.Q(("released", True)), fields=["source"], name="hold_released"),
        ),
    ]
