"""Field types for text that both databases store, and sort, alike."""

from typing import Annotated, Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from pydantic import AfterValidator

from harvestview.lib.text import storable


def _refuse_unstorable(text: str) -> str:
    if storable(text) != text:
        raise ValueError("Text cannot hold NUL characters or lone surrogates")
    return text


# For text that someone typed, and can correct.
Text = Annotated[str, AfterValidator(_refuse_unstorable)]


class CodePointText(models.TextField):  # type: ignore[type-arg]
    """Sorts by code point, as Python and SQLite do, whatever locale PostgreSQL was set up with."""

    def db_parameters(self, connection: BaseDatabaseWrapper) -> dict[str, Any]:
        collation = "C" if connection.vendor == "postgresql" else None
        return super().db_parameters(connection) | {"collation": collation}
