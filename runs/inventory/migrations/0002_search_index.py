from contextlib import suppress

from django.db import DatabaseError, migrations, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_CREATE = {
    "sqlite": [
        "CREATE VIRTUAL TABLE inventory_search USING fts5"
        "(search_text, content='', columnsize=0, detail=none, tokenize='trigram case_sensitive 1')"
    ],
    "postgresql": [
        "CREATE EXTENSION IF NOT EXISTS pg_trgm",
        "CREATE INDEX inventory_search ON inventory_asset USING gin (search_text gin_trgm_ops)",
    ],
}
_DROP = {"sqlite": "DROP TABLE IF EXISTS inventory_search", "postgresql": "DROP INDEX IF EXISTS inventory_search"}


def create_index(_: object, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection
    if database.vendor == "postgresql":
        # Every run updates most of its target's assets. With room on their page, that touches no index.
        schema_editor.execute("ALTER TABLE inventory_asset SET (fillfactor = 50)")
    # A database may lack trigrams, or our user the right to add them. Searching is then only slower.
    with suppress(DatabaseError), transaction.atomic(using=database.alias):
        for statement in _CREATE[database.vendor]:
            schema_editor.execute(statement)


def drop_index(_: object, schema_editor: BaseDatabaseSchemaEditor) -> None:
    schema_editor.execute(_DROP[schema_editor.connection.vendor])


class Migration(migrations.Migration):
    dependencies = [("inventory", "0001_initial")]
    operations = [migrations.RunPython(create_index, drop_index)]
