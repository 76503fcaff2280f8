from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("alerts", "0001_initial"),
        ("schedules", "0001_initial"),
    ]

    operations = [
        migrations.RenameModel(
            old_name="Trouble",
            new_name="Failure",
        ),
    ]
