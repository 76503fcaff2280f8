from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from harvestview.lib.encryption import encrypt_column
from runs.models.options import OptionsField


def encrypt_headers(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    encrypt_column(editor, apps.get_model("schedules", "Revision"), "run", OptionsField())


class Migration(migrations.Migration):
    dependencies = [("schedules", "0002_pruned_before")]

    operations = [
        migrations.RunPython(encrypt_headers),
        # The column stays as it is, and SQLite would copy the table.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("revision", "run", OptionsField())]
        ),
    ]
