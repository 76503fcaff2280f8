from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from harvestview.lib.encryption import EncryptedText, encrypt_column


def encrypt_channels(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    for column in ("url", "signing_secret"):
        encrypt_column(editor, apps.get_model("alerts", "Channel"), column, EncryptedText())


class Migration(migrations.Migration):
    dependencies = [("alerts", "0006_recipients")]

    operations = [
        migrations.RunPython(encrypt_channels),
        # The columns stay as they are, and SQLite would copy the table.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("channel", "url", EncryptedText()),
                migrations.AlterField("channel", "signing_secret", EncryptedText(default="")),
            ]
        ),
    ]
