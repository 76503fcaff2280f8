from collections import Counter
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from harvestview.lib.web.views import paginate, shows
from runs.inventory.comparison import Outcome, compare
from runs.models import Run

_CHOICES = 50


def runs_with_evidence(target: str) -> QuerySet[Run]:
    """The last to end comes first, whenever it was imported."""
    runs = Run.objects.filter(target=target, trial=False).exclude(evidence_status="")
    return runs.order_by("-completed_at", "-id")


@shows("runs.view_run")
def compare_runs(request: HttpRequest) -> HttpResponse:
    """Compares the runs `a` and `b`, the earlier on the left. Given just one, it takes the one before or else after."""
    runs = [_run(request.GET[name]) for name in ("a", "b") if request.GET.get(name)]
    if not runs:
        return render(request, "inventory/compare.html")
    target = runs[0].target
    if len(runs) == 1:
        others = runs_with_evidence(target).exclude(id=runs[0].id)
        runs += others.filter(completed_at__lte=_moment(runs[0]))[:1] or others.reverse()[:1]
    runs.sort(key=_moment)
    choices = sorted({*runs_with_evidence(target)[:_CHOICES], *runs}, key=_moment, reverse=True)
    context = {"target": target, "earlier": runs[0], "later": runs[-1], "choices": choices}
    if len(runs) == 1:
        return render(request, "inventory/compare.html", context | {"is_alone": True})
    if runs[0].target != runs[1].target:
        return render(request, "inventory/compare.html", context | {"targets_differ": True}, status=400)

    rows = compare(*runs)
    counts = Counter(row.outcome for row in rows)
    shown = request.GET.get("show", "")
    shown = shown if shown in list(Outcome) else ""
    rows = [row for row in rows if (row.outcome == shown if shown else row.outcome != Outcome.SAME)]
    listing = {
        "page": paginate(request, rows),
        "shown": shown,
        "tabs": [
            ("", "All differences", counts.total() - counts[Outcome.SAME]),
            *((outcome.value, outcome.replace("-", " ").capitalize(), counts[outcome]) for outcome in Outcome),
        ],
    }
    return render(request, "inventory/compare.html", context | listing)


def _run(text: str) -> Run:
    try:
        return get_object_or_404(Run, id=UUID(text))
    except ValueError:
        raise Http404("That is not a run's ID.") from None


def _moment(run: Run) -> datetime:
    return run.completed_at or run.created_at
