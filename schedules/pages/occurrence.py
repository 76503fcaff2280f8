"""The page of one occurrence: what came of it, target by target."""

from uuid import UUID

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from runs.doors.pages import fragment_target, paginate, render_page
from runs.inventory import counts
from runs.models import Run
from runs.pages.outcomes import common_causes, shortfalls
from schedules import history
from schedules.models import Occurrence
from schedules.pages.filters import DispatchFilters
from schedules.pages.progress import next_look, progress_of

_SAMPLED_FOR_CAUSES = 500


@permission_required("schedules.view_schedule", raise_exception=True)
@require_safe
def occurrence_detail(request: HttpRequest, schedule_id: UUID, occurrence_id: UUID) -> HttpResponse:
    occurrences = Occurrence.objects.select_related("schedule", "revision").defer("revision__run", "revision__targets")
    occurrence = get_object_or_404(occurrences, id=occurrence_id, schedule=schedule_id)
    [progress] = progress_of([occurrence])

    filters = DispatchFilters(request.GET)
    dispatches = filters.apply(history.dispatches(schedule_id).filter(scheduled_for=occurrence.scheduled_for))
    page = paginate(request, dispatches, total=None if filters.has_changed() else occurrence.dispatch_count)
    runs = Run.objects.in_bulk([dispatch.run_id for dispatch in page])
    fell_short, changes = shortfalls(runs), counts.of_runs(runs)
    context = {
        "schedule": occurrence.schedule,
        "occurrence": occurrence,
        "progress": progress,
        "retries": Occurrence.objects.filter(schedule=schedule_id, retry_of=occurrence.id).order_by("scheduled_for"),
        "filters": filters,
        "page": page,
        "rows": [
            (dispatch, runs.get(dispatch.run_id), fell_short.get(dispatch.run_id, []), changes.get(dispatch.run_id))
            for dispatch in page
        ],
        "poll": next_look([progress]),
    }
    filtering = fragment_target(request) == "dispatches"
    if progress.counts.incomplete > 1 and not filtering:
        incomplete = occurrence.dispatches.filter(follow_up="", evidence_status__in=["partial", "failed"])
        run_ids = list(incomplete.values_list("run_id", flat=True)[:_SAMPLED_FOR_CAUSES])
        context |= {"causes": common_causes(run_ids), "sampled": len(run_ids) == _SAMPLED_FOR_CAUSES and len(run_ids)}
    fragment = "schedules/_dispatches.html" if filtering else "schedules/_occurrence.html"
    return render_page(request, "schedules/occurrence.html", context, fragment=fragment)
