"""Working with many rows at once."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connections, models, router

T = TypeVar("T")

# Their Python values are already what the database driver wants.
_PLAIN_FIELDS = (models.CharField, models.TextField, models.IntegerField, models.BooleanField)


def chunks(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]], **shared: Any) -> None:
    """Inserts `rows`, which hold the fields `names`. Other fields take their `shared` value or their default.

    Several times faster than `bulk_create`, which builds a model and prepares every field for every row.
    Foreign keys are given as IDs. Call it inside a transaction.
    """
    database = connections[router.db_for_write(model)]
    fields = {field.name: field for field in model._meta.concrete_fields if field is not model._meta.auto_field}
    varying = [fields.pop(name) for name in names]
    constants = [
        field.get_db_prep_save(shared.pop(name) if name in shared else field.get_default(), database)
        for name, field in fields.items()
    ]
    if shared:
        raise TypeError(f"{model.__name__} has no field {', '.join(shared)}")
    converted = [
        (index, (field.target_field if isinstance(field, models.ForeignKey) else field).get_db_prep_save)
        for index, field in enumerate(varying)
        if not isinstance(field, _PLAIN_FIELDS)
    ]

    def prepared() -> Iterator[list[Any]]:
        for row in rows:
            values = [*row, *constants]
            for index, convert in converted:
                values[index] = convert(values[index], database)
            yield values

    quote = database.ops.quote_name
    columns = [quote(str(field.column)) for field in (*varying, *fields.values())]
    table = f"{quote(model._meta.db_table)} ({', '.join(columns)})"
    with database.cursor() as cursor, database.wrap_database_errors:
        if database.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for values in prepared():
                    copy.write_row(values)
        else:
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(columns))})", prepared())
