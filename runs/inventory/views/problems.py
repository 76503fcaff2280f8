from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from harvestview.lib.errors import Invalid
from harvestview.lib.messages import counted
from harvestview.lib.web import views
from harvestview.lib.web.filters import FilterForm
from runs.inventory import export
from runs.inventory.filters import ProblemFilter, every_problem, find_problem
from runs.inventory.forms import AcceptForm
from runs.inventory.models import Asset, Problem
from runs.inventory.views.changes import kept_runs
from runs.triage import operations
from runs.triage.profiles import not_archived
from runs.triage.states import ProblemState

MOST_AT_ONCE = 10_000


@views.shows("runs.view_run")
def problem_list(request: HttpRequest) -> HttpResponse:
    filters = FilterForm(ProblemFilter, request.GET)
    wanted = filters.wanted
    page = views.paginate(request, wanted.problems() if wanted else Problem.objects.none())
    _note_other_targets(list(page))
    context = {"filters": filters, "page": page, "state": (wanted and wanted.state) or ProblemState.OPEN}
    return views.render_page(request, "inventory/problems.html", context, fragment="inventory/_problems.html")


def _note_other_targets(problems: Sequence[Any]) -> None:
    """Nested targets share their hosts, and those of one domain its registration, so one fix resolves several rows."""
    alike = Problem.objects.filter(not_archived(), resolved_at=None, subject__in={each.subject for each in problems})
    targets = defaultdict(set)
    for check, subject, target in alike.values_list("check_name", "subject", "target"):
        targets[check, subject].add(target)
    for problem in problems:
        if not problem.resolved_at:
            problem.other_targets = len(targets[problem.check_name, problem.subject] - {problem.target})


@views.shows("runs.view_run")
def download_problems(request: HttpRequest, extension: str) -> StreamingHttpResponse:
    problems = FilterForm(ProblemFilter, request.GET).wanted_or_400().problems()
    return views.download("problems", extension, export.of_problems(problems, extension))


@views.shows("runs.view_run")
def problem_detail(request: HttpRequest, problem_id: UUID) -> HttpResponse:
    problem = get_object_or_404(every_problem(), id=problem_id)
    _note_other_targets([problem])
    page = views.paginate(request, problem.events.order_by("-position", "-id"))
    context = {
        "problem": problem,
        "asset": Asset.objects.filter(target=problem.target, type="hostname", value=problem.subject).first(),
        "form": AcceptForm(),
        "page": page,
        "kept_runs": kept_runs([problem, *page]),
    }
    return render(request, "inventory/problem.html", context)


@views.acts("triage.add_acceptance")
def accept(request: HttpRequest, problem_id: UUID | None = None) -> HttpResponse:
    """The list posts only its ticks, and is answered with the form."""
    back = _back(request, problem_id)
    with views.refusal_as_message(request):
        problems = _chosen(request, problem_id)
        form = AcceptForm(request.POST if "note" in request.POST else None)
        if form.is_valid():
            with views.refusal_as_form_errors(form):
                operations.accept(problems, form.terms(), views.actor(request))
                messages.success(request, f"Accepted: {counted(len(problems), 'problem')}.")
                return redirect(back)
        return ask_for_terms(request, problems, form, request.get_full_path(), back)
    return redirect(back)


def ask_for_terms(
    request: HttpRequest, problems: Sequence[Problem], form: AcceptForm, action: str, back: str
) -> HttpResponse:
    """The form names each problem, so that one which opens while it is being filled in is not accepted unseen."""
    context = {"problems": problems, "form": form, "action": action, "back": back}
    return render(request, "inventory/accept.html", context)


@views.acts("triage.delete_acceptance")
def reopen(request: HttpRequest, problem_id: UUID | None = None) -> HttpResponse:
    with views.refusal_as_message(request):
        problems = _chosen(request, problem_id)
        operations.reopen(problems, views.actor(request))
        messages.success(request, f"Now open: {counted(len(problems), 'problem')}.")
    return redirect(_back(request, problem_id))


def _back(request: HttpRequest, problem_id: UUID | None) -> str:
    if problem_id:
        return reverse("inventory:problem", args=[problem_id])
    return reverse("inventory:problems", query=request.GET)


def _chosen(request: HttpRequest, problem_id: UUID | None) -> list[Problem]:
    if problem_id:
        return [find_problem(problem_id)]
    if "all" in request.POST:
        problems = FilterForm(ProblemFilter, request.GET).wanted_or_400().problems()
    else:
        try:
            ticked = [UUID(text) for text in " ".join(request.POST.getlist("problem")).split()]
        except ValueError:
            raise BadRequest("One of the chosen problems has no valid ID.") from None
        problems = every_problem().filter(id__in=ticked[: MOST_AT_ONCE + 1])
    if not (chosen := list(problems[: MOST_AT_ONCE + 1])):
        raise Invalid("Select at least one problem first.")
    if len(chosen) > MOST_AT_ONCE:
        raise Invalid(f"At most {MOST_AT_ONCE:,} problems can be changed at once. Narrow the filters.")
    return chosen
