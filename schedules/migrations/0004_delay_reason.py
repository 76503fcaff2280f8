from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schedules", "0003_encrypt_headers"),
    ]

    operations = [
        migrations.AddField(
            model_name="occurrence",
            name="delay_reason",
            field=models.TextField(default="", help_text="What kept it waiting, if it was not dispatched at once."),
        ),
    ]
