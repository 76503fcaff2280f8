"""Removes old runs with their evidence. Assets and changes stay."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from harvestview.lib.bulk import delete_in_steps
from runs import compaction
from runs.inventory import zones
from runs.inventory.replay import write_checkpoint
from runs.models import PageSnapshot, PlainFinding, PlainResolution, Run, Screenshot
from runs.models.run import AWAITS_INVENTORY, FINISHED, Status

# No transaction removes more, so that other writers never wait long.
_RUNS_AT_ONCE = 100
_FINDINGS_AT_ONCE = 10_000
_SCREENSHOTS_AT_ONCE = 100
# Long beside reading and writing a large checkpoint, and short enough to lose.
_REPLAY_SECONDS = 20


class _OldRun(NamedTuple):
    position: int
    result_count: int
    id: UUID


def old_runs(before: datetime) -> QuerySet[Run]:
    """Those that had ended by then, or been imported, and that neither the inventory nor a retry still needs."""
    unfinished = Run.objects.filter(status__in=set(Status.values).difference(FINISHED), retry_of__isnull=False)
    ended = Run.objects.filter(~zones.is_current(), created_at__lt=before, completed_at__lt=before)
    return ended.exclude(AWAITS_INVENTORY).exclude(id__in=unfinished.values("retry_of"))


def prune_runs(before: datetime) -> Iterator[int]:
    """Counts the runs that each small step removes, which may be none. Stopping after any step keeps all its work.

    A target that fails holds up no other. The first failure is raised at the end.
    """
    failure = None
    for target in sorted(old_runs(before).values_list("target", flat=True).distinct()):
        try:
            yield from _prune(target, old_runs(before).filter(target=target))
        except Exception as error:
            error.add_note(f"While pruning the runs of {target}")
            failure = failure or error
    if failure:
        raise failure


def _prune(target: str, runs: QuerySet[Run]) -> Iterator[int]:
    old = sorted(map(_OldRun._make, runs.values_list(Coalesce("inventory_position", 0), "result_count", "id")))
    while old:
        reached = write_checkpoint(target, old[-1].position, _REPLAY_SECONDS)
        if reached < old[0].position:
            yield 0
        for ids in _batches(run for run in old if run.position <= reached):
            yield _remove_runs(target, ids)
        old = [run for run in old if run.position > reached]


def _batches(runs: Iterable[_OldRun]) -> Iterator[list[UUID]]:
    ids, findings = list[UUID](), 0
    for run in runs:
        ids.append(run.id)
        findings += run.result_count
        if len(ids) >= _RUNS_AT_ONCE or findings >= _FINDINGS_AT_ONCE:
            yield ids
            ids, findings = [], 0
    if ids:
        yield ids


def _remove_runs(target: str, ids: list[UUID]) -> int:
    """The one place that deletes evidence. What can be large goes first, in steps, and the rest with its run."""
    delete_in_steps(PlainFinding.objects.filter(run__in=ids), _FINDINGS_AT_ONCE)
    delete_in_steps(PlainResolution.objects.filter(run__in=ids), _FINDINGS_AT_ONCE)
    delete_in_steps(Screenshot.objects.filter(run__in=ids), _SCREENSHOTS_AT_ONCE)
    count = Run.objects.filter(id__in=ids).delete()[1].get(Run._meta.label, 0)
    _remove_snapshots(target)
    compaction.free_unused(target)
    return count


def _remove_snapshots(target: str) -> None:
    """Those of removed runs, but for the good pages that a broken one is, or will be, read beside."""
    alike = PageSnapshot.objects.filter(target=target, recipe=OuterRef("recipe"))
    newer = alike.filter(worked=True, captured_at__gt=OuterRef("captured_at"))
    broken = alike.filter(worked=False, url_digest=OuterRef("url_digest"))
    orphans = PageSnapshot.objects.filter(target=target, run=None)
    orphans.filter(worked=False).delete()
    orphans.filter(Exists(newer), ~Exists(broken)).delete()
