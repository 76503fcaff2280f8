"""Finding the one schedule that someone means."""

from django.db.models import Q

from harvestview.lib.errors import Conflict, NotFound
from harvestview.lib.messages import listed
from harvestview.lib.search import id_starts_with
from harvestview.lib.text import storable
from schedules.models import Schedule

# Shorter, and a mistyped name such as "db" could pass for the start of some other schedule's ID.
_SHORTEST_PREFIX = 4


def find_schedule(text: str) -> Schedule:
    """By its exact name, then by its name in any letter case, then by the start of its ID."""
    name = " ".join(storable(text).split())
    conditions = [Q(name=name), Q(name__iexact=name)]
    if len(name) >= _SHORTEST_PREFIX:
        conditions.append(id_starts_with(name))
    for condition in conditions:
        match list(Schedule.objects.filter(condition).select_related("revision").order_by("created_at")):
            case [schedule]:
                return schedule
            case [_, *_] as several:
                ids = listed([schedule.series for schedule in several], 5)
                raise Conflict(f"{name!r} fits several schedules. Give one of their IDs: {ids}.")
    raise NotFound(f"No schedule has the name or ID {name!r}. `harvestview schedules list` shows them.")
