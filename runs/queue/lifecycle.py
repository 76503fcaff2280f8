"""The transitions that a worker makes: starting a run, ending it, and ending one whose worker is gone."""

import logging
import random
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import Error, IntegrityError, transaction
from django.db.models import Expression, Q, QuerySet
from django.db.models.functions import Now
from django.dispatch import Signal
from django.utils import timezone

from harvestview.lib import reserve
from harvestview.lib.constraints import raise_unless_duplicate
from harvestview.lib.encryption import BadKey
from harvestview.lib.steps import cause_of
from runs import authorization, events, signals
from runs.engine.actions import testimony
from runs.engine.messages import Job
from runs.events import Event
from runs.models import EvidenceStatus, Execution, Run, RunTemplate, Status
from runs.models.run import EXECUTING
from runs.queue import recipe_failures
from runs.queue.job import plain_job

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)


class Interruption(NamedTuple):
    """Why a run ended before its work did."""

    stop_reason: str
    error: str


CANCELLED = Interruption("cancelled", "The run was cancelled.")
WORKER_DIED = Interruption("interrupted", "The run was interrupted: its worker died or lost its lease.")


class Claim(NamedTuple):
    run: Run
    job: Job
    executions: list[Execution]


def lease_expiry() -> Expression:
    # The database's clock, because machines disagree about the time.
    return Now() + LEASE


def startable_runs() -> QuerySet[Run]:
    """In their turn. Without the order, SQLite takes another index, and reads every held run to find none."""
    return Run.objects.filter(status=Status.QUEUED, held_for="").order_by("-priority", "turn", "created_at")


def startable_count() -> int:
    """How many runs could start now."""
    if not (waiting := len(startable_runs().values_list("id")[: settings.SLOTS])) or reserve.is_reached():
        return 0
    return min(waiting, len(_free_slots()))


def _free_slots() -> set[int]:
    return set(range(settings.SLOTS)).difference(Run.objects.filter(slot__isnull=False).values_list("slot", flat=True))


def claim(holder: str, only: UUID | None = None) -> Claim | None:
    """Starts the next run, or the run `only`, if a slot is free. One that may not or cannot start fails instead."""
    queue = startable_runs().filter(id=only) if only else startable_runs()
    while not reserve.is_reached():
        try:
            with transaction.atomic(using="runs"):
                free = _free_slots()
                run = queue.select_for_update(skip_locked=True).first()
                if not (free and run):
                    return None
                claimed = _start(run, holder, slot=random.choice(list(free)))
        except IntegrityError as error:
            raise_unless_duplicate(error)
            logger.info("Another worker took the slot first.")
            return None
        if claimed:
            return claimed
        announce(signals.run_finished, run)
    return None


def _start(run: Run, holder: str, slot: int) -> Claim | None:
    try:
        activity = max(RunTemplate.cached(run.template_id).activities)
        grant = authorization.latest(run.grant)
        job = None if (refusal := authorization.refusal(grant, activity)) else plain_job(run)
    except (Error, BadKey):
        raise  # The next run would fare no better.
    except Exception as error:
        logger.exception("%s could not be started.", run, extra={"run_id": run.id})
        job, refusal = None, f"The run could not be started. {cause_of(error)}"
    if job is None:
        _end(run, Status.FAILED, refusal, executions=[], preceding=[])
        return None
    executions = Execution.objects.bulk_create(
        Execution(run=run, position=position, **producer._asdict(), **testimony(producer))
        for position, producer in enumerate(job.producers)
    )
    # They decide which private addresses are problems, and a rebuild must judge as this run did.
    allowed = [str(network) for network in job.config.allow_networks]
    events.record(
        run,
        [Event("run.started", {"allowed_networks": allowed} if allowed else {})],
        status=Status.RUNNING,
        started_at=timezone.now(),
        slot=slot,
        grant=grant,
        lease_holder=holder,
        lease_expires_at=lease_expiry(),
    )
    return Claim(run, job, executions)


def finish(run: Run, executions: Sequence[Execution], why: Interruption, preceding: Sequence[Event] = ()) -> None:
    """Ends a run whose row the caller has locked. `why` counts only if an execution is unfinished."""
    unfinished = [execution for execution in executions if not execution.is_finished]
    if run.status == Status.CANCELLING:
        status, why = Status.CANCELLED, CANCELLED._replace(error=run.error or CANCELLED.error)
    else:
        status = Status.FAILED if unfinished else Status.COMPLETED
    for execution in unfinished:
        execution.status = Execution.Status.PARTIAL if execution.result_count else Execution.Status.FAILED
        execution.stop_reason, execution.detail = why
        if execution.started_at:
            execution.duration_ms = max(0, (timezone.now() - execution.started_at).total_seconds() * 1000)
        execution.save()
    recipe_failures.note(run, executions)
    error = "" if status == Status.COMPLETED else why.error
    _end(run, status, error, executions, [*preceding, *map(execution_finished, unfinished)])


def _end(run: Run, status: Status, error: str, executions: Sequence[Execution], preceding: list[Event]) -> None:
    evidence_status = EvidenceStatus.of_outcomes((each.status, each.stop_reason) for each in executions)
    data = {"evidence_status": evidence_status, "result_count": run.result_count, "error": error or None}
    events.record(
        run,
        [*preceding, Event(f"run.{status}", data)],
        status=status,
        error=error,
        evidence_status=evidence_status or "",
        result_count=run.result_count,
        completed_at=timezone.now(),
        slot=None,
        lease_holder="",
        lease_expires_at=None,
    )


def execution_finished(execution: Execution) -> Event:
    data = {
        execution.kind: execution.name,
        "status": execution.status,
        "result_count": execution.result_count,
        "stop_reason": execution.stop_reason or None,
        "detail": execution.detail,
    }
    return Event("execution.finished", data)


def fail_abandoned(dead_holders: Sequence[str]) -> int:
    """Ends the runs whose worker is known to be dead or has let its lease expire. They are never repeated."""
    abandoned = Run.objects.filter(
        Q(lease_holder__in=dead_holders) | Q(lease_expires_at__lt=Now()), status__in=EXECUTING
    )
    if not abandoned.exists():
        return 0
    with transaction.atomic(using="runs"):
        runs = list(abandoned.select_for_update(skip_locked=True))
        for run in runs:
            finish(run, list(run.executions.all()), WORKER_DIED)
    for run in runs:
        logger.warning("%s was abandoned by its worker.", run, extra={"run_id": run.id})
        announce(signals.run_finished, run)
    return len(runs)


def announce(signal: Signal, run: Run) -> None:
    transition = signals.Transition(run.id, run.target, run.batch, run.status, run.evidence_status, run.error)
    signal.send_robust(Run, transitions=[transition])
