"""Stores what a child reports, a batch of messages to a transaction."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from harvestview.lib.bulk import chunks, insert_rows, update_rows
from harvestview.lib.text import storable, storable_data
from runs import events, signals
from runs.engine import messages
from runs.events import Event
from runs.models import (
    Checkpoint,
    Execution,
    PageSnapshot,
    PlainFinding,
    PlainResolution,
    RegistryAnswer,
    Run,
    Screenshot,
)
from runs.queue import lifecycle


class LeaseLost(Exception):
    """Someone else has ended the run, so nothing more may be written to it."""


class Recorder:
    def __init__(self, claim: lifecycle.Claim) -> None:
        self._run = claim.run
        self._holder = claim.run.lease_holder
        self._executions = {row.producer: row for row in claim.executions}
        self._unreported = set(self._executions)
        self._pending: list[messages.Message] = []
        self._events: list[Event] = []
        self._changed: set[Execution] = set()
        # The findings of each producer that no event has counted yet.
        self._uncounted: Counter[messages.Producer] = Counter()
        # Roughly the rows waiting, which tells the supervisor when to flush early.
        self.backlog = 0

    @property
    def heard_everything(self) -> bool:
        return not self._unreported

    def add(self, message: messages.Message) -> None:
        self._pending.append(message)
        match message:
            case messages.Found(findings=rows) | messages.Resolved(resolutions=rows):
                self.backlog += len(rows)
            case messages.PageCaptured() | messages.ScreenshotTaken():
                self.backlog += 1000
            case messages.Finished(producer=producer):
                self._unreported.discard(producer)
            case _:
                self.backlog += 1

    def flush(self) -> None:
        """Stores what is pending and renews the lease."""
        with transaction.atomic(using="runs"):
            self._store_pending()
            events.record(
                self._run,
                self._events,
                result_count=self._run.result_count,
                lease_expires_at=lifecycle.lease_expiry(),
            )

    def finish(self, why: lifecycle.Interruption) -> None:
        with transaction.atomic(using="runs"):
            self._store_pending()
            for producer in list(self._uncounted):
                self._count_findings(producer)
            lifecycle.finish(self._run, list(self._executions.values()), why, self._events)
        lifecycle.announce(signals.run_finished, self._run)

    def _store_pending(self) -> None:
        # Every write starts here, which fences out a worker that has lost its lease.
        run = Run.objects.select_for_update().filter(id=self._run.id, lease_holder=self._holder).first()
        if run is None:
            raise LeaseLost
        self._run, self._events, self._changed = run, [], set()
        found: dict[messages.Producer, list[messages.Finding]] = defaultdict(list)
        checkpoints = []
        for message in self._pending:
            match message:
                case messages.Found():
                    found[message.producer] += message.findings
                case messages.Checkpointed():
                    checkpoints.append((message.producer.key, message.data))
                case messages.Finished():
                    self._store_findings(message.producer, found.pop(message.producer, []))
                    self._count_findings(message.producer)
                    self._finish_execution(message)
                case _:
                    self._store(message)
        for producer, findings in found.items():
            self._store_findings(producer, findings)
        if checkpoints:
            insert_rows(Checkpoint, ("action", "data"), checkpoints, run=run.id)
        for execution in self._changed:
            execution.save()
        self._pending, self.backlog = [], 0

    def _store(self, message: messages.Message) -> None:
        match message:
            case messages.Started(producer):
                execution = self._execution(producer)
                execution.status, execution.started_at = Execution.Status.RUNNING, timezone.now()
                self._events.append(Event("execution.started", {producer.kind: producer.name}))
            case messages.Happened(kind, data):
                self._events.append(Event(kind, storable_data(data)))
            case messages.Resolved(resolutions):
                rows = [PlainResolution(run=self._run, **resolution._asdict()) for resolution in resolutions]
                PlainResolution.objects.bulk_create(rows, ignore_conflicts=True)
            case messages.PageCaptured(recipe, url, html, worked):
                # A trial may share its name with a saved recipe, whose pages it must not replace.
                place = f"trial {url}" if self._run.trial else url
                PageSnapshot.objects.update_or_create(
                    target=self._run.target,
                    recipe=recipe,
                    url_digest=hashlib.sha256(place.encode()).hexdigest()[:32],
                    worked=worked,
                    defaults={
                        "run": self._run,
                        "url": url,
                        "html": storable(html),
                        "captured_at": timezone.now(),
                    },
                )
            case messages.RegistryAnswered(name, data):
                answer = {"data": storable_data(data), "stored_at": timezone.now()}
                RegistryAnswer.objects.update_or_create(name=name, defaults=answer)
            case messages.ScreenshotTaken(hostname, url, png):
                picture = {
                    "url": url,
                    "png": png,
                    "size": len(png),
                    "sha256": hashlib.sha256(png).hexdigest(),
                }
                Screenshot.objects.update_or_create(
                    run=self._run, hostname=hostname, defaults=picture | {"taken_at": timezone.now()}
                )

    def _execution(self, producer: messages.Producer) -> Execution:
        self._changed.add(self._executions[producer])
        return self._executions[producer]

    def _finish_execution(self, message: messages.Finished) -> None:
        execution = self._execution(message.producer)
        execution.status = message.status
        execution.duration_ms = message.duration_ms
        execution.stop_reason = message.stop_reason or ""
        execution.error_type = message.error_type or ""
        execution.detail = storable(message.detail)
        execution.rejected = dict(message.rejected)
        if message.retry_after is not None:
            execution.retry_at = timezone.now() + timedelta(seconds=message.retry_after)
        self._events.append(lifecycle.execution_finished(execution))

    def _store_findings(self, producer: messages.Producer, findings: Sequence[messages.Finding]) -> None:
        if not findings:
            return
        column = f"{producer.kind}s"
        new: dict[tuple[str, str], messages.Finding] = {}
        for finding in findings:
            new[finding[:2]] = _joined(new[finding[:2]], finding) if finding[:2] in new else finding
        attributed = self._attribute_known(new, column, producer.name) if self._run.result_count else 0
        insert_rows(PlainFinding, messages.Finding._fields, new.values(), run=self._run.id, **{column: [producer.name]})
        self._run.result_count += len(new)
        self._execution(producer).result_count += len(new) + attributed
        self._uncounted[producer] += len(new) + attributed
        # Only when its findings have doubled, or a slow action would leave five events a second.
        if self._uncounted[producer] * 2 >= self._executions[producer].result_count:
            self._count_findings(producer)

    def _count_findings(self, producer: messages.Producer) -> None:
        if (count := self._uncounted.pop(producer, None)) is not None:
            self._events.append(Event("findings.stored", {producer.kind: producer.name, "count": count}))

    def _attribute_known(self, findings: dict[tuple[str, str], messages.Finding], column: str, name: str) -> int:
        """Adds `name` to the findings that the run already has, and takes those out of `findings`."""
        values: dict[str, list[str]] = defaultdict(list)
        for finding_type, value in findings:
            values[finding_type].append(value)
        by_finders: dict[tuple[str, ...], list[int]] = defaultdict(list)
        richer = []
        for finding_type, all_values in values.items():
            for some in chunks(all_values):
                known = PlainFinding.objects.filter(run=self._run, type=finding_type, value__in=some)
                for finding_id, finders, *row in known.values_list("id", column, *messages.Finding._fields):
                    stored = messages.Finding(*row)
                    if (joined := _joined(stored, findings.pop(stored[:2]))) != stored:
                        richer.append((finding_id, *joined[2:]))
                    if name not in finders:
                        by_finders[tuple(sorted([*finders, name]))].append(finding_id)
        update_rows(PlainFinding, messages.Finding._fields[2:], richer)
        for finders, ids in by_finders.items():
            for some_ids in chunks(ids):
                PlainFinding.objects.filter(id__in=some_ids).update(**{column: list(finders)})
        return sum(map(len, by_finders.values()))


def _joined(first: messages.Finding, second: messages.Finding) -> messages.Finding:
    details = _merged(first.details or {}, second.details) if second.details else first.details
    dated = min(filter(None, (first.dated, second.dated)), default=None)
    return first._replace(details=details, dated=dated, imported_fields=first.imported_fields or second.imported_fields)


def _merged(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    """The details of two producers. Where they contradict each other, the first one's stand."""
    both = (name for name in first.keys() & second if isinstance(first[name], dict) and isinstance(second[name], dict))
    return second | first | {name: _merged(first[name], second[name]) for name in both}
