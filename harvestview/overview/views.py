import logging
from functools import partial
from typing import Any

from django.db import DatabaseError
from django.db.models import Count, F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from harvestview.lib.steps import cause_of
from harvestview.lib.web.filters import FilterForm
from harvestview.lib.web.views import download, paginate, render_page, shows
from harvestview.overview import answers, attention, charts
from runs.inventory import export
from runs.inventory.filters import ChangeFilter
from runs.models import RecipeFailure, Run
from runs.models.run import AWAITS_INVENTORY
from runs.queue import recipe_failures
from runs.queue.lifecycle import startable_runs
from runs.views import polling
from schedules.alerts import faults
from schedules.api.schemas import UnansweredReply
from schedules.filters import UnansweredFilter
from schedules.models import Occurrence, Schedule
from schedules.views.progress import next_look, progress_of

logger = logging.getLogger(__name__)

_ROWS = 8
_BATCHES = 3
_EXAMPLES_OF_A_CAUSE = 3
_CAUSES = {
    "dns": "The name does not resolve",
    "tls": "No secure connection",
    "timeout": "No answer in time",
    "connection": "No connection",
    "http-status": "An HTTP error",
    "robots-disallowed": "Refused by robots.txt",
    "out-of-scope": "It leads outside the target",
    "address-refused": "Not a public address",
    "selector-missing": "A selector matched nothing",
    "render-timeout": "The page was not drawn in time",
}


@shows("runs.view_run", "schedules.view_schedule")
def overview(request: HttpRequest) -> HttpResponse:
    page = partial(render_page, request, "overview/overview.html", fragment="overview/_overview.html")
    context = {"faults": list(faults.current())}
    try:
        return page(context | _figures(request))
    except DatabaseError as error:
        # What is damaged may be just what the figures are read from, and this is where people learn of it.
        logger.error("The overview's figures could not be read: %s", error)
        return page(context | {"unreadable": cause_of(error)}, status=503)


def _figures(request: HttpRequest) -> dict[str, Any]:
    upcoming = list(Schedule.objects.filter(next_run_at__isnull=False).order_by("next_run_at")[:_ROWS])
    running = list(Run.objects.filter(slot__isnull=False).order_by("slot")[:_ROWS])
    queued = startable_runs().count()
    # A run that has ended is not in the figures until the inventory has taken it in.
    is_behind = Run.objects.filter(AWAITS_INVENTORY).exists()
    going = Occurrence.objects.filter(outcome=Occurrence.Outcome.DISPATCHED, finished_at=None)
    batches = progress_of(list(going.select_related("schedule").order_by("created_at")[:_BATCHES]))
    failures = _recipe_failures().annotate(
        alike=Window(Count("id"), partition_by="cause"),
        place=Window(RowNumber(), partition_by="cause", order_by=F("since").desc()),
    )
    examples = failures.filter(place__lte=_EXAMPLES_OF_A_CAUSE).order_by("-alike", "cause", "place")
    runs_chart, changes_chart = charts.of_runs_and_changes()
    return {
        **answers.context(changes_chart),
        "is_new": not (Schedule.objects.exists() or Run.objects.exists()),
        "attention": attention.items(may_see_alerts=request.user.has_perm("alerts.view_channel")),
        "recipe_failures": [(_CAUSES.get(failure.cause, failure.cause), failure) for failure in examples],
        "changes": ChangeFilter().changes().defer("old", "new")[:_ROWS],
        "batches": batches,
        "running": running,
        "queued": queued,
        "upcoming": upcoming,
        "runs_chart": runs_chart,
        "changes_chart": changes_chart,
        "poll": polling.BUSY if running or queued or is_behind else next_look(batches, upcoming),
    }


@shows("runs.view_run", "schedules.view_schedule")
def unanswered_targets(request: HttpRequest) -> HttpResponse:
    filters = FilterForm(UnansweredFilter, request.GET)
    context = {"filters": filters, "page": paginate(request, filters.wanted.rows() if filters.wanted else [])}
    return render_page(request, "overview/unanswered.html", context, fragment="overview/_unanswered.html")


@shows("runs.view_run", "schedules.view_schedule")
def download_unanswered(request: HttpRequest, extension: str) -> StreamingHttpResponse:
    replies = map(UnansweredReply.from_row, FilterForm(UnansweredFilter, request.GET).wanted_or_400().rows())
    return download("unanswered", extension, export.of_replies(UnansweredReply, replies, extension))


@shows("runs.view_run")
def broken_recipes(request: HttpRequest) -> HttpResponse:
    failures = _recipe_failures().order_by("cause", "target", "recipe")
    if cause := request.GET.get("cause", "").replace("\0", ""):
        failures = failures.filter(cause=cause)
    context = {"page": paginate(request, failures), "cause": _CAUSES.get(cause, cause)}
    return render(request, "overview/broken_recipes.html", context)


def _recipe_failures() -> QuerySet[RecipeFailure]:
    """Without those of deleted schedules, whose last runs may have ended after the deletion."""
    failures = recipe_failures.current()
    series = set(failures.exclude(series="").values_list("series", flat=True).distinct())
    existing = Schedule.objects.filter(id__in=series).values_list("id", flat=True)
    return failures.exclude(series__in=series.difference(map(str, existing)))
