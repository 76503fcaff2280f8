"""The largest body that each path takes. The web server keeps none that is larger, and the reply is a 413."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from harvestview.access.api_gate import is_for_api
from harvestview.lib.web.api import MIB, declared_length
from runs.exchange.importing import LIMITS


def limit_for(path: str) -> int:
    """Never below the limit of the API route there, which is the one that its 413 names."""
    return _import_limits().get(path, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


@cache
def _import_limits() -> dict[str, int]:
    return {
        reverse("api:import_run"): LIMITS["jsonl"],
        reverse("api:import_database"): LIMITS["sqlite"],
        reverse("exchange:import"): LIMITS["sqlite"] + MIB,  # room for the form's framing
    }


class BodyLimitMiddleware(MiddlewareMixin):
    """For pages. It answers ahead of the CSRF check, which would miss the token in a body that was not kept."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        is_too_large = not is_for_api(request) and declared_length(request) > limit_for(request.path_info)
        return render(request, "413.html", status=413) if is_too_large else None
