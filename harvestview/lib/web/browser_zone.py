"""Shows times in the browser's zone, which the pages' script leaves in a cookie."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

_View = Callable[[HttpRequest], HttpResponse]
_known_zones = cache(available_timezones)


def middleware(get_response: _View) -> _View:
    def in_browser_zone(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get("harvestview_zone")
        with timezone.override(zone if zone and zone in _known_zones() else None):
            return get_response(request)

    return in_browser_zone
