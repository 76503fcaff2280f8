"""Stands before everything under /api/v1, known route or not: the key, the rate limit, and errors as JSON."""

import time
from collections.abc import Callable
from typing import cast

from django.conf import settings
from django.core.cache import cache
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponseRedirect, JsonResponse
from django.http.response import HttpResponseBase
from django.urls import is_valid_path

from harvestview.access import keys
from harvestview.lib.audit import Actor

_ROOT = "/api/v1/"
_EXPLANATIONS = {
    404: "There is no such route. /openapi.json lists them all.",
    405: "This route does not take that method. The Allow header lists those it takes.",
    500: "The server failed to answer. Its log says why.",
}


def is_for_api(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith(_ROOT)


class ApiGateMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not is_for_api(request):
            return self.get_response(request)
        response = cast(HttpResponseBase, convert_exception_to_response(self._admit)(request))
        if response.status_code < 400 or response.get("Content-Type", "").startswith("application/json"):
            return response
        # Django and ninja answer these themselves, with a page or plain text.
        detail = _EXPLANATIONS.get(response.status_code, response.reason_phrase)
        headers = {"Allow": response["Allow"]} if response.has_header("Allow") else {}
        return JsonResponse({"detail": detail}, status=response.status_code, headers=headers)

    def _admit(self, request: HttpRequest) -> HttpResponseBase:
        secret = request.headers.get("X-API-Key", "")
        if not (caller := keys.identify(secret)):
            detail = "The API key is unknown or revoked." if secret else "Send an API key in the X-API-Key header."
            return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "APIKey"})
        if wait := _seconds_to_wait(caller):
            detail = f"This key is limited to {settings.API_RATE:,} requests a minute. Try again in {wait} s."
            return JsonResponse({"detail": detail}, status=429, headers={"Retry-After": str(wait)})
        if "\0" in request.path_info or "%00" in request.META.get("QUERY_STRING", ""):
            problem = {"type": "value_error", "loc": ["query"], "msg": "A URL cannot hold a NUL character."}
            return JsonResponse({"detail": [problem]}, status=422)
        if request.path_info.endswith("/") and is_valid_path(request.path_info[:-1]):
            # As theHarvester does.
            path, mark, query = request.get_full_path().partition("?")
            return HttpResponseRedirect(f"{path[:-1]}{mark}{query}", preserve_request=True)
        # The key replaces any sign-in cookie, which is why the API needs no CSRF token.
        request.user = caller.user
        request.actor = Actor(caller.name, "api")  # type: ignore[attr-defined]
        return self.get_response(request)


def _seconds_to_wait(caller: keys.Caller) -> int:
    # Ninja's throttles copy a list of every recent request on each call, and share state between threads.
    minute, second = divmod(int(time.time()), 60)
    counter = f"api-requests:{caller.digest}:{minute}"
    cache.add(counter, 0, timeout=120)
    return 60 - second if cache.incr(counter) > settings.API_RATE else 0
