"""An INFO line for each transition of a run and each occurrence. Only the project knows that a series is a schedule."""

import logging
from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from harvestview.lib.bulk import chunks
from runs import signals
from runs.models import Run
from schedules.dispatch import batches
from schedules.models import Occurrence

logger = logging.getLogger("harvestview.progress")


@receiver([signals.run_queued, signals.run_started, signals.run_cancelling, signals.run_finished])
def _log_transitions(transitions: Sequence[signals.Transition], **_: Any) -> None:
    if not logger.isEnabledFor(logging.INFO):
        return
    for some in chunks(transitions):
        series = dict(Run.objects.filter(id__in=[run.run_id for run in some]).values_list("id", "series"))
        for run in some:
            facts = run._asdict() | {"schedule_id": series.get(run.run_id), "occurrence_id": run.batch}
            evidence = f", evidence {run.evidence_status}" if run.evidence_status else ""
            error = f" {run.error}" if run.error else ""
            logger.info("Run %s of %s: %s%s.%s", run.run_id, run.target, run.status, evidence, error, extra=facts)


@receiver(post_save, sender=Occurrence)
def _log_occurrence(instance: Occurrence, **_: Any) -> None:
    _log_occurrences([instance])


@receiver(batches.occurrences_dispatched)
def _log_occurrences(occurrences: Sequence[Occurrence], **_: Any) -> None:
    for occurrence in occurrences if logger.isEnabledFor(logging.INFO) else ():
        facts = {"schedule_id": occurrence.schedule_id, "occurrence_id": occurrence.id, "outcome": occurrence.outcome}
        line = f"{occurrence} of schedule {occurrence.schedule_id}: {occurrence.outcome}. {occurrence.reason}".strip()
        transaction.on_commit(partial(logger.info, line, extra=facts), "schedules")
