from collections.abc import Callable, Iterable, Mapping
from uuid import UUID

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse

from harvestview.lib.web.views import download, paginate, render_page, shows
from runs.inventory import export
from runs.inventory.forms import ChangeFilters
from runs.inventory.models import Change, Problem, ProblemEvent
from runs.models import Run
from runs.triage.models import Mute

# Gives what people call each series, in the order in which to offer them.
SeriesNames = Callable[[], Mapping[str, str]]


def kept_runs(rows: Iterable[Change | Problem | ProblemEvent]) -> set[UUID]:
    """Those of their runs that have not been pruned, and so can be linked to."""
    return set(Run.objects.filter(id__in={row.run_id for row in rows}).values_list("id", flat=True))


@shows("runs.view_run")
def change_feed(request: HttpRequest, series_names: SeriesNames) -> HttpResponse:
    filters = ChangeFilters(request.GET, series_names())
    wanted = filters.wanted
    page = paginate(request, wanted.changes() if wanted else Change.objects.none())
    context = {
        "filters": filters,
        "wanted": wanted,
        "page": page,
        "kept_runs": kept_runs(page),
        "has_mutes": Mute.objects.exists(),
    }
    return render_page(request, "inventory/changes.html", context, fragment="inventory/_changes.html")


@shows("runs.view_run")
def download_changes(request: HttpRequest, extension: str) -> StreamingHttpResponse:
    changes = ChangeFilters(request.GET, {}).wanted_or_400().changes()
    return download("changes", extension, export.of_changes(changes, extension))
