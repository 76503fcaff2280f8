"""Stored run options, in which the values of recipes' headers are secrets."""

from collections.abc import Container
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

from harvestview.lib.encryption import Change, Encrypted
from runs.engine.crawl.recipe import MASK


class OptionsField(Encrypted, models.JSONField):
    forgotten = MASK

    def each_secret(self, value: Any, change: Change) -> Any:
        return _changed(value, change) if isinstance(value, dict) else value

    def from_db_value(self, value: Any, expression: Any, connection: BaseDatabaseWrapper) -> Any:
        parsed = models.JSONField.from_db_value(self, value, expression, connection)
        return super().from_db_value(parsed, expression, connection)


def secrets_in(options: dict[str, Any]) -> set[str]:
    return _header_values(options) - {"", MASK}


def lacks_secrets(options: dict[str, Any]) -> bool:
    """Whether a secret has been removed, so that its recipe cannot be run."""
    return MASK in _header_values(options)


def keeping_only(options: dict[str, Any], secrets: Container[str]) -> dict[str, Any]:
    return _changed(options, lambda secret: secret if secret in secrets else MASK)


def _header_values(options: dict[str, Any]) -> set[str]:
    return {value for recipe in options.get("pages", ()) for value in recipe["headers"].values()}


def _changed(options: dict[str, Any], change: Change) -> dict[str, Any]:
    if not secrets_in(options):
        return options
    pages = [
        recipe
        | {"headers": {name: text if text in ("", MASK) else change(text) for name, text in recipe["headers"].items()}}
        for recipe in options["pages"]
    ]
    return options | {"pages": pages}
