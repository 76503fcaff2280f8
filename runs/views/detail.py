"""The run page: how the run went, and beneath that a tab for each kind of evidence."""

from typing import Any
from uuid import UUID

from django.db.models import Case, Count, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from harvestview.lib.web.filters import FilterForm, choice_field
from harvestview.lib.web.views import fragment_target, paginate, render_page, shows
from runs.allowances.source_health import next_tries
from runs.engine.pipeline import rejections_in_words
from runs.filters import CheckSearch, FindingSearch, RecordSearch, ResolutionSearch
from runs.inventory import counts
from runs.models import Execution, PageSnapshot, Run
from runs.queue.tries import is_made_good
from runs.recipes import records
from runs.request import recipes_for, shown_options
from runs.views import outcomes, polling

# The findings behind each tab that shows one action's evidence.
_OF_ACTIONS = {
    "sites": Q(type="site"),
    "takeovers": Q(type="takeover"),
    "ports": Q(type="shodan-host"),
    "networks": Q(type="prefix"),
    "recursive-dns": Q(type="dns-recursive-classification"),
    "virtual-hosts": Q(type="hostname", imported_fields__has_key="observations"),
}
FURTHER_TABS = ("records", "dns", *_OF_ACTIONS, "screenshots", "broken-pages", "timeline", "request")
_WORST_FIRST = Case(
    When(details__status="indicator", then=0),
    When(details__certificate__verdict__in=("expired", "untrusted", "wrong-name"), then=0),
    When(value__startswith='{"addressability":"currently-addressable"', then=0),
    When(details__status="inconclusive", then=1),
    When(details__answered=True, then=1),
    default=2,
)


@shows("runs.view_run")
def run_detail(request: HttpRequest, run_id: UUID, tab: str) -> HttpResponse:
    run = get_object_or_404(Run.objects.select_related("grant"), id=run_id)
    executions = list(run.executions.all())
    types = dict(run.findings.order_by("type").values_list("type").annotate(count=Count("*")))
    broken_pages = _broken_pages(run, executions)
    tries = next_tries() if run.started_at and not run.is_finished else {}
    later_runs = list(Run.objects.filter(target=run.target, created_at__gte=run.created_at, retry_of=run.id)[:10])
    context = {
        "run": run,
        "took": run.completed_at - run.started_at if run.completed_at and run.started_at else None,
        "changes": counts.of_runs([run.id])[run.id],
        "later_runs": later_runs,
        "is_made_good": bool(later_runs) and is_made_good(run),
        "executions": [(row, rejections_in_words(row.rejected), tries.get(row.name)) for row in executions],
        "record_count": types.get("record", 0),
        "type_counts": {name.replace("-", "_"): count for name, count in types.items()},
        "virtual_host_count": sum(row.result_count for row in executions if row.producer == ("action", "vhost")),
        "dns": run.resolutions.aggregate(names=Count("*"), dangling=Count("id", filter=Q(dangling=True))),
        "screenshot_count": run.screenshots.count(),
        "broken_page_count": broken_pages.count(),
        "poll": polling.for_runs([run, *later_runs]),
        "tab": tab,
        "tab_template": f"runs/tabs/_{tab.replace('-', '_')}.html",
        **_tab(request, run, tab, types, broken_pages),
    }
    fragment = "runs/_evidence.html" if fragment_target(request) == "evidence" else "runs/_detail.html"
    return render_page(request, "runs/detail.html", context, fragment=fragment)


def _tab(
    request: HttpRequest, run: Run, tab: str, types: dict[str, int], broken_pages: QuerySet[PageSnapshot]
) -> dict[str, Any]:
    match tab:
        case "findings":
            by_type = FilterForm(FindingSearch, request.GET)
            by_type.fields["type"] = choice_field("Type", [(name, f"{name} ({n:,})") for name, n in types.items()])
            total = None if by_type.has_changed() else sum(types.values())
            findings = by_type.apply(run.findings.defer("details", "imported_fields"))
            return {"filters": by_type, "page": paginate(request, findings, size=100, total=total)}
        case "records":
            search = FilterForm(RecordSearch, request.GET)
            page = paginate(request, search.apply(run.findings.filter(type="record")), size=100)
            return {"filters": search, "page": page, "tables": records.tables(page)}
        case "dns":
            by_answer = FilterForm(ResolutionSearch, request.GET)
            resolutions = by_answer.apply(run.resolutions.order_by("name"))
            return {"filters": by_answer, "page": paginate(request, resolutions, size=100)}
        case _ if tab in _OF_ACTIONS:
            by_name = FilterForm(CheckSearch, request.GET)
            checks = by_name.apply(run.findings.filter(_OF_ACTIONS[tab]))
            return {"filters": by_name, "page": paginate(request, checks.order_by(_WORST_FIRST, "value"), size=100)}
        case "screenshots":
            return {"page": paginate(request, run.screenshots.defer("png"), size=24)}
        case "broken-pages":
            return {"page": paginate(request, broken_pages)}
        case "timeline":
            events = paginate(request, run.events.all(), size=100, total=run.last_sequence)
            executions = list(run.executions.all())
            return {"page": events, "steps": [outcomes.step(event, executions) for event in events]}
        case _:
            options = shown_options(run.template.options)
            recipes = recipes_for(options, run.target) if "pages" in options else []
            return {"options": options, "page": paginate(request, recipes, size=20)}


def _broken_pages(run: Run, executions: list[Execution]) -> QuerySet[PageSnapshot]:
    """Only a page's latest HTML is kept, so a later run on which it broke again may have taken it over."""
    recipes = [
        execution.name.removeprefix("page:")
        for execution in executions
        if execution.name.startswith("page:") and execution.status != Execution.Status.COMPLETED
    ]
    since = run.started_at or run.created_at
    snapshots = PageSnapshot.objects.filter(target=run.target, recipe__in=recipes, worked=False, captured_at__gte=since)
    return snapshots.defer("html").order_by("recipe", "id")
