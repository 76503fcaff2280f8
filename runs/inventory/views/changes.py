from collections.abc import Callable, Iterable, Mapping
from uuid import UUID

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from harvestview.lib.web.views import paginate, render_page
from runs.inventory.forms import ChangeFilters
from runs.inventory.models import Change
from runs.models import Run

# Gives what people call each series, in the order in which to offer them.
SeriesNames = Callable[[], Mapping[str, str]]


def kept_runs(changes: Iterable[Change]) -> set[UUID]:
    """Those of their runs that have not been pruned, and so can be linked to."""
    return set(Run.objects.filter(id__in={change.run_id for change in changes}).values_list("id", flat=True))


@require_safe
@permission_required("runs.view_run", raise_exception=True)
def change_feed(request: HttpRequest, series_names: SeriesNames) -> HttpResponse:
    filters = ChangeFilters(request.GET, series_names())
    wanted = filters.wanted
    page = paginate(request, wanted.changes() if wanted else Change.objects.none())
    context = {"filters": filters, "wanted": wanted, "page": page, "kept_runs": kept_runs(page)}
    return render_page(request, "inventory/changes.html", context, fragment="inventory/_changes.html")
