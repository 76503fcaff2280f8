from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0009_run_by_time_run"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="run",
            name="run_awaits_inventory",
        ),
        migrations.AddField(
            model_name="run",
            name="inventory_error",
            field=models.TextField(help_text="Why it was last set aside.", null=True),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(
                    ("completed_at__isnull", False),
                    ("inventory_error__isnull", True),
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
                condition=models.Q(("inventory_error__isnull", False), ("inventory_position__isnull", True)),
                fields=["target", "completed_at"],
                name="run_set_aside",
            ),
        ),
    ]
