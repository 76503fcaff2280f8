"""Tells a row that is there already from any other broken constraint, which is a fault that nothing may hide."""

from django.db import IntegrityError

_SQLITE = ("SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY")
_POSTGRESQL = "23505"


def raise_unless_duplicate(error: IntegrityError) -> None:
    cause = error.__cause__
    if getattr(cause, "sqlite_errorname", "") not in _SQLITE and getattr(cause, "sqlstate", "") != _POSTGRESQL:
        raise error
