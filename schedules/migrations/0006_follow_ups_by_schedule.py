from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schedules", "0005_grants_are_a_record"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="dispatch",
            name="follow_up_unreviewed",
        ),
        migrations.AddIndex(
            model_name="dispatch",
            index=models.Index(
                condition=models.Q(("follow_up__gt", ""), ("reviewed", False)),
                fields=["schedule", "reviewed", "state"],
                name="follow_up_unreviewed",
            ),
        ),
    ]
