"""The buttons on the pages of schedules and occurrences."""

from contextlib import suppress
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from harvestview.lib.errors import NotFound
from harvestview.lib.messages import counted
from harvestview.lib.text import storable
from harvestview.lib.web.views import actor, acts, ask_to_confirm, is_confirmed, refusal_as_message
from runs import authorization
from schedules import operations
from schedules.dispatch import claim
from schedules.models import Schedule
from schedules.views import questions
from schedules.views.detail import schedule_or_404


class _Ticked(forms.Form):
    schedule = forms.ModelMultipleChoiceField(
        Schedule.objects.select_related("revision").defer("revision__run", "revision__targets")
    )


@acts("schedules.change_schedule")
def switch_many(request: HttpRequest, enabled: bool) -> HttpResponse:
    ticked, query = _Ticked(request.POST), QueryDict(request.POST.get("query")).urlencode()
    back = f"{reverse('schedules:list')}?{query}".removesuffix("?")
    if ticked.is_valid():
        schedules = [schedule for schedule in ticked.cleaned_data["schedule"] if schedule.enabled != enabled]
        if question := questions.before_resuming(request, schedules, back):
            return question
        operation = operations.resume_schedule if enabled else operations.pause_schedule
        for schedule in schedules:
            with suppress(NotFound):
                operation(schedule.id, actor(request))
        if schedules:
            messages.success(request, f"{'Resumed' if enabled else 'Paused'} {counted(len(schedules), 'schedule')}.")
        if rest := len(ticked.cleaned_data["schedule"]) - len(schedules):
            messages.info(request, f"Left {counted(rest, 'schedule')} alone: {'not' if enabled else 'already'} paused.")
    elif ticked.has_error("schedule", "required"):
        messages.error(request, "Tick at least one schedule first.")
    else:
        messages.error(request, "One of those schedules no longer exists, so none was changed.")
    return redirect(back)


@acts("schedules.change_schedule")
def switch(request: HttpRequest, schedule_id: UUID, enabled: bool) -> HttpResponse:
    back = reverse("schedules:detail", args=[schedule_id])
    if enabled and (question := questions.before_resuming(request, [schedule_or_404(schedule_id)], back)):
        return question
    with refusal_as_message(request):
        (operations.resume_schedule if enabled else operations.pause_schedule)(schedule_id, actor(request))
        messages.success(request, "Resumed." if enabled else "Paused. Runs that are already queued go on.")
    return redirect("schedules:detail", schedule_id)


@acts("schedules.change_schedule")
def run_now(request: HttpRequest, schedule_id: UUID) -> HttpResponse:
    schedule = schedule_or_404(schedule_id)
    if not is_confirmed(request) and claim.is_busy(schedule):
        return ask_to_confirm(
            request,
            question="An earlier batch is still going. Run again anyway?",
            consequence=f"Every target of {schedule} will be queued once more, behind that batch.",
            button="Run now",
            back=reverse("schedules:detail", args=[schedule_id]),
        )
    with refusal_as_message(request):
        return redirect("schedules:occurrence", schedule_id, operations.run_now(schedule_id, actor(request)).id)
    return redirect("schedules:detail", schedule_id)


@acts("schedules.delete_schedule")
def delete(request: HttpRequest, schedule_id: UUID) -> HttpResponse:
    schedule = schedule_or_404(schedule_id)
    if not is_confirmed(request):
        return ask_to_confirm(
            request,
            question=f"Delete {schedule}?",
            consequence="Its history and its coverage go with it, for good, and its authorization is withdrawn. "
            "Runs that need none go on, and all evidence stays.",
            button="Delete the schedule",
            back=reverse("schedules:detail", args=[schedule_id]),
            danger=True,
        )
    with refusal_as_message(request):
        operations.delete_schedule(schedule_id, actor(request))
        messages.success(request, f"Deleted {schedule}.")
    return redirect("schedules:list")


@acts("schedules.change_schedule")
def cancel_batch(request: HttpRequest, schedule_id: UUID, occurrence_id: UUID) -> HttpResponse:
    with refusal_as_message(request):
        operations.cancel_occurrence(schedule_id, occurrence_id, actor(request))
        messages.success(request, "Whatever had not ended is cancelled. What was found so far is kept.")
    return redirect("schedules:occurrence", schedule_id, occurrence_id)


@acts("schedules.change_schedule")
def retry_batch(request: HttpRequest, schedule_id: UUID, occurrence_id: UUID) -> HttpResponse:
    back = reverse("schedules:occurrence", args=[schedule_id, occurrence_id])
    with refusal_as_message(request):
        if question := questions.before_retrying(
            request, [operations.get_occurrence(schedule_id, occurrence_id)], back
        ):
            return question
        occurrence_id = operations.retry_occurrence(schedule_id, occurrence_id, actor(request)).id
    return redirect("schedules:occurrence", schedule_id, occurrence_id)


@acts("runs.change_grant")
def withdraw(request: HttpRequest, schedule_id: UUID) -> HttpResponse:
    """Withdraws the grant of the target that is posted, or without one, every grant."""
    grants = authorization.current_grants(schedule_or_404(schedule_id).series)
    target = storable(request.POST.get("target", ""))
    back = reverse("schedules:grants", args=[schedule_id])
    if not is_confirmed(request):
        return ask_to_confirm(
            request,
            question=f"Withdraw the authorization for {target or 'every target'}?",
            consequence="Runs that need it and have not started will fail as not authorized, and so will later "
            "ones. To give it again, edit the schedule and save it.",
            button="Withdraw",
            back=back,
            danger=True,
        )
    count = authorization.withdraw(grants.filter(target=target) if target else grants, actor(request))
    messages.success(request, f"Withdrew the authorization for {counted(count, 'target')}.")
    return redirect(back)
