"""Reads one target's inventory, and writes back what differs.

Nothing is locked in between, so that working through a large run holds up no other writer. Instead a write
fails with `Overtaken` if anyone else has written to the target since it was read.
"""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db import IntegrityError
from django.db.models import Q

from harvestview.lib.bulk import chunks, insert_rows, update_rows
from runs.inventory import search
from runs.inventory.history import CHANGE_COLUMNS, TALLY_COLUMNS, History
from runs.inventory.models import Asset, Change, Tally, Target
from runs.inventory.state import Dns, Inventory, Key, KnownAsset, ProducerState, Sighting, TargetState

T = TypeVar("T")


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
    return (str(asset.state), *asset[1:5], asset.dns and asset.dns._asdict(), str(asset.arrival), asset.dated)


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
        self._ids: dict[Key, int] = {}
        self._assets: dict[Key, KnownAsset] = {}

    def read(self, only: Q | None = None, *, most: int | None = None) -> History:
        """What is stored, without the changes and tallies so far. `only` and `most` narrow it to some of the assets."""
        assets = Asset.objects.filter(only or Q(), target=self.target)
        for row in assets.values_list("id", "type", "value", *KnownAsset._fields)[:most]:
            self._ids[row[1:3]] = row[0]
            self._assets[row[1:3]] = decode_asset(row[3:])
        inventory = Inventory(decode_producers(self._row.producers), self._assets, decode_itself(self._row.itself))
        return History(inventory, self._row.position)

    def claim(self, **changes: Any) -> None:
        """Must be a transaction's first write. It holds back the target's other writers until that ends."""
        name, version = self.target, self._row.version
        if version:
            if not Target.objects.filter(name=name, version=version).update(version=version + 1, **changes):
                raise Overtaken
            return
        try:
            Target.objects.create(name=name, version=1, **changes)
        except IntegrityError:
            raise Overtaken from None

    def write(self, history: History, *, afresh: bool = False, progress: dict[str, Any] | None = None) -> None:
        """Claims the target and makes its assets those of `history`. Call `read` first."""
        assets = history.inventory.assets
        added = {key: search.text_for(key[1]) for key in sorted(assets.keys() - self._ids.keys())}
        if afresh:
            pairs = search.with_pairs("", (search.text_for(value) for _, value in assets))
        else:
            pairs = search.with_pairs(self._row.pairs, added.values())
        producers, itself = encode_producers(history.inventory), encode_itself(history.inventory.itself)
        self.claim(position=history.position, producers=producers, itself=itself, pairs=pairs, progress=progress or {})

        for ids in chunks(self._ids[key] for key in self._ids.keys() - assets.keys()):
            Asset.objects.filter(id__in=ids).delete()
        self._update({key: asset for key, asset in assets.items() if key not in added and asset != self._assets[key]})
        if added:
            rows = ((*key, text, *encode_asset(assets[key])) for key, text in added.items())
            insert_rows(Asset, ("type", "value", "search_text", *KnownAsset._fields), rows, target=self.target)
            search.index_newest(len(added))

    def append_history(self, history: History) -> None:
        if history.changes:
            insert_rows(Change, CHANGE_COLUMNS, history.changes, target=self.target)
        if history.tallies:
            insert_rows(Tally, TALLY_COLUMNS, history.tallies, target=self.target)

    def _update(self, assets: dict[Key, KnownAsset]) -> None:
        # Naming only the columns that differ spares the indexes, since most runs move only `last_seen`.
        by_columns: dict[tuple[int, ...], list[list[Any]]] = defaultdict(list)
        for key, asset in assets.items():
            differing = tuple(index for index, old in enumerate(self._assets[key]) if old != asset[index])
            values = encode_asset(asset)
            by_columns[differing].append([self._ids[key], *(values[index] for index in differing)])
        for differing, rows in by_columns.items():
            update_rows(Asset, [KnownAsset._fields[index] for index in differing], rows)
