from typing import Any

from django.db import migrations, models

from runs.engine.sources import registry


def record_witnesses(apps: Any, schema_editor: Any) -> None:
    """1.0.0 recorded none, and read the declarations whenever it read evidence."""
    executions = apps.get_model("runs", "Execution").objects.using(schema_editor.connection.alias)
    sources, actions = executions.filter(kind="source"), executions.filter(kind="action")
    sources.filter(name__in=[name for name, source in registry().items() if source.witness]).update(witness_of=["*"])
    sources.filter(name__in=[name for name, source in registry().items() if source.sampler]).update(sampler=True)
    actions.filter(name__startswith="page:").update(witness_of=["*"])
    actions.filter(name="dns-brute").update(witness_of=["hostname", "ip"])
    actions.filter(name="dns-resolve").update(witness_of=["ip"])


class Migration(migrations.Migration):
    dependencies = [("runs", "0002_append_only_events")]

    operations = [
        migrations.AddField(
            "execution",
            "witness_of",
            models.JSONField(default=list, help_text="The types of finding to whose absence it can testify."),
        ),
        migrations.AddField(
            "execution",
            "sampler",
            models.BooleanField(default=False, help_text="It answers with a random part of what it holds."),
        ),
        migrations.RunPython(record_witnesses, migrations.RunPython.noop),
    ]
