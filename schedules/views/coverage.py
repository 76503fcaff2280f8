"""The grid of targets against days or weeks, and the same as a file."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import cache
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from harvestview.lib.web.views import paginate, render_page, shows
from schedules.api.schemas import CoverageReply
from schedules.forms.coverage import CoverageForm
from schedules.reports.coverage import Cell, Result

_MOST_DAYS = 62
_MOST_WEEKS = 160
# A colour and a sign for each, since a colour alone is lost on paper and on some readers.
_MARKS = {
    Result.COMPLETE: ("ok", "✓"),
    Result.PENDING: ("busy", "…"),
    Result.PARTIAL: ("warn", "½"),
    Result.UNANSWERED: ("bad", "!"),
    Result.NOT_RUN: ("bad", "✕"),
}
_PRUNED = '<span class="cell tone-quiet" title="Pruning has removed the record">?</span>'
_UNPLANNED = '<span class="muted">·</span>'


@shows("schedules.view_schedule")
def grid(request: HttpRequest) -> HttpResponse:
    filters = CoverageForm(request.GET)
    context: dict[str, object] = {"filters": filters}
    if wanted := filters.wanted:
        coverage = wanted.coverage()
        days = (coverage.until - coverage.since).days
        weekly = filters.cleaned_data["by"] == "week" or days > _MOST_DAYS
        # A grid of many years would be too wide to read, so it gives only each target's figures.
        columns = coverage.columns(weekly=weekly) if days <= _MOST_WEEKS * 7 else []
        page, totals = paginate(request, wanted.targets_of(coverage), size=25), coverage.totals()
        cause = cache(_cause)
        context |= {
            "coverage": coverage,
            "last_day": coverage.until - timedelta.resolution,
            "weekly": weekly,
            "columns": columns,
            "page": page,
            "planned": totals.total(),
            "totals": [(result, totals[result], *_MARKS[result]) for result in Result],
            "rows": [
                (CoverageReply.of(row), _squares(row.cells[: len(columns)], row.target, cause))
                for row in coverage.rows(page.rows, columns)
            ],
        }
    return render_page(request, "schedules/coverage.html", context, fragment="schedules/_coverage.html")


def _cause(schedule_id: UUID, occurrence_id: UUID | None) -> str:
    if occurrence_id is None:
        return reverse("schedules:detail", args=[schedule_id])
    return reverse("schedules:occurrence", args=[schedule_id, occurrence_id])


def _squares(cells: Iterable[Cell], target: str, cause: Callable[[UUID, UUID | None], str]) -> SafeString:
    """Each shows the worst of its checks, and leads to it. They are no template, because a page has hundreds."""
    squares, query = [], urlencode({"target": target})
    for cell in cells:
        if not (worst := cell.worst):
            squares.append(_PRUNED if cell.is_pruned else _UNPLANNED)
            continue
        tone, sign = ("quiet", "?") if cell.is_pruned and worst.result == Result.COMPLETE else _MARKS[worst.result]
        url = cause(worst.schedule_id, worst.occurrence_id)
        # The target is quoted, and all the rest is our own words and IDs.
        squares.append(f'<a class="cell tone-{tone}" href="{url}?{query}" title="{cell.words}">{sign}</a>')
    return SafeString("".join(squares))


@shows("schedules.view_schedule")
def download(request: HttpRequest) -> HttpResponseBase:
    filters = CoverageForm(request.GET)
    if not (wanted := filters.wanted):
        return HttpResponseBadRequest(filters.errors.as_text(), content_type="text/plain; charset=utf-8")
    coverage = wanted.coverage()
    lines = CoverageReply.as_csv(coverage, wanted.targets_of(coverage), weekly=filters.cleaned_data["by"] == "week")
    first, last = timezone.localdate(coverage.since), timezone.localdate(coverage.until - timedelta.resolution)
    headers = {"Content-Disposition": f'attachment; filename="coverage-{first}-to-{last}.csv"'}
    return StreamingHttpResponse(lines, content_type="text/csv; charset=utf-8", headers=headers)
