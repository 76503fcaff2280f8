"""Turns staged evidence into completed runs."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any
from uuid import UUID

from django.db import connections, transaction
from django.utils import timezone

from harvestview.lib.bulk import chunks, insert_prepared, insert_rows
from runs import events, signals
from runs.engine.actions import declaration_of, testimony
from runs.engine.messages import Producer
from runs.exchange import evidence
from runs.exchange.stage import FINDING_COLUMNS, Stage, StagedRun
from runs.models import Execution, PlainFinding, Run, RunEvent, Status
from runs.queue.submission import store_template

_RUN_FIELDS = ("id", "target", "started_at", "completed_at", "evidence_status", "imported_artifacts", "result_count")
_EXECUTION_FIELDS = (*evidence.Execution.model_fields, "detail", "rejected", "witness_of", "sampler")
# By an execution's name, columns that evidence files have no place for.
_Notes = Mapping[str, Mapping[str, Any]]


def store(
    stage: Stage, filename: str, contents: str = "", notes: _Notes | None = None, log: Sequence[events.Event] = ()
) -> list[UUID]:
    """Stores every staged run or none, and announces them. Raises IntegrityError if an ID is taken.

    `contents` is one of `Run.Contents`, unless the file was evidence. `log` goes between each run's two own events.
    """
    if not (run_ids := stage.run_ids()):
        return []
    transitions: list[signals.Transition] = []
    template_for = cache(partial(_template, {"filename": filename} | ({"contents": contents} if contents else {})))
    with transaction.atomic(using="runs"):
        for ids in chunks(run_ids, 100):
            runs = [stage.run(run_id) for run_id in ids]
            _insert_runs(
                runs,
                [template_for(frozenset(e.producer for e in run.summary.executions)) for run in runs],
                len(log) + 2,
            )
            _insert_executions(runs, notes or {})
            _insert_events(runs, [events.Event("run.imported", {"filename": filename}), *log])
            transitions += [
                signals.Transition(summary.run_id, summary.target, "", Status.COMPLETED, summary.evidence_status or "")
                for summary, _ in runs
            ]
        insert_prepared(connections["runs"], PlainFinding._meta.db_table, FINDING_COLUMNS, stage.finding_rows())
    for some in chunks(transitions):
        signals.run_finished.send_robust(Run, transitions=some)
    return run_ids


def _template(options: dict[str, Any], producers: frozenset[tuple[str, str]]) -> str:
    names = sorted(name for kind, name in producers if kind == "source")
    activities = sorted({_activity(*producer) for producer in producers}) or ["P0"]
    return store_template(options | {"sources": names, "activities": activities}, names, activities)


def _activity(kind: Any, name: str) -> str:
    if declared := declaration_of(Producer(kind, name)):
        return declared.activity
    # An action that is not known here is taken to have contacted the target.
    return "P2" if kind == "action" else "P0"


def _insert_runs(runs: Sequence[StagedRun], templates: Sequence[str], event_count: int) -> None:
    rows = [
        (run.run_id, run.target, run.started_at, run.completed_at, run.evidence_status, run.artifacts, count, template)
        for (run, count), template in zip(runs, templates, strict=True)
    ]
    shared = {"origin": Run.Origin.IMPORTED, "status": Status.COMPLETED, "last_sequence": event_count}
    insert_rows(Run, (*_RUN_FIELDS, "template"), rows, created_at=timezone.now(), **shared)


def _insert_executions(runs: Sequence[StagedRun], notes: _Notes) -> None:
    def columns(each: evidence.Execution) -> tuple[Any, ...]:
        own = {name: "" if value is None else value for name, value in each}
        row = own | {
            "detail": "",
            "rejected": {},
            **testimony(Producer(each.kind, each.name)),
            **notes.get(each.name, {}),
        }
        return tuple(row[name] for name in _EXECUTION_FIELDS)

    rows = [(run.run_id, position, *columns(each)) for run, _ in runs for position, each in enumerate(run.executions)]
    insert_rows(Execution, ("run", "position", *_EXECUTION_FIELDS), rows)


def _insert_events(runs: Sequence[StagedRun], opening: Sequence[events.Event]) -> None:
    rows = []
    for run, count in runs:
        ending = {"evidence_status": run.evidence_status, "result_count": count, "error": None}
        log = [*opening, events.Event("run.completed", ending)]
        rows += [
            (run.run_id, number, kind, events.version_of(kind), data) for number, (kind, data) in enumerate(log, 1)
        ]
    insert_rows(RunEvent, ("run", "sequence", "type", "version", "data"), rows, at=timezone.now())
