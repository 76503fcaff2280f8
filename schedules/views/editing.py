"""Creating and replacing a schedule. The live parts of the form post to the same URL as the form itself."""

from itertools import pairwise
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from pydantic import ValidationError

from harvestview.lib.constraints import raise_unless_duplicate
from harvestview.lib.errors import Unavailable
from harvestview.lib.text import storable
from harvestview.lib.web.views import actor, add_errors, fragment_target, refusal_as_form_errors, render_page
from runs.allowances import coverage
from runs.authorization import newly_withdrawn
from runs.forms.confirmation import Confirmation, assumed
from runs.queue.health import health
from runs.recipes.editor import RecipeEditor
from runs.recipes.secrets import SavedRecipes
from runs.triage import profiles
from schedules import operations
from schedules.forms.differences import differences
from schedules.forms.schedule import ScheduleForm
from schedules.forms.timing import TimingForm, first_times
from schedules.models import Schedule
from schedules.recurrence import Timing
from schedules.request import MAX_TARGETS, ScheduleRequest
from schedules.views.detail import schedule_or_404

_FRAGMENTS = {
    "preview": "schedules/form/_preview.html",
    "target-report": "schedules/form/_target_report.html",
    "channels": "schedules/form/_channels.html",
    "id_pages": "recipes/_editor.html",
}
# The names of the buttons that redraw the form without saving it.
_REDRAWING = {"preview", "preset", "remove_file", "recipe"}


@permission_required("schedules.add_schedule", raise_exception=True)
def create(request: HttpRequest) -> HttpResponse:
    return _edit(request, None)


@permission_required("schedules.change_schedule", raise_exception=True)
def replace(request: HttpRequest, schedule_id: UUID) -> HttpResponse:
    if request.POST and not Schedule.objects.filter(id=schedule_id).exists():
        return _edit(request, None, was_deleted=True)
    return _edit(request, schedule_or_404(schedule_id))


def _edit(request: HttpRequest, schedule: Schedule | None, *, was_deleted: bool = False) -> HttpResponse:
    data, part = request.POST or None, fragment_target(request)
    form = ScheduleForm(request, schedule)
    editor = RecipeEditor(
        data, SavedRecipes(schedule.revision.run["pages"], schedule.revision.targets) if schedule else None
    )
    confirmation = Confirmation(data, schedule.series if schedule else "")
    context: dict[str, Any] = {"schedule": schedule, "form": form, "editor": editor, "confirmation": confirmation}
    if schedule:
        context["revision"] = request.POST.get("revision", schedule.revision.number)
    elif part is None:
        context |= {"has_worker": health().worker_available, "was_deleted": was_deleted}

    if "recipe" in request.POST:
        editor.act(request, lambda: form.taken)
    elif data and part is None and _REDRAWING.isdisjoint(data) and not was_deleted:
        if schedule and str(context["revision"]) != str(schedule.revision.number):
            # Having been told, whoever saves again means to replace the newer revision.
            context |= {
                "revision": schedule.revision.number,
                "overtaken": _changes_since(schedule, context["revision"]),
            }
        elif saved := _save(request, schedule, form, editor, confirmation):
            profiles.describe(form.profiles, actor(request))
            messages.success(
                request, f"Saved as revision {saved.revision.number}." if schedule else f"Created {saved}."
            )
            if saved.name != getattr(schedule, "name", None) and operations.has_namesake(saved.name, saved.id):
                messages.warning(request, f"Another schedule is also named {saved}. Edit one to tell them apart.")
            if not schedule and form.cleaned_data["run_now"]:
                _run_first_check(request, saved)
            return redirect("schedules:detail", saved.id)

    if schedule and confirmation.targets:
        asked, withdrawn = set(confirmation.targets), newly_withdrawn(schedule.series)
        context["withdrawn"] = [grant for grant in withdrawn.order_by("target") if grant.target in asked]
    if part in (None, "preview"):
        context["preview"] = _preview(request, form, schedule)
    return render_page(request, "schedules/form.html", context, fragment=_FRAGMENTS.get(part or ""))


def _save(
    request: HttpRequest, old: Schedule | None, form: ScheduleForm, editor: RecipeEditor, confirmation: Confirmation
) -> Schedule | None:
    body, changes = form.body(editor), operations.changes_since_revision(old) if old else None
    with refusal_as_form_errors(form, {"run": "sources"} | form.timing_names()):
        draft = ScheduleRequest.model_validate(body | {"authorization": assumed(form.taken[:MAX_TARGETS])})
        if form.errors or not confirmation.obtain(max(draft.run.activities), draft.targets):
            return None
        wanted = ScheduleRequest.model_validate(body | {"authorization": confirmation.authorization})
        if old is None:
            return _create_once(request, wanted, form.schedule_id(wanted))
        return operations.replace_schedule(
            old.id, wanted, actor(request), expected_revision=old.revision.number, expected_changes=changes
        )
    return None


def _create_once(request: HttpRequest, wanted: ScheduleRequest, schedule_id: UUID) -> Schedule:
    try:
        return operations.create_schedule(wanted, actor(request), schedule_id=schedule_id)
    except IntegrityError as error:
        raise_unless_duplicate(error)
        return operations.get_schedule(schedule_id)


def _run_first_check(request: HttpRequest, schedule: Schedule) -> None:
    # One whose start is past runs at once anyway, and would skip that occurrence for overlapping with this one.
    if not schedule.enabled or schedule.revision.recurrence.first() <= timezone.now():
        return
    try:
        operations.run_now(schedule.id, actor(request), idempotency_key="first check")
    except Unavailable as error:
        messages.warning(request, f"The first check has not started. {error} Then press Run now.")


def _changes_since(schedule: Schedule, number: str) -> dict[str, Any]:
    opened = schedule.revisions.filter(number=number).first() if number.isdecimal() and len(number) < 10 else None
    return {"by": schedule.revision, "changes": differences(opened, schedule.revision) if opened else []}


def _preview(request: HttpRequest, form: ScheduleForm, schedule: Schedule | None) -> dict[str, Any]:
    # The live preview is not sent the targets, which may be megabytes, but only their number.
    counted = request.POST.get("target_count", "") if fragment_target(request) else str(len(form.taken))
    count = int(counted) if counted.isdecimal() and len(counted) < 10 else 0
    estimate = coverage.estimate(form["sources"].value() or [], count) if count else []
    preview: dict[str, Any] = {"target_count": count, "coverage": estimate}
    is_paused = not schedule.enabled if schedule else bool(form["paused"].value())
    has_namesake = operations.has_namesake(storable(form["name"].value() or ""), schedule.id if schedule else None)
    preview |= {"is_paused": is_paused, "has_namesake": has_namesake}

    fields = TimingForm(form.data if form.is_bound else form.initial, initial=form.initial)
    fields.full_clean()
    try:
        timing = Timing.model_validate(fields.timing())
    except ValidationError as error:
        add_errors(fields, error.errors(), fields.timing_names())
    if fields.errors:
        return preview | {"faults": [field for field in fields if field.errors]}
    times = first_times(
        timing, is_new=schedule is None and not is_paused, has_fired=bool(schedule and schedule.last_run_at)
    )
    # The first gap says nothing if the first time is past.
    gaps = [later - earlier for earlier, later in pairwise(times[1:])]
    return preview | {
        "words": timing.describe(),
        "times": [(time, f"{time.astimezone(ZoneInfo(timing.timezone)):%a %d %b %Y, %H:%M}") for time in times],
        "is_overdue": bool(times) and times[0] <= timezone.now(),
        "is_outpaced": bool(gaps and estimate) and estimate[0].duration > min(gaps),
    }
