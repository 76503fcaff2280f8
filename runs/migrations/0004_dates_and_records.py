from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0003_record_witnesses"),
    ]

    operations = [
        migrations.AddField(
            model_name="finding",
            name="dated",
            field=models.DateTimeField(
                help_text="The earliest time at which a provider says that it existed.", null=True
            ),
        ),
        migrations.AddField(
            model_name="resolution",
            name="records",
            field=models.JSONField(help_text="More that DNS said, such as the target's MX records.", null=True),
        ),
    ]
