"""Keeps each app in its own database."""

from typing import Any

from django.apps import apps
from django.db.models import Model


def _alias(app_label: str) -> str:
    package = apps.get_app_config(app_label).name.partition(".")[0]
    return package if package in ("runs", "schedules") else "default"


class Router:
    """Apps in the `runs` and `schedules` packages use the database of that name; all others use `default`."""

    def db_for_read(self, model: type[Model], **hints: Any) -> str:
        return _alias(model._meta.app_label)

    db_for_write = db_for_read

    def allow_relation(self, first: Model, second: Model, **hints: Any) -> bool:
        return _alias(first._meta.app_label) == _alias(second._meta.app_label)

    def allow_migrate(self, db: str, app_label: str, **hints: Any) -> bool:
        return db == _alias(app_label)
