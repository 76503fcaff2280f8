from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0007_secrets"),
    ]

    operations = [
        migrations.AddField(
            model_name="grant",
            name="replaced",
            field=models.BooleanField(default=False, help_text="Whether it ended because one with other terms began."),
        ),
    ]
