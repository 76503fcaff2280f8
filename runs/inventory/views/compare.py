from collections import Counter
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from harvestview.lib.web.views import paginate, shows
from runs.inventory.comparison import Outcome, compare
from runs.models import Run

_CHOICES = 50


def runs_with_evidence(target: str) -> QuerySet[Run]:
    """Newest first."""
    return Run.objects.filter(target=target, trial=False).exclude(evidence_status="").order_by("-created_at")


@shows("runs.view_run")
def compare_runs(request: HttpRequest) -> HttpResponse:
    """Compares the runs `a` and `b`, the earlier on the left. Given just one, it takes the run before that."""
    runs = [_run(request.GET[name]) for name in ("a", "b") if request.GET.get(name)]
    if not runs:
        return render(request, "inventory/compare.html")
    target = runs[0].target
    if len(runs) == 1:
        runs += runs_with_evidence(target).filter(created_at__lt=runs[0].created_at)[:1]
    runs.sort(key=_moment)
    choices = sorted({*runs_with_evidence(target)[:_CHOICES], *runs}, key=_moment, reverse=True)
    context = {"target": target, "earlier": runs[0], "later": runs[-1], "choices": choices}
    if len(runs) == 1:
        return render(request, "inventory/compare.html", context | {"has_nothing_before": True})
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


def _moment(run: Run) -> float:
    return (run.completed_at or run.created_at).timestamp()
