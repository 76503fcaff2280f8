"""The page of one occurrence: what came of it, target by target."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from harvestview.lib.web.filters import FilterForm
from harvestview.lib.web.views import fragment_target, paginate, render_page, shows
from runs.allowances import coverage
from runs.allowances.source_health import next_tries
from runs.inventory import counts
from runs.models import Run
from runs.views.outcomes import common_causes, shortfalls
from schedules.filters import DispatchSearch
from schedules.models import Dispatch, Occurrence, Revision
from schedules.reports import history
from schedules.views.progress import Progress, next_look, progress_of

_SAMPLED_FOR_CAUSES = 500


@shows("schedules.view_schedule")
def occurrence_detail(request: HttpRequest, schedule_id: UUID, occurrence_id: UUID) -> HttpResponse:
    occurrences = Occurrence.objects.select_related("schedule", "revision").defer("revision__run", "revision__targets")
    occurrence = get_object_or_404(occurrences, id=occurrence_id, schedule=schedule_id)
    [progress] = progress_of([occurrence], may_retry=True)

    filters = FilterForm(DispatchSearch, request.GET)
    dispatches = filters.apply(history.dispatches(schedule_id).filter(scheduled_for=occurrence.scheduled_for))
    page = paginate(request, dispatches, total=None if filters.has_changed() else occurrence.dispatch_count)
    runs = Run.objects.in_bulk([dispatch.run_id for dispatch in page])
    fell_short, changes = shortfalls(runs), counts.of_runs(runs)
    retried = _retried(progress, [dispatch.target for dispatch in page])
    context = {
        "schedule": occurrence.schedule,
        "occurrence": occurrence,
        "progress": progress,
        "filters": filters,
        "page": page,
        "rows": [
            (
                dispatch,
                runs.get(dispatch.run_id),
                fell_short.get(dispatch.run_id, []),
                changes.get(dispatch.run_id),
                None if dispatch.follow_up else retried.get(dispatch.target),
            )
            for dispatch in page
        ],
        "poll": next_look([progress]),
    }
    filtering = fragment_target(request) == "dispatches"
    if progress.counts.incomplete > 1 and not filtering:
        incomplete = occurrence.dispatches.filter(follow_up="", evidence_status__in=["partial", "failed"])
        run_ids = list(incomplete.values_list("run_id", flat=True)[:_SAMPLED_FOR_CAUSES])
        context |= {"causes": common_causes(run_ids), "sampled": len(run_ids) == _SAMPLED_FOR_CAUSES and len(run_ids)}
    if progress.can_cancel and not filtering:
        context["pace"] = _pace(progress)
    fragment = "schedules/_dispatches.html" if filtering else "schedules/_occurrence.html"
    return render_page(request, "schedules/occurrence.html", context, fragment=fragment)


def _retried(progress: Progress, targets: Iterable[str]) -> dict[str, Dispatch]:
    """The last dispatch that a retry made for each of these targets."""
    times = [retry.occurrence.scheduled_for for retry in progress.retries]
    later = history.dispatches(progress.occurrence.schedule_id).filter(scheduled_for__in=times, target__in=targets)
    return {dispatch.target: dispatch for dispatch in later.filter(follow_up="").reverse()}


def _pace(progress: Progress) -> list[tuple[coverage.Coverage, datetime | None]]:
    """The allowances that hold the batch up, each with when it next has room. Without this it would look stuck."""
    sources = Revision.objects.values_list("run__sources", flat=True).get(id=progress.occurrence.revision_id)
    tries = next_tries()
    return [
        (estimate, tries.get(estimate.source.name))
        for estimate in coverage.estimate(sources, progress.target_count)
        if estimate.needs_follow_ups
        or (progress.is_active and estimate.duration)
        or (progress.waiting_follow_ups and estimate.source.name in tries)
    ]
