"""Text that both databases store, and sort, alike."""

import re
from typing import Annotated, Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from pydantic import AfterValidator

# PostgreSQL refuses NUL, and a lone surrogate has no UTF-8 form.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """For text that must be kept whatever it holds."""
    return _UNSTORABLE.sub("\ufffd", text)


def _refuse_unstorable(text: str) -> str:
    if _UNSTORABLE.search(text):
        raise ValueError("Text cannot hold NUL characters or lone surrogates")
    return text


# For text that someone typed, and can correct.
Text = Annotated[str, AfterValidator(_refuse_unstorable)]


class CodePointText(models.TextField):  # type: ignore[type-arg]
    """Sorts by code point, as Python and SQLite do, whatever locale PostgreSQL was set up with."""

    def db_parameters(self, connection: BaseDatabaseWrapper) -> dict[str, Any]:
        collation = "C" if connection.vendor == "postgresql" else None
        return super().db_parameters(connection) | {"collation": collation}
