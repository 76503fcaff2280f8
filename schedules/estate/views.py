from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from harvestview.lib.errors import Invalid, NotFound
from harvestview.lib.messages import counted
from harvestview.lib.web import views
from harvestview.lib.web.filters import FilterForm, choice_field
from runs.authorization import Authorization
from runs.forms.confirmation import Confirmation
from runs.triage import profiles
from runs.triage.profiles import ProfileRequest
from schedules.estate import operations
from schedules.estate.listing import Estate, TargetFilter
from schedules.filters import ReportFilter
from schedules.forms.coverage import PeriodForm
from schedules.forms.targets import TargetsForm
from schedules.operations import get_schedule
from schedules.reports.history import series_names

# The label, the order that a first click gives, and the cell's classes.
_COLUMNS = (
    ("Target", "target", ""),
    ("Owner", "owner", "wide-only"),
    ("Live hosts", "-live", "number wide-only"),
    ("Open problems", "-open_problems", "number"),
    ("Unreviewed", "-unreviewed", "number wide-only"),
    ("Last complete check", "last_complete_at", "wide-only"),
)


class ProfileForm(forms.Form):
    owner = forms.CharField(required=False, max_length=profiles.LONGEST_OWNER, help_text="Digests name the owner.")
    tags = forms.CharField(required=False, help_text="With commas between them. A channel can be limited to tags.")
    note = forms.CharField(required=False, max_length=profiles.LONGEST_NOTE, widget=forms.Textarea({"rows": 3}))
    archived = forms.BooleanField(
        required=False, help_text="It keeps its history, and leaves the lists, the counts and the alerts."
    )


@views.shows("triage.view_profile")
def target_list(request: HttpRequest) -> HttpResponse:
    filters, estate, schedules = FilterForm(TargetFilter, request.GET), Estate(), series_names()
    filters.fields["schedule_id"] = choice_field("Schedule", schedules.items())
    page = views.paginate(request, filters.wanted.names(estate) if filters.wanted else [])
    context = {
        "filters": filters,
        "page": page,
        "rows": list(estate.rows(page.rows)),
        "schedules": schedules,
        "columns": [_heading(*column, request.GET.get("sort") or "target") for column in _COLUMNS],
    }
    return views.render_page(request, "estate/list.html", context, fragment="estate/_list.html")


def _heading(label: str, first: str, classes: str, order: str) -> dict[str, str]:
    heading = {"label": label, "classes": classes, "sort": first}
    if order.removeprefix("-") != first.removeprefix("-"):
        return heading
    is_reversed = order.startswith("-")
    return heading | {
        "sort": order[1:] if is_reversed else f"-{order}",
        "now": "descending" if is_reversed else "ascending",
    }


@views.shows("triage.view_profile")
def download(request: HttpRequest, extension: str) -> StreamingHttpResponse:
    names = FilterForm(TargetFilter, request.GET).wanted_or_400().names(estate := Estate())
    return views.download("targets", extension, estate.file(names, extension))


@permission_required("triage.change_profile", raise_exception=True)
def edit(request: HttpRequest) -> HttpResponse:
    try:
        row = Estate().row(request.GET.get("target", ""))
    except NotFound as error:
        raise Http404(str(error)) from None
    form = ProfileForm(request.POST or None, initial=dict(row) | {"tags": ", ".join(row.tags)})
    if form.is_valid():
        with views.refusal_as_form_errors(form):
            operations.describe([row.target], ProfileRequest.model_validate(form.cleaned_data), views.actor(request))
            messages.success(request, "Saved.")
            return redirect("inventory:target", row.target)
    return render(request, "estate/edit.html", {"form": form, "target": row.target})


@permission_required("triage.add_profile", raise_exception=True)
def import_list(request: HttpRequest) -> HttpResponse:
    form = TargetsForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if "save" in request.POST and views.fragment_target(request) is None:
        form.full_clean()
        form.check_list()
        if not form.errors:
            changed = profiles.describe(
                dict.fromkeys(form.taken, ProfileRequest()) | form.profiles, views.actor(request)
            )
            messages.success(request, f"Read {counted(len(form.taken), 'target')}. Added or changed: {len(changed):,}.")
            return redirect("estate:list")
    context = {"form": form}
    return views.render_page(request, "estate/import.html", context, fragment="schedules/form/_target_report.html")


@views.acts("triage.change_profile")
def change_many(request: HttpRequest) -> HttpResponse:
    action, text, actor = request.POST.get("action", ""), request.POST.get("text", ""), views.actor(request)
    with views.refusal_as_message(request):
        targets = _chosen(request)
        if action == "tag":
            done = "Tagged"
            profiles.retag(targets, actor, add=text)
        elif action == "untag":
            done = "Tag removed"
            profiles.retag(targets, actor, remove=text)
        elif action == "own":
            if not text.strip():
                raise Invalid("Give the owner's name first.")
            done = "Owner set"
            operations.describe(targets, ProfileRequest(owner=text), actor)
        elif action in ("archive", "unarchive"):
            done = "Archived" if action == "archive" else "In use again"
            operations.describe(targets, ProfileRequest(archived=action == "archive"), actor)
        else:
            raise BadRequest("There is no such action.")
        messages.success(request, f"{done}: {counted(len(targets), 'target')}.")
    return redirect(reverse("estate:list", query=request.GET))


@views.acts("schedules.change_schedule")
def change_schedule(request: HttpRequest) -> HttpResponse:
    back, is_adding = reverse("estate:list", query=request.GET), request.POST.get("action") == "add"
    with views.refusal_as_message(request):
        chosen = _chosen(request)
        try:
            schedule = get_schedule(UUID(request.POST.get("schedule", "")))
        except ValueError:
            raise Invalid("Choose a schedule first.") from None
        had, confirmation = schedule.revision.targets, Confirmation(request.POST, schedule.series)
        leaving = set() if is_adding else set(chosen)
        targets = [target for target in dict.fromkeys([*had, *chosen]) if target not in leaving]

        def authorize(activity: str, targets: list[str]) -> Authorization | None:
            return confirmation.authorization if confirmation.obtain(activity, targets) else None

        if targets != had and not operations.relist(schedule, targets, authorize, views.actor(request)):
            context = {"confirmation": confirmation, "schedule": schedule, "chosen": chosen, "is_adding": is_adding}
            return render(request, "estate/authorize.html", context | {"back": back})
        count = counted(abs(len(targets) - len(had)), "target")
        messages.success(request, f"{'Added to' if is_adding else 'Removed from'} {schedule}: {count}.")
    return redirect(back)


def _chosen(request: HttpRequest) -> list[str]:
    if "all" in request.POST:
        chosen = FilterForm(TargetFilter, request.GET).wanted_or_400().names(Estate())
    else:
        chosen = Estate().find([name for text in request.POST.getlist("target") for name in text.splitlines()])
    if not chosen:
        raise Invalid("Select at least one target first.")
    return chosen


@views.shows("runs.view_run", "schedules.view_schedule")
def weekly_report(request: HttpRequest) -> HttpResponse:
    filters = PeriodForm(ReportFilter, request.GET)
    context: dict[str, object] = {"filters": filters}
    if wanted := filters.wanted:
        report = wanted.report()
        days = {"since": timezone.localdate(report.since), "until": timezone.localdate(report.last_moment())}
        scope = wanted.model_dump(include={"tag", "owner"}, exclude_none=True)
        context |= {"report": report, "period": urlencode(days), "scope": urlencode(scope)}
    return views.render_page(request, "estate/report.html", context, fragment="estate/_report.html")
