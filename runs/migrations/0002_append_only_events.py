from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# SQLite drops a table's triggers when a migration rebuilds it: such a migration must create this one again.
_CREATE = {
    "sqlite": [
        "CREATE TRIGGER event_is_immutable BEFORE UPDATE ON runs_runevent "
        "BEGIN SELECT RAISE(ABORT, 'run events cannot be changed'); END"
    ],
    "postgresql": [
        "CREATE FUNCTION refuse_event_update() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'run events cannot be changed'; END $$",
        "CREATE TRIGGER event_is_immutable BEFORE UPDATE ON runs_runevent "
        "FOR EACH ROW EXECUTE FUNCTION refuse_event_update()",
    ],
}
_DROP = {
    "sqlite": "DROP TRIGGER event_is_immutable",
    "postgresql": "DROP FUNCTION refuse_event_update CASCADE",
}


def create_trigger(_: object, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for statement in _CREATE[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


def drop_trigger(_: object, schema_editor: BaseDatabaseSchemaEditor) -> None:
    schema_editor.execute(_DROP[schema_editor.connection.vendor])


class Migration(migrations.Migration):
    dependencies = [("runs", "0001_initial")]
    operations = [migrations.RunPython(create_trigger, drop_trigger)]
