from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("inventory", "0004_change_position"),
    ]

    operations = [
        migrations.AddField(
            model_name="asset",
            name="arrival",
            field=models.CharField(
                choices=[("baseline", "baseline"), ("late", "late"), ("new", "new")], default="baseline", max_length=8
            ),
        ),
        migrations.AddField(
            model_name="asset",
            name="dated",
            field=models.BigIntegerField(help_text="While it is late: its earliest date, in seconds.", null=True),
        ),
        migrations.AddField(
            model_name="target",
            name="itself",
            field=models.JSONField(default=dict, help_text="A `state.TargetState`."),
        ),
        migrations.AlterField(
            model_name="change",
            name="kind",
            field=models.CharField(
                choices=[
                    ("new", "new"),
                    ("changed", "changed"),
                    ("gone", "gone"),
                    ("returned", "returned"),
                    ("late", "late"),
                ],
                max_length=8,
            ),
        ),
    ]
