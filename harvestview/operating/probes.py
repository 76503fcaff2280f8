"""/healthz and /metrics."""

import logging

from django.contrib.auth.models import User
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import generate_latest

from harvestview.access import keys
from harvestview.operating.metrics import InstallationCollector
from harvestview.operating.watch import is_well
from schedules.models import Schedule

logger = logging.getLogger(__name__)


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Open to all, so it says whether all is well and never what is wrong."""
    try:
        User.objects.exists()
        Schedule.objects.exists()
        if is_well():
            return JsonResponse({"status": "ok"})
    except Error as error:
        logger.warning("A health check met a database error: %s", " ".join(str(error).split()))
    return JsonResponse({"status": "unavailable"}, status=503)


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    secret = request.headers.get("X-API-Key") or (token.strip() if scheme.lower() == "bearer" else "")
    try:
        caller = keys.identify(secret)
        allowed = caller and all(map(caller.user.has_perm, ("runs.view_run", "schedules.view_schedule")))
    except Error:
        return JsonResponse({"detail": "The key cannot be checked, because a database does not answer."}, status=503)
    if not caller:
        detail = "Send an API key in the X-API-Key header, or as a Bearer token."
        return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "Bearer"})
    if not allowed:
        return JsonResponse({"detail": "This key's user may not view runs and schedules."}, status=403)
    content_type = "text/plain; version=0.0.4; charset=utf-8"
    return HttpResponse(generate_latest(InstallationCollector()), content_type=content_type)


class ProbeMiddleware(MiddlewareMixin):
    """Answers ahead of the host check, since probes and scrapers ask by whatever address the machine has."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        probe = {"/healthz": healthz, "/metrics": metrics}.get(request.path_info)
        return probe(request) if probe else None
