"""Removes old runs with their evidence. Assets and changes stay."""

import logging
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from harvestview.lib.bulk import chunks
from harvestview.lib.errors import Conflict
from runs.inventory import zones
from runs.inventory.replay import write_checkpoint
from runs.models import Finding, PageSnapshot, Run
from runs.models.run import AWAITS_INVENTORY, FINISHED, Status

logger = logging.getLogger(__name__)

# No transaction removes more, so that other writers never wait long.
_RUNS_AT_ONCE = 100
_FINDINGS_AT_ONCE = 10_000


class _OldRun(NamedTuple):
    id: UUID
    inventory_position: int | None
    result_count: int


def old_runs(before: datetime) -> QuerySet[Run]:
    """Those that had ended by then, or been imported, and that neither the inventory nor a retry still needs."""
    unfinished = Run.objects.filter(status__in=set(Status.values).difference(FINISHED), retry_of__isnull=False)
    ended = Run.objects.filter(~zones.is_current(), created_at__lt=before, completed_at__lt=before)
    return ended.exclude(AWAITS_INVENTORY).exclude(id__in=unfinished.values("retry_of"))


def prune_runs(before: datetime) -> Iterator[int]:
    """Counts the runs of each batch as it is removed. It is safe to stop at any point."""
    for target in sorted(set(old_runs(before).values_list("target", flat=True))):
        try:
            yield from _prune(target, old_runs(before).filter(target=target))
        except Conflict as refusal:
            logger.error("The runs of %s were not pruned. %s", target, refusal)


def _prune(target: str, runs: QuerySet[Run]) -> Iterator[int]:
    old = [_OldRun(*row) for row in runs.order_by("inventory_position").values_list(*_OldRun._fields)]
    for some in chunks(old, _RUNS_AT_ONCE):
        write_checkpoint(target, max(run.inventory_position or 0 for run in some))
        ids = [run.id for run in some]
        if sum(run.result_count for run in some) > _FINDINGS_AT_ONCE:
            _remove_findings(ids)
        count = Run.objects.filter(id__in=ids).delete()[1].get(Run._meta.label, 0)
        _remove_snapshots(target)
        yield count


def _remove_findings(run_ids: list[UUID]) -> None:
    some = Finding.objects.filter(run__in=run_ids).order_by().values("id")[:_FINDINGS_AT_ONCE]
    while Finding.objects.filter(id__in=some).delete()[0]:
        pass


def _remove_snapshots(target: str) -> None:
    """Those of removed runs, but for the good pages that a broken one is, or will be, read beside."""
    alike = PageSnapshot.objects.filter(target=target, recipe=OuterRef("recipe"))
    newer = alike.filter(worked=True, captured_at__gt=OuterRef("captured_at"))
    broken = alike.filter(worked=False, url_digest=OuterRef("url_digest"))
    orphans = PageSnapshot.objects.filter(target=target, run=None)
    orphans.filter(worked=False).delete()
    orphans.filter(Exists(newer), ~Exists(broken)).delete()
