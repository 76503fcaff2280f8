from collections import defaultdict
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from harvestview.lib.search import stored_spelling
from harvestview.lib.targets import is_domain
from harvestview.lib.web.tags import exact
from harvestview.lib.web.views import Page, paginate, shows
from runs.inventory import counts, zones
from runs.inventory.doubt import DOUBT_SECONDS
from runs.inventory.filters import AssetFilter, ChangeFilter, ProblemFilter
from runs.inventory.liveness import Liveness
from runs.inventory.models import Asset, Tally, Target
from runs.inventory.schemas import RegistrationReply, ShodanReply, WebReply
from runs.inventory.state import ZONE, ProducerState
from runs.inventory.store import decode_producers
from runs.inventory.views.changes import kept_runs
from runs.inventory.views.chart import assets_over_time
from runs.inventory.views.compare import runs_with_evidence
from runs.models import Execution, Run
from runs.triage import profiles

_RUNS_SHOWN = 20
_CHANGES_SHOWN = 10
_PROBLEMS_SHOWN = 10
_NAMES_SHOWN = 30
_TALLIES_SHOWN = 1000
_MARKS = {"completed": "✓", "partial": "½", "rate-limited": "…", "failed": "✕", "cancelled": "■", "skipped": "○"}


class _Column(NamedTuple):
    run_id: UUID
    url: str
    ended: str


class _Cell(NamedTuple):
    column: _Column
    execution: Execution | None

    @property
    def mark(self) -> str:
        return _MARKS.get(self.execution.outcome, "·") if self.execution else ""

    @property
    def label(self) -> str:
        if not (execution := self.execution):
            return f"{self.column.ended}: not asked"
        why = f" ({execution.stop_reason})" if execution.stop_reason else ""
        return f"{self.column.ended}: {execution.outcome}{why}, {execution.result_count:,} found"


class _Coverage(NamedTuple):
    name: str
    is_witness: bool
    complete_at: datetime | None
    cells: list[_Cell]


class _Doubt(NamedTuple):
    name: str
    since: datetime
    until: datetime


class _Zone(NamedTuple):
    run: Run
    summary: str
    has_skipped: bool
    lacking: Page[Asset]


@shows("runs.view_run")
def target_detail(request: HttpRequest, target: str) -> HttpResponse:
    target = stored_spelling(target)
    runs = list(runs_with_evidence(target)[:_RUNS_SHOWN])
    row = Target.objects.filter(name=target).first()
    tallies = list(Tally.objects.filter(target=target).order_by("-id")[:_TALLIES_SHOWN])[::-1]
    changes = list(ChangeFilter(target=target).changes()[:_CHANGES_SHOWN])
    producers = decode_producers(row.producers) if row else {}
    context = {
        "target": target,
        "profile": profiles.read([target]).get(target),
        "problems": paginate(request, ProblemFilter(target=target).problems(), size=_PROBLEMS_SHOWN),
        "hostnames": counts.of_hostnames(Target.objects.filter(name=target)),
        "shodan": row and row.shodan and ShodanReply.model_validate(row.shodan),
        "web": row and row.web and WebReply.model_validate(row.web),
        "registration": row and row.registration and RegistrationReply.model_validate(row.registration),
        "latest": tallies[-1] if tallies else None,
        "chart": assets_over_time(tallies) if tallies else None,
        "runs": runs,
        "coverage": _coverage(runs, producers),
        "doubts": _doubts(producers),
        "is_domain": is_domain(target),
        "zone": _zone(request, target) if ZONE in producers else None,
        "marks": _MARKS,
        "changes": changes,
        "kept_runs": kept_runs(changes),
    }
    return render(request, "inventory/target.html", context)


def _zone(request: HttpRequest, target: str) -> _Zone | None:
    if not (run := zones.current(target)):
        return None
    lacking = AssetFilter(target=target, liveness=Liveness.LIVE, in_zone=False).assets()
    page = paginate(request, lacking, size=_NAMES_SHOWN, parameter="lacking")
    return _Zone(run, run.executions.get().detail, run.events.filter(type="record.skipped").exists(), page)


def _doubts(producers: dict[str, ProducerState]) -> list[_Doubt]:
    return [
        _Doubt(name, *(datetime.fromtimestamp(producer.doubted_since + after, UTC) for after in (0, DOUBT_SECONDS)))
        for name, producer in sorted(producers.items())
        if producer.doubted_since and producer.witness_of
    ]


def _coverage(runs: list[Run], producers: dict[str, ProducerState]) -> list[_Coverage]:
    executions: dict[str, dict[UUID, Execution]] = defaultdict(dict)
    for execution in Execution.objects.filter(run__in=runs).only(
        "run", "kind", "name", "witness_of", "status", "stop_reason", "result_count", "started_at", "duration_ms"
    ):
        executions[execution.producer.key][execution.run_id] = execution
    columns = [
        _Column(run.id, reverse("runs:detail", args=[run.id]), exact(run.completed_at or run.created_at))
        for run in runs
    ]
    rows = []
    for name in sorted(executions):
        complete_at = producers.get(name, ProducerState()).complete_at
        cells = [_Cell(column, executions[name].get(column.run_id)) for column in columns]
        moment = datetime.fromtimestamp(complete_at, UTC) if complete_at else None
        rows.append(_Coverage(name, any(each.witness_of for each in executions[name].values()), moment, cells))
    return rows
