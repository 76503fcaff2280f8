from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("inventory", "0009_asset_in_zone"),
    ]

    operations = [
        migrations.AddField(
            model_name="asset",
            name="shodan",
            field=models.JSONField(help_text="What Shodan lists at its addresses, and `checked_at`.", null=True),
        ),
    ]
