"""The schedule page, a view for each of its tabs."""

from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from harvestview.lib.web.filters import FilterForm
from harvestview.lib.web.views import fragment_target, paginate, render_page, shows
from runs import authorization
from runs.allowances import coverage
from runs.forms.options import activity_of
from runs.models import Grant
from runs.request import shown_options
from runs.views import polling
from schedules.filters import OccurrenceSearch, TargetSearch
from schedules.forms.differences import differences
from schedules.models import Revision, Schedule
from schedules.request import MAX_TARGETS
from schedules.views.progress import next_look, progress_of


def schedule_or_404(schedule_id: UUID) -> Schedule:
    """Its targets are read only if they are asked for."""
    return get_object_or_404(Schedule.objects.select_related("revision").defer("revision__targets"), id=schedule_id)


@shows("schedules.view_schedule")
def occurrences(request: HttpRequest, schedule_id: UUID) -> HttpResponse:
    schedule, filters = schedule_or_404(schedule_id), FilterForm(OccurrenceSearch, request.GET)
    page = paginate(request, filters.apply(schedule.occurrences.order_by("-scheduled_for")), size=25)
    rows = progress_of(page.rows, may_retry=True)
    # What is going may be filtered out now, and come into view later.
    poll = polling.BUSY if schedule.occurrences.filter(finished_at=None).exists() else next_look(rows, [schedule])
    return _tab(request, schedule, "history", filters=filters, page=page, rows=rows, poll=poll)


@shows("schedules.view_schedule")
def targets(request: HttpRequest, schedule_id: UUID) -> HttpResponse:
    schedule, filters = schedule_or_404(schedule_id), FilterForm(TargetSearch, request.GET)
    page = paginate(request, filters.wanted.among(schedule.revision.targets) if filters.wanted else [], size=200)
    return _tab(request, schedule, "targets", filters=filters, page=page)


@shows("schedules.view_schedule")
def targets_file(request: HttpRequest, schedule_id: UUID) -> HttpResponse:
    lines = "".join(f"{target}\n" for target in schedule_or_404(schedule_id).revision.targets)
    headers = {"Content-Disposition": 'attachment; filename="targets.txt"'}
    return HttpResponse(lines, content_type="text/plain; charset=utf-8", headers=headers)


@shows("schedules.view_schedule")
def grants(request: HttpRequest, schedule_id: UUID) -> HttpResponse:
    schedule, filters = schedule_or_404(schedule_id), FilterForm(TargetSearch, request.GET)
    given = Grant.objects.filter(series=schedule.series).order_by("target", "-id")
    page = paginate(request, filters.apply(given))
    return _tab(request, schedule, "grants", filters=filters, page=page, now=timezone.now())


@shows("schedules.view_schedule")
def definition(request: HttpRequest, schedule_id: UUID) -> HttpResponse:
    schedule = schedule_or_404(schedule_id)
    return _tab(request, schedule, "definition", **_definition(request, schedule.revision))


def _definition(request: HttpRequest, revision: Revision) -> dict[str, Any]:
    options = shown_options(revision.run)
    estimate = coverage.estimate(options["sources"], revision.target_count)
    page = paginate(request, options["pages"], size=20)
    return {"revision": revision, "options": options, "page": page, "coverage": estimate}


@shows("schedules.view_schedule")
def revision(request: HttpRequest, schedule_id: UUID, number: int) -> HttpResponse:
    schedule = schedule_or_404(schedule_id)
    shown = get_object_or_404(schedule.revisions.all(), number=number)
    old = schedule.revisions.filter(number=number - 1).first()
    changes = differences(old, shown, MAX_TARGETS) if old else ["Created."]
    return _tab(request, schedule, "revision", changes=changes, **_definition(request, shown))


@shows("schedules.view_schedule")
def revisions(request: HttpRequest, schedule_id: UUID) -> HttpResponse:
    schedule = schedule_or_404(schedule_id)
    page = paginate(request, schedule.revisions.order_by("-number"), size=10, total=schedule.revision.number)
    earlier = [*page.rows[1:], schedule.revisions.filter(number=page.rows[-1].number - 1).first()]
    rows = [(new, differences(old, new) if old else ["Created."]) for new, old in zip(page, earlier, strict=True)]
    return _tab(request, schedule, "revisions", page=page, rows=rows)


def _tab(request: HttpRequest, schedule: Schedule, tab: str, **context: Any) -> HttpResponse:
    context |= {"schedule": schedule, "tab": tab, "tab_template": f"schedules/tabs/_{tab}.html"}
    context.setdefault("poll", next_look([], [schedule]))
    if fragment_target(request) == "rows":
        return render_page(request, "schedules/detail.html", context, fragment="schedules/_rows.html")
    context |= _cover(schedule)
    return render_page(request, "schedules/detail.html", context, fragment="schedules/_detail.html")


def _cover(schedule: Schedule) -> dict[str, Any]:
    """The class of the schedule's work, and how many of its targets are not authorized for that."""
    activity = activity_of(schedule.revision.run)
    if activity == "P0":
        return {"activity": activity}
    unexpired = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
    covered = authorization.current_grants(schedule.series).filter(unexpired, activity__gte=activity).count()
    return {"activity": activity, "uncovered": max(schedule.revision.target_count - covered, 0)}
