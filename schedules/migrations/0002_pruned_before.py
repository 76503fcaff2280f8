import re
from datetime import UTC, datetime
from typing import Any

from django.db import connections, migrations, models


def note_earlier_pruning(apps: Any, schema_editor: Any) -> None:
    """Release 1.0.0 said only in the audit log how far it had pruned."""
    schedules = apps.get_model("schedules", "Schedule").objects.using(schema_editor.connection.alias)
    if not schedules.exists() or "access_auditentry" not in connections["default"].introspection.table_names():
        return
    with connections["default"].cursor() as cursor:
        cursor.execute("SELECT name FROM access_auditentry WHERE action = 'pruned' AND name NOT LIKE '%, 0 occ%'")
        times = [time for (name,) in cursor.fetchall() for time in re.findall("from before (.+) UTC", name)]
    if times:
        before = datetime.fromisoformat(max(times)).replace(tzinfo=UTC)
        schedules.filter(created_at__lt=before).update(pruned_before=before)


class Migration(migrations.Migration):
    dependencies = [("schedules", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="schedule",
            name="pruned_before",
            field=models.DateTimeField(help_text="Pruning has removed occurrences from before this.", null=True),
        ),
        migrations.RunPython(note_earlier_pruning, migrations.RunPython.noop),
    ]
