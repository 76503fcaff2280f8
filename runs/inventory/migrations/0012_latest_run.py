from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("inventory", "0011_asset_review"),
    ]

    operations = [
        migrations.AddField(
            model_name="asset",
            name="as_of",
            field=models.BigIntegerField(help_text="Its times in this second stand for `Target.latest_at`.", null=True),
        ),
        migrations.AddField(
            model_name="target",
            name="latest_at",
            field=models.DateTimeField(help_text="What its assets' times of `as_of` stand for.", null=True),
        ),
        migrations.AddField(
            model_name="target",
            name="repeat",
            field=models.JSONField(help_text="A `repeats.Repeat`.", null=True),
        ),
    ]
