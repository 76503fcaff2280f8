from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.utils import timezone

from harvestview.lib.encryption import EncryptedText, encrypt_column
from runs.models.options import OptionsField


def encrypt_headers(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    model = apps.get_model("runs", "RunTemplate")
    for digest in encrypt_column(editor, model, "options", OptionsField()):
        model.objects.using(editor.connection.alias).filter(pk=digest).update(secrets_stored_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("runs", "0006_read_since")]

    operations = [
        migrations.CreateModel(
            name="SourceSetting",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("key", EncryptedText(default="")),
                ("allowance", models.TextField(default="", help_text="Written as HARVESTVIEW_SOURCE_<NAME>_RATE is.")),
                ("changed_at", models.DateTimeField(auto_now=True)),
                ("changed_by", models.TextField()),
            ],
        ),
        migrations.AddField(
            "runtemplate", "secrets_stored_at", models.DateTimeField(null=True, help_text="Null if it holds no secret.")
        ),
        migrations.RunPython(encrypt_headers),
        # The column stays as it is, and SQLite would copy the table.
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("runtemplate", "options", OptionsField())]
        ),
    ]
