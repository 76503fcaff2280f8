from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("alerts", "0005_problems"),
    ]

    operations = [
        migrations.AddField(
            model_name="delivery",
            name="failures",
            field=models.JSONField(default=list, help_text="The `at` and `reason` of the latest tries that failed."),
        ),
        migrations.AddField(
            model_name="delivery",
            name="recipients",
            field=models.JSONField(default=dict, help_text="A `sending.Recipients`."),
        ),
        migrations.AlterField(
            model_name="delivery",
            name="sent_at",
            field=models.DateTimeField(
                help_text="One that failed has it too, if some recipients were reached.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="delivery",
            name="state",
            field=models.CharField(
                choices=[("pending", "Pending"), ("sent", "Sent"), ("failed", "Failed"), ("discarded", "Discarded")],
                default="pending",
                max_length=9,
            ),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(condition=models.Q(("state", "failed")), fields=["created_at"], name="delivery_failed"),
        ),
    ]
