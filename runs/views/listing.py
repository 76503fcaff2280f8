from django.http import HttpRequest, HttpResponse

from harvestview.lib.web.filters import FilterForm
from harvestview.lib.web.views import paginate, render_page, shows
from runs.filters import RunSearch
from runs.inventory import counts
from runs.models import Run
from runs.models.run import RAN_AT
from runs.views import polling
from runs.views.outcomes import shortfalls


@shows("runs.view_run")
def run_list(request: HttpRequest) -> HttpResponse:
    filters = FilterForm(RunSearch, request.GET)
    page = paginate(request, filters.apply(Run.objects.annotate(ran_at=RAN_AT).order_by("-ran_at", "-id")))
    fell_short = shortfalls(run.id for run in page)
    changes = counts.of_runs(run.id for run in page)
    context = {
        "filters": filters,
        "page": page,
        "rows": [(run, fell_short.get(run.id, []), changes[run.id]) for run in page],
        "poll": min(polling.for_runs(page) or polling.IDLE, polling.IDLE),
    }
    return render_page(request, "runs/list.html", context, fragment="runs/_list.html")
