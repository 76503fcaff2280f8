from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schedules", "0004_delay_reason"),
    ]

    operations = [
        migrations.AddField(
            model_name="schedule",
            name="pending_grants",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="schedule",
            name="switches",
            field=models.IntegerField(default=0, help_text="How often it was paused or resumed since its revision."),
        ),
        migrations.AddIndex(
            model_name="schedule",
            index=models.Index(
                condition=models.Q(("pending_grants__isnull", False)), fields=["id"], name="schedule_owes_grants"
            ),
        ),
    ]
