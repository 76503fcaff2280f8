"""Field types for text and times that both databases store, and sort, alike."""

import re
from datetime import UTC, datetime
from typing import Annotated, Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from pydantic import AfterValidator, BeforeValidator

from harvestview.lib.text import storable


def _refuse_unstorable(text: str) -> str:
    if storable(text) != text:
        raise ValueError("Text cannot hold NUL characters or lone surrogates")
    return text


# For text that someone typed, and can correct.
Text = Annotated[str, AfterValidator(_refuse_unstorable)]


def _restore_plus(value: object) -> object:
    """A time copied from a reply into a query string arrives with a space for the plus of its offset."""
    return re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", value) if isinstance(value, str) else value


def _in_utc(moment: datetime) -> datetime:
    if not 1900 <= moment.year <= 9000:
        raise ValueError("The year must be from 1900 to 9000")
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)


# A time that someone typed. It is in UTC if it has no offset.
Moment = Annotated[datetime, BeforeValidator(_restore_plus), AfterValidator(_in_utc)]


class CodePointText(models.TextField):  # type: ignore[type-arg]
    """Sorts by code point, as Python and SQLite do, whatever locale PostgreSQL was set up with."""

    def db_parameters(self, connection: BaseDatabaseWrapper) -> dict[str, Any]:
        collation = "C" if connection.vendor == "postgresql" else None
        return super().db_parameters(connection) | {"collation": collation}
