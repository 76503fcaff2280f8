from collections.abc import Callable, Iterable, Mapping
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from harvestview.lib.web.views import paginate, render_page, shows
from runs.inventory.forms import ChangeFilters
from runs.inventory.models import Change, Problem, ProblemEvent
from runs.models import Run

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
    context = {"filters": filters, "wanted": wanted, "page": page, "kept_runs": kept_runs(page)}
    return render_page(request, "inventory/changes.html", context, fragment="inventory/_changes.html")
