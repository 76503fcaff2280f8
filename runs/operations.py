"""What people can do to runs, through the pages, the API, the admin or a command."""

import hashlib
from collections.abc import Iterable
from typing import Any
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone
from pydantic import ValidationError

from harvestview.lib import audit, reserve
from harvestview.lib.bulk import chunks
from harvestview.lib.errors import Conflict, Invalid, NotFound, summarise
from harvestview.lib.messages import listed
from runs import events, signals
from runs.authorization import grant_once
from runs.engine.crawl.recipe import MASK
from runs.models import EvidenceStatus, Run, Status
from runs.models.options import lacks_secrets
from runs.queue.health import require_worker
from runs.queue.submission import Batch, PlannedRun, retry_templates, states_of, submit, template_for, whole_options
from runs.queue.tries import ancestors, is_made_good
from runs.request import RunOptions, RunRequest


def get_run(run_id: UUID) -> Run:
    try:
        return Run.objects.get(id=run_id)
    except Run.DoesNotExist:
        raise NotFound(f"There is no run {run_id}.") from None


def scoped_key(actor: audit.Actor, idempotency_key: str) -> str:
    """One caller's idempotency key, in a form that cannot meet another caller's."""
    both = f"{actor.name}\n{idempotency_key}".encode(errors="surrogatepass")
    return hashlib.sha256(both).hexdigest() if idempotency_key else ""


def submit_run(
    request: RunRequest,
    actor: audit.Actor,
    *,
    idempotency_key: str = "",
    trial: bool = False,
    needs_worker: bool = True,
) -> Run:
    """Queues one run. `needs_worker` is off for a caller that will execute it itself if nobody else does."""
    if any(MASK in recipe.headers.values() for recipe in request.pages):
        raise Invalid("A recipe's header is masked. Give its real value.")
    key = scoped_key(actor, idempotency_key)
    template = template_for(request)
    if key and (earlier := _replay(key, request.target, template)):
        return earlier
    if needs_worker:
        require_worker()
    else:
        reserve.require_room()
    grant = request.authorization and grant_once(request.authorization, request.target, actor)
    planned = PlannedRun(uuid4(), request.target, template, grant.id if grant else None)
    try:
        submit(Batch([planned], request.priority), idempotency_key=key, trial=trial)
    except IntegrityError:
        if key and (earlier := _replay(key, request.target, template)):
            return earlier
        raise
    run = get_run(planned.id)
    if grant:
        _report(actor, "authorized", run, f"{grant.activity} {grant.note}".strip())
    _report(actor, "submitted", run)
    return run


def _replay(key: str, target: str, template: str) -> Run | None:
    # The second condition lets SQLite see that the partial index applies.
    run = Run.objects.filter(idempotency_key=key, idempotency_key__gt="").first()
    if run and (run.target, run.template_id) != (target, template):
        raise Conflict("This Idempotency-Key was already used for a different request.")
    return run


def retry_run(run_id: UUID, actor: audit.Actor, *, needs_worker: bool = True) -> Run:
    """Queues a run that does what this one left incomplete, or if it left nothing, all that its first try asked."""
    earlier = get_run(run_id)
    if earlier.origin == Run.Origin.IMPORTED:
        raise Conflict("An imported run cannot be retried. Submit a new run for its target.")
    if not earlier.is_finished:
        raise Conflict(f"This run is still {earlier.status}. It can be retried once it has ended.")
    if is_made_good(earlier):
        raise Conflict("Follow-ups have answered all that this run left incomplete, so there is nothing to retry.")
    if needs_worker:
        require_worker()
    else:
        reserve.require_room()
    try:
        template = _template_of_retry(earlier)
    except ValidationError as error:
        raise Conflict(f"This run cannot be retried. {summarise(error)}.") from None
    if template is None:
        raise Conflict("This run cannot be retried, because a recipe's secret has been removed. Start a new run.")
    grant = next((each.grant_id for each in (earlier, *ancestors(earlier)) if each.grant_id), None)
    planned = PlannedRun(uuid4(), earlier.target, template, grant, retry_of=run_id)
    submit(Batch([planned], "high", earlier.series), trial=earlier.trial)
    _report(actor, "retried", earlier, f"As run {planned.id}")
    return get_run(planned.id)


def _template_of_retry(earlier: Run) -> str | None:
    if earlier.evidence_status != EvidenceStatus.COMPLETE:
        return retry_templates([earlier.id]).get(earlier.id)
    options = whole_options(earlier)
    return None if lacks_secrets(options) else template_for(RunOptions.model_validate(options))


def cancel_run(run_id: UUID, actor: audit.Actor) -> Run:
    """Cancels a queued run, or asks a running one to stop. Cancelling again changes nothing."""
    changed = cancel_runs([run_id])
    run = get_run(run_id)
    if run.status in (Status.COMPLETED, Status.FAILED):
        raise Conflict(f"This run has already {run.status}, so it cannot be cancelled.")
    if changed:
        _report(actor, "cancelled", run)
    return run


def cancel_selected(run_ids: Iterable[UUID], actor: audit.Actor) -> int:
    """Cancels those that are queued or running, however many, and counts them."""
    active = {run.run_id: run.target for run in states_of(run_ids) if run.status in (Status.QUEUED, Status.RUNNING)}
    if count := cancel_runs(active):
        identifier, detail = (next(iter(active)), "") if len(active) == 1 else ("", f"{count:,} runs")
        targets = listed(sorted(set(active.values())))
        audit.report(actor, "cancelled", kind="run", identifier=identifier, name=targets, detail=detail)
    return count


def cancel_runs(run_ids: Iterable[UUID], reason: str = "") -> int:
    """Cancels those that are queued or running, and counts them. The caller reports who asked."""
    count = 0
    for ids in chunks(run_ids, 2000):
        with transaction.atomic(using="runs"):
            # Locking in one order keeps two callers from deadlocking.
            locked = Run.objects.select_for_update().filter(id__in=ids).order_by("id")
            runs = list(locked.only("status", "target", "batch", "last_sequence"))
            now = timezone.now()
            stopping = _move(runs, Status.RUNNING, Status.CANCELLING, reason, cancellation_requested_at=now)
            ended = _move(
                runs,
                Status.QUEUED,
                Status.CANCELLED,
                reason,
                cancellation_requested_at=now,
                completed_at=now,
                held_for="",
            )
        for signal, transitions in ((signals.run_cancelling, stopping), (signals.run_finished, ended)):
            if transitions:
                signal.send_robust(Run, transitions=transitions)
                count += len(transitions)
    return count


def _move(runs: list[Run], old: Status, new: Status, reason: str, **changes: Any) -> list[signals.Transition]:
    moving = [run for run in runs if run.status == old]
    Run.objects.filter(id__in=[run.id for run in moving]).update(
        status=new, error=reason, last_sequence=F("last_sequence") + 1, **changes
    )
    event = events.Event(f"run.{new}", {"error": reason} if reason else {})
    events.record_for_many([(run.id, run.last_sequence + 1) for run in moving], event, timezone.now())
    return [signals.Transition(run.id, run.target, run.batch, new, error=reason) for run in moving]


def _report(actor: audit.Actor, action: str, run: Run, detail: str = "") -> None:
    audit.report(actor, action, kind="run", identifier=run.id, name=run.target, detail=detail)
