"""Renames the tables of findings and DNS answers, which copies no row, so that views can take their names."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def _renamed(name: str) -> migrations.SeparateDatabaseAndState:
    rename = migrations.RenameModel(name, f"Plain{name}")
    run: models.ForeignKey[Any, Any] = models.ForeignKey(
        "runs.run", django.db.models.deletion.CASCADE, db_index=False, related_name="+"
    )
    # Wrapped, so that Django leaves the content type, and with it the permissions, to the view's model.
    return migrations.SeparateDatabaseAndState(
        database_operations=[rename],
        state_operations=[
            rename,
            migrations.AlterField(f"plain{name.lower()}", "run", run),
            migrations.AlterModelOptions(f"plain{name.lower()}", {"default_permissions": ()}),
        ],
    )


class Migration(migrations.Migration):
    dependencies = [("runs", "0010_set_aside")]
    operations = [_renamed("Finding"), _renamed("Resolution")]
