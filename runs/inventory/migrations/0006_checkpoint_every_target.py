"""The rule for changes is another from here on, so no earlier run may be replayed.

What is stored is the result of the rule before, so each target's rows become its checkpoint. This writes
version 2 of that format, and shares no code with `checkpoints`, which will move on.
"""

import json
import zlib
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Count, Max, Min, Q

_LASTING_STOPS = ("page-limit", "out-of-scope", "robots-disallowed", "http-404", "http-410")
_RUN = ("run_id", "at", "batch", "series")
_KINDS = ("new", "changed", "gone", "returned")
_STATES = ("present", "unconfirmed", "gone")
_ASSET = ("type", "value", "state", "first_seen", "last_seen", "sightings", "details", "dns", "arrival", "dated")
_CHANGE = (*_RUN, "kind", "type", "value", "reason", "sampled", "old", "new", "live", "position")
_TALLY = (*_RUN, "quarter_hour", *_KINDS, *(f"assets_{state}" for state in _STATES))


def checkpoint_every_target(apps: Apps, _: object) -> None:
    targets = apps.get_model("inventory", "Target").objects
    for name in list(targets.values_list("name", flat=True)):
        _Upgrade(apps, targets.get(name=name)).run()


def answer_times(apps: Apps, target: str) -> dict[str, str | None]:
    """When a run of the target was last complete, and when a source last answered."""
    runs = apps.get_model("runs", "Run").objects.filter(target=target, origin="local", inventory_position__isnull=False)
    has_answered = Q(executions__status="completed") | Q(executions__result_count__gt=0)
    some = {
        "complete_at": runs.filter(evidence_status="complete"),
        "answered_at": runs.filter(has_answered, executions__kind="source"),
    }
    times = {name: rows.aggregate(at=Max("completed_at"))["at"] for name, rows in some.items()}
    return {name: at and at.isoformat() for name, at in times.items()}


class _Upgrade:
    def __init__(self, apps: Apps, target: Any) -> None:
        self.apps, self.target = apps, target
        self.assets, self.changes, self.tallies = (
            apps.get_model("inventory", model).objects.filter(target=target.name)
            for model in ("Asset", "Change", "Tally")
        )
        self.runs = apps.get_model("runs", "Run").objects.filter(target=target.name)
        self.executions = apps.get_model("runs", "Execution").objects

    def run(self) -> None:
        target, new = self.target, self.changes.filter(kind="new")
        for asset_type in set(new.values_list("type", flat=True).distinct()):
            values = new.filter(type=asset_type).values("value")
            self.assets.filter(type=asset_type, value__in=values).update(arrival="new")
        self._credit_recipes()
        self._forget_single_misses()
        target.itself = {"first_run_at": self._first_run_at(), "dns": None, "records": {}, "blank": False}
        if target.progress.get("type"):
            self._count_the_half(target.progress["run"])
        target.progress = {}
        target.save()

        packer = zlib.compressobj()
        data = b"".join(packer.compress(piece.encode()) for piece in self._json()) + packer.flush()
        checkpoint = self.apps.get_model("inventory", "TargetCheckpoint")
        checkpoint(target=target.name, version=2, position=target.position, data=data).save()

    def _first_run_at(self) -> int:
        """A pruned run is known by its tally, if its batch shows that it was no import."""
        kept = self.runs.filter(origin="local", inventory_position__isnull=False).aggregate(at=Min("completed_at"))
        pruned = self.tallies.exclude(batch="").aggregate(at=Min("at"))
        return min((int(first["at"].timestamp()) for first in (kept, pruned) if first["at"]), default=0)

    def _credit_recipes(self) -> None:
        """A recipe that has read all that it can has answered in full, so its next record is new and not late."""
        for name, producer in self.target.producers.items():
            if name.startswith("page:") and "complete" not in producer["baselines"]:
                latest = self.executions.filter(run=producer["latest_run"], name=name)
                if latest.filter(stop_reason__in=_LASTING_STOPS).exists():
                    producer["baselines"] = sorted([*producer["baselines"], "complete"])

    def _forget_single_misses(self) -> None:
        """The old rule counted answers that this one would doubt, so it must see both misses for itself."""
        for asset_id, sightings, dns in self.assets.values_list("id", "sightings", "dns").iterator():
            undone = {name: [*each[:2], 0] for name, each in sightings.items() if each[2] == 1}
            also = {"dns": dns | {"nxdomains": 0}} if dns and dns["nxdomains"] == 1 else {}
            if undone or also:
                self.assets.filter(id=asset_id).update(sightings=sightings | undone, **also)

    def _count_the_half(self, run: str) -> None:
        """A run that is half taken in starts again. Its changes so far stay and are not made twice."""
        run_row = self.runs.get(id=run)
        now = int(run_row.completed_at.timestamp())
        kinds = dict(self.changes.filter(run_id=run).values_list("kind").annotate(Count("id")))
        states = dict(self.assets.values_list("state").annotate(Count("id")))
        labels = run_row.id, run_row.completed_at, run_row.batch, run_row.series, now // (15 * 60)
        counts = *(kinds.get(kind, 0) for kind in _KINDS), *(states.get(state, 0) for state in _STATES)
        self.tallies.create(target=self.target.name, **dict(zip(_TALLY, (*labels, *counts), strict=True)))

    def _json(self) -> Iterator[str]:
        """In pieces, so that a large target is never in memory but compressed."""
        encode = json.JSONEncoder(default=str).encode
        target, memory = self.target, answer_times(self.apps, self.target.name)
        yield encode({"producers": target.producers, "itself": target.itself, "memory": memory}).removesuffix("}")
        tables = {
            "assets": (self.assets, _ASSET),
            "changes": (self.changes, _CHANGE),
            "tallies": (self.tallies, _TALLY),
        }
        for name, (rows, columns) in tables.items():
            yield f', "{name}": ['
            for number, row in enumerate(rows.order_by("id").values_list(*columns).iterator()):
                yield "," * bool(number) + encode(row)
            yield "]"
        yield "}"


class Migration(migrations.Migration):
    dependencies = [("inventory", "0005_arrivals")]
    operations = [migrations.RunPython(checkpoint_every_target, migrations.RunPython.noop)]
