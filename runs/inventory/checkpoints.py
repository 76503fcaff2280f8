"""A history as stored bytes, from which a rebuild starts once the runs behind it cannot be replayed."""

import json
import zlib
from collections.abc import Callable
from datetime import datetime
from typing import Any
from uuid import UUID

from harvestview.lib.errors import Conflict
from runs.inventory import store
from runs.inventory.history import History, Row
from runs.inventory.models import TargetCheckpoint
from runs.inventory.problems import Event, KnownProblem, Memory
from runs.inventory.state import Inventory

Data = dict[str, Any]


def _from_version_1(data: Data) -> Data:
    new = {tuple(row[5:7]) for row in data["changes"] if row[4] == "new"}
    return data | {
        "producers": data["standings"],
        "itself": {},
        "assets": [[*row, "new" if tuple(row[:2]) in new else "baseline", None] for row in data["assets"]],
        "changes": [[*row, False, 0] for row in data["changes"]],
    }


def _from_version_2(data: Data) -> Data:
    return {"memory": {}, "problems": [], "events": []} | data


# To change what `pack` writes, or the columns of a history's rows, add a step: the first turns version 1 into 2.
# A migration writes version 2, so that format is fixed as well.
UPGRADES: list[Callable[[Data], Data]] = [_from_version_1, _from_version_2]


def pack(target: str, history: History) -> TargetCheckpoint:
    data = {
        "producers": store.encode_producers(history.inventory),
        "itself": store.encode_itself(history.inventory.itself),
        "assets": [(*key, *store.encode_asset(asset)) for key, asset in history.inventory.assets.items()],
        "changes": history.changes,
        "tallies": history.tallies,
        "memory": history.memory._asdict(),
        "problems": [(*key, *problem) for key, problem in history.problems.items()],
        "events": history.events,
    }
    packed = zlib.compress(json.dumps(data, default=str).encode())
    return TargetCheckpoint(target=target, version=1 + len(UPGRADES), position=history.position, data=packed)


def load(target: str) -> History:
    """An empty history, if the target has no checkpoint."""
    checkpoint = TargetCheckpoint.objects.filter(target=target).first()
    if checkpoint is None:
        return History()
    if checkpoint.version > 1 + len(UPGRADES):
        raise Conflict(f"The checkpoint of {target} was written by a newer release of HarvestView. Upgrade to read it.")
    try:
        data = json.loads(zlib.decompress(checkpoint.data))
    except (zlib.error, ValueError):
        raise Conflict(f"The checkpoint of {target} is damaged, so its inventory was left as it is.") from None
    for step in UPGRADES[checkpoint.version - 1 :]:
        data = step(data)
    assets = {
        (asset_type, value): store.decode_asset((state, *map(datetime.fromisoformat, (first, last)), *rest))
        for asset_type, value, state, first, last, *rest in data["assets"]
    }
    inventory = Inventory(store.decode_producers(data["producers"]), assets, store.decode_itself(data["itself"]))
    problems = {(check, subject): _problem(*rest) for check, subject, *rest in data["problems"]}
    events = [Event(run_id, at, UUID(problem), *rest) for run_id, at, problem, *rest in _rows(data["events"])]
    changes, tallies = _rows(data["changes"]), _rows(data["tallies"])
    return History(inventory, checkpoint.position, changes, tallies, Memory(**data["memory"]), problems, events)


def _problem(run_id: str, *columns: Any) -> KnownProblem:
    times = (text and datetime.fromisoformat(text) for text in columns[:3])
    return KnownProblem._make((UUID(run_id), *times, *columns[3:]))


def _rows(rows: list[list[Any]]) -> list[Row]:
    return [(UUID(run_id), datetime.fromisoformat(at), *rest) for run_id, at, *rest in rows]
