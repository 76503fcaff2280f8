"""Working with many rows at once."""

import time
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any, TypeAlias, TypeVar

from django.db import connections, models, router
from django.db.backends.base.base import BaseDatabaseWrapper

T = TypeVar("T")
_Field: TypeAlias = "models.Field[Any, Any]"

_ROWS_AT_ONCE = 5000
# The longest that SQLite lets a waiting writer sleep between its tries.
_WRITERS_LOOK_SECONDS = 0.1
_MOST_VARIABLES = 999  # that every build of SQLite takes
# Their Python values are already what the database driver wants.
_PLAIN_FIELDS = (models.CharField, models.TextField, models.IntegerField, models.BooleanField)


def chunks(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def delete_in_steps(rows: "models.QuerySet[Any]", size: int = _ROWS_AT_ONCE) -> None:
    """Commits each step, and pauses after it, since SQLite has no queue in which other writers could get their turn."""
    some = rows.model._base_manager.filter(pk__in=rows.order_by().values("pk")[:size])
    while True:
        began = time.monotonic()
        if some.delete()[0] < size:
            return
        time.sleep(min(time.monotonic() - began, _WRITERS_LOOK_SECONDS))


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]], **shared: Any) -> None:
    """Inserts `rows`, which hold the fields `names`. Other fields take their `shared` value or their default.

    Several times faster than `bulk_create`, which builds a model and prepares every field for every row.
    Foreign keys are given as IDs. Call it inside a transaction.
    """
    database = connections[router.db_for_write(model)]
    fields = {field.name: field for field in model._meta.concrete_fields if field is not model._meta.auto_field}
    if unknown := shared.keys() - (fields.keys() - names):
        raise TypeError(f"{model.__name__} has no further field {', '.join(unknown)}")
    for some in chunks(rows, _ROWS_AT_ONCE):
        varying = dict(zip(names, zip(*some, strict=True), strict=True))
        # A column with one value is prepared and sent only once. The first stays, to give the number of rows.
        alike = {name: varying.pop(name)[0] for name in names[1:] if _is_uniform(fields[name], varying[name])}
        given, rest = shared | alike, [field for name, field in fields.items() if name not in varying]
        insert_prepared(
            database,
            model._meta.db_table,
            [str(field.column) for field in (*(fields[name] for name in varying), *rest)],
            zip(*(_prepared(fields[name], values, database) for name, values in varying.items()), strict=True),
            [
                field.get_db_prep_save(given[field.name] if field.name in given else field.get_default(), database)
                for field in rest
            ],
        )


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
            from psycopg.adapt import PyFormat, Transformer  # Here, to spare an installation on SQLite its memory.

            dumped = Transformer(database.connection).dump_sequence(constants, [PyFormat.TEXT] * len(constants))
            texts = [None if value is None else bytes(value).decode() for value in dumped]
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for values in rows:
                    copy.write_row([*values, *texts])
        else:
            # Three times as fast as `executemany`, which binds the constants and sets up the checks for every row.
            width = len(columns) - len(constants)
            select, row = f"SELECT *{', %s' * len(constants)}", f"({', '.join(['%s'] * width)})"
            for some in chunks(rows, (_MOST_VARIABLES - len(constants)) // width):
                statement = f"INSERT INTO {into} {select} FROM (VALUES {', '.join([row] * len(some))})"
                cursor.execute(statement, [*constants, *chain.from_iterable(some)])


def update_rows(model: type[models.Model], names: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row is a primary key, and then new values for the fields `names`. Far faster than `bulk_update`."""
    if not rows:
        return
    database = connections[router.db_for_write(model)]
    by_name = {field.name: field for field in model._meta.concrete_fields}
    fields = [*(by_name[name] for name in names), model._meta.pk]
    table = database.ops.quote_name(model._meta.db_table)
    *columns, key = (database.ops.quote_name(str(field.column)) for field in fields)
    keys, *values = zip(*rows, strict=True)
    prepared = [_prepared(field, column, database) for field, column in zip(fields, (*values, keys), strict=True)]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            arrays = ", ".join(f"%s::{field.db_type(database)}[]" for field in fields)
            cursor.execute(
                f"UPDATE {table} SET {', '.join(f'{column} = given.{column}' for column in columns)} "
                f"FROM unnest({arrays}) AS given ({', '.join(columns)}, {key}) WHERE {table}.{key} = given.{key}",
                [list(column) for column in prepared],
            )
        else:
            assignments = ", ".join(f"{column} = %s" for column in columns)
            cursor.executemany(f"UPDATE {table} SET {assignments} WHERE {key} = %s", list(zip(*prepared, strict=True)))


def _is_uniform(field: _Field, values: Sequence[Any]) -> bool:
    if isinstance(field, models.JSONField):  # To Python, though not to JSON, 1, 1.0 and true are equal.
        return all(value is values[0] for value in values)
    return values[0] == values[-1] and values.count(values[0]) == len(values)


def _prepared(field: _Field, values: Sequence[Any], database: BaseDatabaseWrapper) -> Sequence[Any]:
    stored_as = field.target_field if isinstance(field, models.ForeignKey) else field
    if isinstance(stored_as, _PLAIN_FIELDS):
        return values
    if isinstance(stored_as, models.UUIDField):
        return values if database.features.has_native_uuid_field else [value and value.hex for value in values]
    convert = partial(stored_as.get_db_prep_save, connection=database)
    # Row after row tends to have the same time, and converting one costs more than writing the row.
    return list(map(lru_cache(maxsize=8)(convert) if isinstance(stored_as, models.DateTimeField) else convert, values))
