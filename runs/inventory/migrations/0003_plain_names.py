from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("inventory", "0002_search_index"),
    ]

    operations = [
        migrations.RenameField(model_name="target", old_name="standings", new_name="producers"),
        migrations.AlterField(
            model_name="target",
            name="producers",
            field=models.JSONField(default=dict, help_text="A `state.ProducerState` for each source and action."),
        ),
        migrations.AlterField(
            model_name="asset",
            name="dns",
            field=models.JSONField(help_text="A `state.Dns`.", null=True),
        ),
        migrations.AlterField(
            model_name="asset",
            name="sightings",
            field=models.JSONField(help_text="A `state.Sighting` for each source and action that has reported it."),
        ),
    ]
