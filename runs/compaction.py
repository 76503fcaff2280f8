"""Stores once the findings and DNS answers that a target's finished runs have in common.

Every transaction is small, and the views read the same after each, so the work may be killed at any point.
"""

import hashlib
import heapq
import json
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from typing import Any, NamedTuple

from django.db import IntegrityError, connections, transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast, Coalesce

from harvestview.lib.bulk import chunks
from runs.models import Execution, PlainFinding, PlainResolution, Run
from runs.models.run import AWAITS_INVENTORY
from runs.models.storage import CompactedRun, RunGroup, SharedFinding, SharedResolution

_ROWS_AT_ONCE = 5000
# The views make an ID of a shared row's ID and a run's number, and leave six digits for the number.
_MOST_RUNS = 999_999
# Reading a run passes over its whole group, so a group is closed once it has this many rows for each current one.
_MOST_ROWS_EACH = 5
_FEW_ROWS = 1000


class _Tables(NamedTuple):
    plain: Any
    shared: Any
    key: tuple[str, ...]

    @property
    def columns(self) -> list[str]:
        return [field.name for field in self.plain._meta.fields if field.name not in ("id", "run")]


_TABLES = (
    _Tables(PlainFinding, SharedFinding, ("type", "value")),
    _Tables(PlainResolution, SharedResolution, ("name",)),
)


class _Overtaken(Exception):
    """Someone else has written to the group since it was read. What is left undone waits for the next call."""


def waiting_runs() -> QuerySet[Run]:
    """Finished runs that still have plain rows, or may have."""
    done = CompactedRun.objects.filter(run=OuterRef("id"), is_done=True)
    return Run.objects.filter(~Exists(done), ~AWAITS_INVENTORY, started_at__isnull=False, completed_at__isnull=False)


def compact(seconds: float = math.inf) -> int:
    """Frees unused rows, and compacts and counts the waiting runs, oldest first. It begins none after `seconds`."""
    deadline, count = time.monotonic() + seconds, 0
    free_unused(seconds=seconds)
    while runs := list(waiting_runs().order_by("created_at", "id").only("target", "template", "origin")[:500]):
        before = count
        for run in runs:
            if time.monotonic() >= deadline:
                return count
            # An IntegrityError means that the run was pruned, or compacted by someone else, in the meantime.
            with suppress(_Overtaken, IntegrityError):
                _compact(run)
                count += 1
        if count == before:
            break
    return count


def _compact(run: Run) -> None:
    compacted = CompactedRun.objects.filter(run=run)
    if not compacted.exists():
        _share(run, _group_for(run))
    for tables in _TABLES:
        some = tables.plain.objects.filter(run=run).values("id")[:_ROWS_AT_ONCE]
        while tables.plain.objects.filter(id__in=some).delete()[0] == _ROWS_AT_ONCE:
            pass
    compacted.update(is_done=True)


def _group_for(run: Run) -> RunGroup:
    """Keeps apart the runs of two schedules, and those in which a source failed, or each would end the others' rows."""
    finders = sorted(Execution.objects.filter(run=run, result_count__gt=0).values_list("kind", "name"))
    # The template of an import names its file.
    asked = run.template_id if run.origin == Run.Origin.LOCAL else ""
    alike = {"target": run.target, "likeness": hashlib.sha256(json.dumps([asked, finders]).encode()).hexdigest()[:32]}
    group = RunGroup.objects.filter(**alike).order_by("id").last()
    return group if group and not _is_full(group) else RunGroup.objects.create(**alike)


def _is_full(group: RunGroup) -> bool:
    counts = {"rows": Count("id"), "current": Count("id", filter=Q(last_number=None))}
    sizes = [tables.shared.objects.filter(group=group).aggregate(**counts) for tables in _TABLES]
    rows, current = (sum(size[name] for size in sizes) for name in counts)
    return group.last_number >= _MOST_RUNS or rows > _MOST_ROWS_EACH * current + _FEW_ROWS


def _share(run: Run, group: RunGroup) -> None:
    """Makes the group's current rows those of the run. No reader sees that until the run is given its number."""
    number = group.last_number + 1
    for tables in _TABLES:
        ended, added = _difference(tables, run, group)
        for ids in chunks(ended, _ROWS_AT_ONCE):
            with _writing(group):
                tables.shared.objects.filter(id__in=ids).update(last_number=number - 1)
        for ids in chunks(added, _ROWS_AT_ONCE):
            with _writing(group):
                _copy(tables, ids, group, number)
    with _writing(group, last_number=number, run_count=F("run_count") + 1):
        CompactedRun.objects.create(run=run, group=group, number=number)


def _difference(tables: _Tables, run: Run, group: RunGroup) -> tuple[list[int], list[int]]:
    """The IDs of the group's current rows that the run lacks, and of the run's rows that the group lacks."""
    # As text, because 1 and 1.0 are equal to Python and to PostgreSQL, but are not exported alike.
    texts = [Cast(name, TextField()) for name in tables.columns if name not in tables.key]

    def read(rows: QuerySet[Any], unmatched: list[int]) -> Iterator[tuple[Any, ...]]:
        for row in rows.order_by(*tables.key).values_list(*tables.key, *texts, "id").iterator():
            yield row[:-1], row[-1], unmatched

    def key(row: tuple[Any, ...]) -> Any:
        return row[0][: len(tables.key)]

    ended: list[int] = []
    added: list[int] = []
    current = read(tables.shared.objects.filter(group=group, last_number=None), ended)
    own = read(tables.plain.objects.filter(run=run), added)
    for _, rows in groupby(heapq.merge(current, own, key=key), key):
        pair = list(rows)
        if len(pair) == 1 or pair[0][0] != pair[1][0]:
            for _, row_id, unmatched in pair:
                unmatched.append(row_id)
    return ended, added


def _copy(tables: _Tables, ids: list[int], group: RunGroup, number: int) -> None:
    database = connections["runs"]
    columns = ", ".join(map(database.ops.quote_name, tables.columns))
    with database.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {tables.shared._meta.db_table} (group_id, first_number, {columns}) "
            f"SELECT %s, %s, {columns} FROM {tables.plain._meta.db_table} WHERE id IN ({', '.join(map(str, ids))})",
            [group.id, number],
        )


@contextmanager
def _writing(group: RunGroup, **changes: Any) -> Iterator[None]:
    with transaction.atomic(using="runs"):
        if not RunGroup.objects.filter(id=group.id, version=group.version).update(version=group.version + 1, **changes):
            raise _Overtaken
        group.version += 1
        yield


def free_unused(target: str | None = None, seconds: float = math.inf) -> None:
    """Deletes the shared rows that only removed runs had."""
    deadline = time.monotonic() + seconds
    groups = RunGroup.objects.filter(Q(target=target) if target else Q()).annotate(left=Count("runs__number"))
    for group in list(groups.filter(Q(left=0) | Q(left__lt=F("run_count")))):
        if time.monotonic() >= deadline:
            return
        with suppress(_Overtaken):
            _free(group, group.left)


def _free(group: RunGroup, runs_left: int) -> None:
    numbers = (OuterRef("first_number"), Coalesce(OuterRef("last_number"), _MOST_RUNS))
    users = CompactedRun.objects.filter(group=group, number__range=numbers)
    for tables in _TABLES:
        unused = list(tables.shared.objects.filter(~Exists(users), group=group).values_list("id", flat=True))
        for ids in chunks(unused, _ROWS_AT_ONCE):
            with _writing(group):
                tables.shared.objects.filter(id__in=ids).delete()
    with _writing(group, run_count=runs_left):
        if not runs_left:
            group.delete()
