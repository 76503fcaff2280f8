"""Working with many rows at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import connections, models, router
from django.db.backends.base.base import BaseDatabaseWrapper

T = TypeVar("T")

_MOST_VARIABLES = 999  # that every build of SQLite takes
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
        (index, _converter(field, database))
        for index, field in enumerate(varying)
        if not isinstance(field.target_field if isinstance(field, models.ForeignKey) else field, _PLAIN_FIELDS)
    ]

    def prepared() -> Iterator[list[Any]]:
        for row in rows:
            values = list(row)
            for index, convert in converted:
                values[index] = convert(values[index])
            yield values

    columns = [str(field.column) for field in (*varying, *fields.values())]
    insert_prepared(database, model._meta.db_table, columns, prepared(), constants)


def insert_prepared(
    database: BaseDatabaseWrapper,
    table: str,
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    constants: Sequence[Any] = (),
) -> None:
    """Inserts values that are already what the driver wants. `constants` fill the last columns of every row."""
    quote = database.ops.quote_name
    into = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with database.cursor() as cursor, database.wrap_database_errors:
        if database.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for values in rows:
                    copy.write_row([*values, *constants])
        else:
            # Three times as fast as `executemany`, which binds the constants and sets up the checks for every row.
            width = len(columns) - len(constants)
            select, row = f"SELECT *{', %s' * len(constants)}", f"({', '.join(['%s'] * width)})"
            for some in chunks(rows, (_MOST_VARIABLES - len(constants)) // width):
                statement = f"INSERT INTO {into} {select} FROM (VALUES {', '.join([row] * len(some))})"
                cursor.execute(statement, [*constants, *chain.from_iterable(some)])


def update_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row is a primary key, and then new values for the fields `names`. Far faster than `bulk_update`."""
    database = connections[router.db_for_write(model)]
    by_name = {field.name: field for field in model._meta.concrete_fields}
    fields = [*(by_name[name] for name in names), model._meta.pk]
    table = database.ops.quote_name(model._meta.db_table)
    *columns, key = (database.ops.quote_name(str(field.column)) for field in fields)
    converters = [_converter(field, database) for field in fields]
    prepared = [[convert(value) for convert, value in zip(converters, (*row[1:], row[0]), strict=True)] for row in rows]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            arrays = ", ".join(f"%s::{field.db_type(database)}[]" for field in fields)
            cursor.execute(
                f"UPDATE {table} SET {', '.join(f'{column} = given.{column}' for column in columns)} "
                f"FROM unnest({arrays}) AS given ({', '.join(columns)}, {key}) WHERE {table}.{key} = given.{key}",
                [[row[index] for row in prepared] for index in range(len(fields))],
            )
        else:
            assignments = ", ".join(f"{column} = %s" for column in columns)
            cursor.executemany(f"UPDATE {table} SET {assignments} WHERE {key} = %s", prepared)


def _converter(field: "models.Field[Any, Any]", database: BaseDatabaseWrapper) -> Callable[[Any], Any]:
    stored_as = field.target_field if isinstance(field, models.ForeignKey) else field
    if isinstance(stored_as, models.UUIDField) and not database.features.has_native_uuid_field:
        return lambda value: value and value.hex
    convert = partial(stored_as.get_db_prep_save, connection=database)
    # Row after row tends to have the same time, and converting one costs more than writing the row.
    return lru_cache(maxsize=8)(convert) if isinstance(stored_as, models.DateTimeField) else convert
