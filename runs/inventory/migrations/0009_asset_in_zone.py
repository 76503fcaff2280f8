from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("inventory", "0008_fill_liveness")]

    operations = [
        migrations.AddField(
            model_name="asset",
            name="in_zone",
            field=models.BooleanField(help_text="Whether the target's zone accounts for a hostname.", null=True),
        ),
    ]
