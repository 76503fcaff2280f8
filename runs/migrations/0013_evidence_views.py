"""The views behind `Finding` and `Resolution`. What is written to them goes to the plain tables.

A migration that alters one of the tables that they name must drop them first, and create them again.
"""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_COLUMNS = {
    "finding": ("type", "value", "sources", "actions", "details", "dated", "imported_fields"),
    "resolution": ("name", "status", "a", "aaaa", "cname", "wildcard", "dangling", "records"),
}
_REFUSAL = "the evidence of a compacted run cannot be changed"


def _view(name: str) -> str:
    columns = ", ".join(_COLUMNS[name])
    # Without the cast SQLite holds the two halves to differ in type, and sorts a whole run to give one page of it.
    return f"""
        CREATE VIEW runs_{name} AS
        SELECT id, run_id, {columns} FROM runs_plain{name} plain
        WHERE NOT EXISTS (SELECT 1 FROM runs_compactedrun WHERE run_id = plain.run_id)
        UNION ALL
        SELECT CAST(-(shared.id * 1000000 + run.number) AS bigint), run.run_id, {columns}
        FROM runs_compactedrun run CROSS JOIN runs_shared{name} shared
        WHERE shared.group_id = run.group_id
        AND run.number BETWEEN shared.first_number AND coalesce(shared.last_number, run.number)
    """


def _triggers(name: str, vendor: str) -> list[str]:
    view, table, names = f"runs_{name}", f"runs_plain{name}", ("run_id", *_COLUMNS[name])
    columns, values = ", ".join(names), ", ".join(f"NEW.{column}" for column in names)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({values})"
    update = f"UPDATE {table} SET ({columns}) = ({values}) WHERE id = OLD.id"
    delete = f"DELETE FROM {table} WHERE id = OLD.id"
    if vendor == "sqlite":
        refuse = f"SELECT RAISE(ABORT, '{_REFUSAL}') WHERE OLD.id < 0"
        bodies = {"insert": insert, "update": f"{refuse}; {update}", "delete": f"{refuse}; {delete}"}
        return [
            f"CREATE TRIGGER {name}_{event} INSTEAD OF {event} ON {view} BEGIN {body}; END"
            for event, body in bodies.items()
        ]
    return [
        f"""
        CREATE FUNCTION write_{name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF TG_OP = 'INSERT' THEN {insert} RETURNING id INTO NEW.id;
            ELSIF OLD.id < 0 THEN RAISE integrity_constraint_violation USING MESSAGE = '{_REFUSAL}';
            ELSIF TG_OP = 'UPDATE' THEN {update};
            ELSE {delete}; RETURN OLD;
            END IF;
            RETURN NEW;
        END $$
        """,
        f"CREATE TRIGGER {name}_write INSTEAD OF INSERT OR UPDATE OR DELETE ON {view} "
        f"FOR EACH ROW EXECUTE FUNCTION write_{name}()",
    ]


def create_views(_: object, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for name in _COLUMNS:
        for statement in (_view(name), *_triggers(name, schema_editor.connection.vendor)):
            schema_editor.execute(statement)


def drop_views(_: object, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for name in _COLUMNS:
        schema_editor.execute(f"DROP VIEW runs_{name}")
        if schema_editor.connection.vendor == "postgresql":
            schema_editor.execute(f"DROP FUNCTION write_{name}")


class Migration(migrations.Migration):
    dependencies = [("runs", "0012_shared_evidence")]
    operations = [migrations.RunPython(create_views, drop_views)]
