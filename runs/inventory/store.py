"""Reads one target's inventory, and writes back what differs.

Nothing is locked in between, so that working through a large run holds up no other writer. Instead a write
fails with `Overtaken` if anyone else has written to the target since it was read.
"""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from django.db import IntegrityError
from django.db.models import Count, Model, Q

from harvestview.lib.bulk import chunks, insert_rows, update_rows
from harvestview.lib.constraints import raise_unless_duplicate
from runs.inventory import latest, liveness, reviews, search, zones
from runs.inventory.evidence import FinishedRun
from runs.inventory.history import CHANGE_COLUMNS, TALLY_COLUMNS, History, Row
from runs.inventory.liveness import Liveness
from runs.inventory.models import Asset, Change, Problem, ProblemEvent, Tally, Target
from runs.inventory.problems import Event, KnownProblem, Memory, ProblemKey, problem_id
from runs.inventory.repeats import Repeat
from runs.inventory.state import (
    LAPSE_SECONDS,
    ZONE,
    Dns,
    Inventory,
    Key,
    KnownAsset,
    ProducerState,
    Sighting,
    State,
    TargetState,
)

T = TypeVar("T")

_DERIVED = ("search_text", "liveness", "checked_at")
_ASSET_COLUMNS = (*KnownAsset._fields, "as_of", *_DERIVED)


class Overtaken(Exception):
    pass


def until_not_overtaken(work: Callable[[], T]) -> T:
    """Someone's write has succeeded each time that this fails, so together the writers always get on."""
    while True:
        try:
            return work()
        except Overtaken:
            time.sleep(random.uniform(0, 0.02))


def encode_asset(asset: KnownAsset) -> tuple[Any, ...]:
    """The values of the columns `KnownAsset._fields`."""
    return (str(asset.state), *asset[1:5], asset.dns and asset.dns._asdict(), str(asset.arrival), *asset[7:])


def decode_asset(columns: Sequence[Any]) -> KnownAsset:
    state, first_seen, last_seen, sightings, details, dns, *rest = columns
    sightings = {name: Sighting(*sighting) for name, sighting in sightings.items()}
    return KnownAsset(state, first_seen, last_seen, sightings, details, dns and Dns(**dns), *rest)


def encode_producers(inventory: Inventory) -> dict[str, Any]:
    return {name: producer._asdict() for name, producer in inventory.producers.items()}


def decode_producers(producers: dict[str, Any]) -> dict[str, ProducerState]:
    return {name: ProducerState(**producer) for name, producer in producers.items()}


def encode_itself(itself: TargetState) -> dict[str, Any]:
    return itself._asdict() | {"dns": itself.dns and itself.dns._asdict()}


def decode_itself(itself: dict[str, Any]) -> TargetState:
    return TargetState(**itself)._replace(dns=Dns(**dns) if (dns := itself.get("dns")) else None)


class Store:
    """Make it before reading anything else about the target, and write inside a transaction."""

    def __init__(self, target: str) -> None:
        self._row = Target.objects.filter(name=target).first() or Target(name=target)
        self.target, self.progress = target, self._row.progress
        self.latest_at, self.repeat = self._row.latest_at, self._row.repeat and Repeat(*self._row.repeat)
        self._ids: dict[Key, int] = {}
        self._assets: dict[Key, KnownAsset] = {}
        # The same assets as their rows have them, each with its `as_of`.
        self._rows: dict[Key, tuple[KnownAsset, int | None]] = {}
        self._problems: dict[ProblemKey, tuple[UUID, KnownProblem]] = {}
        self._is_slice = False

    def read(self, only: Q | None = None, *, most: int | None = None) -> History:
        """What is stored, without problems and what has happened so far. `only` and `most` narrow it to some assets."""
        assets, self._is_slice = Asset.stored.filter(only or Q(), target=self.target), bool(only)
        for row in assets.values_list("id", "type", "value", "as_of", *KnownAsset._fields)[:most]:
            key = row[1:3]
            self._ids[key], self._rows[key] = row[0], (decode_asset(row[4:]), row[3])
            self._assets[key] = latest.moved(*self._rows[key], self.latest_at)
        inventory = Inventory(decode_producers(self._row.producers), self._assets, decode_itself(self._row.itself))
        return History(inventory, self._row.position, memory=Memory(**self._row.memory))

    def read_problems(self) -> dict[ProblemKey, KnownProblem]:
        rows = Problem.objects.filter(target=self.target).values_list(
            "id", "check_name", "subject", *KnownProblem._fields
        )
        self._problems = {row[1:3]: (row[0], KnownProblem(*row[3:])) for row in rows}
        return {key: problem for key, (_, problem) in self._problems.items()}

    def claim(self, **changes: Any) -> None:
        """Must be a transaction's first write. It holds back the target's other writers until that ends."""
        name, version = self.target, self._row.version
        if version:
            if not Target.objects.filter(name=name, version=version).update(version=version + 1, **changes):
                raise Overtaken
            return
        try:
            Target.objects.create(name=name, version=1, **changes)
        except IntegrityError as error:
            raise_unless_duplicate(error)
            raise Overtaken from None

    def write(
        self,
        history: History,
        runs: Sequence[FinishedRun] = (),
        *,
        afresh: bool = False,
        progress: dict[str, Any] | None = None,
        repeat: Repeat | None = None,
    ) -> None:
        """Claims the target and makes its assets and problems those of `history`. Read them first.

        `runs` are those that are being taken in. `afresh` trusts none of the columns that are derived from others.
        """
        ends = (self.latest_at, *(run.completed_at for run in runs if run.is_whole_check))
        latest_at = max(filter(None, ends), default=None)
        assets, memory = history.inventory.assets, history.memory
        added = sorted(assets.keys() - self._ids.keys())
        values = (search.text_for(value) for _, value in (assets if afresh else added))
        self.claim(
            position=history.position,
            producers=encode_producers(history.inventory),
            itself=encode_itself(history.inventory.itself),
            pairs=search.with_pairs("" if afresh else self._row.pairs, values),
            progress=progress or {},
            memory=memory._asdict(),
            complete_at=memory.complete_at,
            answered_at=memory.answered_at,
            repeat=repeat,
            **({} if progress else {"latest_at": latest_at, **self._summary(assets, latest_at)}),
        )

        for ids in chunks(self._ids[key] for key in self._ids.keys() - assets.keys()):
            Asset.stored.filter(id__in=ids).delete()
        self._update_assets(assets, latest_at, afresh)
        if added:
            new = ((key, assets[key]) for key in added)
            rows = (
                (*key, *encode_asset(it), latest.as_of(it, latest_at), *_derived(key, it), reviews.at_first(it.arrival))
                for key, it in new
            )
            insert_rows(Asset, ("type", "value", *_ASSET_COLUMNS, "review"), rows, target=self.target)
            search.index_newest(len(added))
        if afresh:
            reviews.copy_verdicts(self.target)
        self._write_problems(history.problems)
        zone = history.inventory.producers.get(ZONE, ProducerState()).latest_run
        is_replaced = zone != self._row.producers.get(ZONE, {}).get("latest_run", "")
        # A run that goes by slices has its hostnames marked after the last, so that the zone is read only once.
        if afresh or is_replaced or (zone and not progress and (added or self.progress)):
            zones.mark_assets(self.target, zone, all_of_them=afresh or is_replaced)

    def append_history(self, history: History) -> None:
        if history.changes:
            insert_rows(Change, CHANGE_COLUMNS, history.changes, target=self.target)
        if history.tallies:
            insert_rows(Tally, TALLY_COLUMNS, history.tallies, target=self.target)
        if history.events:
            insert_rows(ProblemEvent, Event._fields, history.events, target=self.target)

    def _update_assets(self, assets: Mapping[Key, KnownAsset], latest_at: datetime | None, afresh: bool) -> None:
        stored = {}
        if afresh:
            stored = {row[0]: row[1:] for row in Asset.stored.filter(target=self.target).values_list("id", *_DERIVED)}
        changed, texts = [], {}
        for key, (before, was_as_of) in self._rows.items():
            if (asset := assets.get(key)) is None:
                continue
            if asset != latest.moved(before, was_as_of, latest_at):
                as_of = latest.as_of(asset, latest_at)
            elif afresh:
                asset, as_of = before, was_as_of
            else:
                continue
            asset_id = self._ids[key]
            old: tuple[Any, ...] = ()
            new: tuple[Any, ...] = ()
            if afresh or asset.dns != before.dns:
                old, new = stored.get(asset_id) or _derived(key, before), _derived(key, asset)
                if old[0] != new[0]:
                    texts[asset_id] = new[0]
            changed.append(
                (asset_id, (*before, was_as_of, *old), (*asset, as_of, *new), (*encode_asset(asset), as_of, *new))
            )
        _update(Asset, _ASSET_COLUMNS, changed)
        search.index_again(texts)

    def _write_problems(self, problems: Mapping[ProblemKey, KnownProblem]) -> None:
        known = self._problems
        for ids in chunks(known[key][0] for key in known.keys() - problems.keys()):
            Problem.objects.filter(id__in=ids).delete()
        _update(
            Problem, KnownProblem._fields, [(*known[key], new, new) for key, new in problems.items() if key in known]
        )
        if added := [(problem_id(self.target, *key), *key, *new) for key, new in problems.items() if key not in known]:
            insert_rows(Problem, ("id", "check_name", "subject", *KnownProblem._fields), added, target=self.target)

    def _summary(self, assets: Mapping[Key, KnownAsset], latest_at: datetime | None) -> dict[str, int | None]:
        groups: Iterable[tuple[str, int | None, int]]
        if self._is_slice:
            # The run's slices have all been stored by now.
            stored = Asset.stored.filter(target=self.target, type="hostname").exclude(state=State.GONE)
            rows = stored.values_list("liveness", "checked_at", "as_of").annotate(Count("id"))
            now = latest.second(latest_at) if latest_at else 0
            groups = [(name, max(at, now) if at and at == as_of else at, count) for name, at, as_of, count in rows]
        else:
            checks = (asset.dns for key, asset in assets.items() if key[0] == "hostname" and asset.state != State.GONE)
            groups = [(liveness.of(dns), dns.at if dns else None, 1) for dns in checks]
        newest = max((at for _, at, _ in groups if at), default=0)
        counts = dict.fromkeys(Liveness.values, 0)
        for name, at, count in groups:
            counts[name if at and at >= newest - LAPSE_SECONDS else Liveness.UNCHECKED] += count
        return {"resolved_at": newest or None, **{f"hostnames_{name}": count for name, count in counts.items()}}


def _derived(key: Key, asset: KnownAsset) -> tuple[str, str, int | None]:
    """The values of the columns `_DERIVED`."""
    text = search.text_for(key[1], asset.dns)
    return text, liveness.of(asset.dns).value if key[0] == "hostname" else "", asset.dns.at if asset.dns else None


def _update(model: type[Model], columns: Sequence[str], rows: Iterable[tuple[Any, Row, Row, Row]]) -> None:
    """Each row is a primary key, the old values, the new ones, and the new ones as they are stored."""
    # Naming only the columns that differ spares the indexes.
    by_columns: dict[tuple[int, ...], list[list[Any]]] = defaultdict(list)
    for key, old, new, values in rows:
        if differing := tuple(index for index, value in enumerate(old) if value != new[index]):
            by_columns[differing].append([key, *(values[index] for index in differing)])
    for differing, some in by_columns.items():
        update_rows(model, [columns[index] for index in differing], some)
