"""Notes the size of each database once a day, to tell how fast it grows."""

from datetime import timedelta

from django.db import connections
from django.utils import timezone

from harvestview.lib import disk_space
from harvestview.models import DatabaseSize

_KEPT = timedelta(days=7)


def note_sizes() -> None:
    today = timezone.now().date()
    for alias in connections:
        if not DatabaseSize.objects.filter(database=alias, day=today).exists():
            facts = {"vendor": connections[alias].vendor, "used": disk_space.size(alias).used}
            DatabaseSize.objects.get_or_create(database=alias, day=today, defaults=facts)
            DatabaseSize.objects.filter(database=alias, day__lt=today - _KEPT).delete()


def bytes_a_day(alias: str) -> float | None:
    """Over the last week. None until two days have been noted, and so again after the move to PostgreSQL."""
    noted = list(DatabaseSize.objects.filter(database=alias, vendor=connections[alias].vendor).order_by("day"))
    return (noted[-1].used - noted[0].used) / (noted[-1].day - noted[0].day).days if len(noted) > 1 else None
