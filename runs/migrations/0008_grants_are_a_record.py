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
        migrations.AddField(
            model_name="grant",
            name="newly_withdrawn",
            field=models.BooleanField(default=False, help_text="Withdrawn by hand since its series was last saved."),
        ),
    ]
