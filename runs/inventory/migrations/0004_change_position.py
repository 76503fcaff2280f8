from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill_positions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    run = apps.get_model("runs", "Run").objects.filter(id=OuterRef("run_id")).order_by()
    target = apps.get_model("inventory", "Target").objects.filter(name=OuterRef(OuterRef("target")))
    # A run that has changes and no position yet is half taken in, and will get the next one.
    position = Coalesce("inventory_position", Subquery(target.values("position")) + 1)
    changes = apps.get_model("inventory", "Change").objects.using(schema_editor.connection.alias)
    changes.update(position=Coalesce(Subquery(run.values_list(position)), 0))


class Migration(migrations.Migration):
    dependencies = [("inventory", "0003_plain_names"), ("runs", "0002_append_only_events")]

    operations = [
        migrations.AddField(
            model_name="change",
            name="live",
            field=models.BooleanField(
                default=False, help_text="The hostname resolved in that run, and not by a wildcard."
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="position",
            field=models.IntegerField(
                default=0, help_text="Its run's `inventory_position`; 0 if 1.0.0 pruned the run."
            ),
        ),
        migrations.RunPython(fill_positions, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="change", index=models.Index(fields=["target", "position"], name="change_by_position")
        ),
    ]
