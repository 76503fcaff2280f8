"""Starts each channel where 1.0.0 left it. That release told the changes of runs whose occurrence or follow-up was
still to be reviewed, so exactly those stay owed.

The runs database may be migrated before or after this one, so only columns that both releases have are read there.
"""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.apps.registry import Apps
from django.db import connections, migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def _from_runs(statement: str, *parameters: str) -> list[tuple[Any, ...]]:
    with connections["runs"].cursor() as cursor:
        cursor.execute(statement, parameters)
        return list(cursor.fetchall())


def _owed_positions(schedule: Any) -> dict[str, set[int]]:
    unreviewed = Q(follow_up="", occurrence__reviewed=False) | Q(follow_up__gt="", reviewed=False)
    owed = defaultdict[str, set[int]](set)
    for occurrence in set(schedule.dispatches.filter(unreviewed).values_list("occurrence", flat=True)):
        dispatches = schedule.dispatches.filter(occurrence=occurrence)
        dispatched = set(dispatches.values_list("run_id", flat=True))
        rows = _from_runs("SELECT id, retry_of, inventory_position FROM runs_run WHERE batch = %s", str(occurrence))
        runs = {UUID(str(id)): (retry_of and UUID(str(retry_of)), position) for id, retry_of, position in rows}
        for target, run_id in dispatches.filter(unreviewed).values_list("target", "run_id"):
            # A follow-up that was turned away again went on with a new run, and the one before is owed too.
            while run_id in runs:
                earlier, position = runs[run_id]
                owed[target] |= {position} - {None}
                run_id = None if earlier in dispatched else earlier
    return owed


def start_cursors(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Channel, Cursor, FollowUpDigest = (
        apps.get_model("alerts", name) for name in ("Channel", "Cursor", "FollowUpDigest")
    )
    channels = dict(Channel.objects.values_list("name", "id"))
    latest: dict[str, int] = {}
    if channels and "inventory_target" in connections["runs"].introspection.table_names():
        latest = dict(_from_runs("SELECT name, position FROM inventory_target"))
    positions = defaultdict[tuple[int, str], dict[str, int]](dict)
    owed = defaultdict[tuple[int, str], set[int]](set)
    for schedule in apps.get_model("schedules", "Schedule").objects.all():
        choice = schedule.revision.alerts
        if not choice["channels"]:
            FollowUpDigest.objects.filter(schedule=schedule).delete()
            continue
        FollowUpDigest.objects.get_or_create(schedule=schedule)
        topics = choice["types"] + [f"sampled {type}" for type in choice["types"] if choice["sampled"]]
        owed_here = _owed_positions(schedule) if latest else {}
        for target in schedule.revision.targets:
            start = min(owed_here.get(target) or [latest.get(target, 0) + 1]) - 1
            for key in ((channels[name], target) for name in choice["channels"] if name in channels):
                positions[key] |= {topic: min(start, positions[key].get(topic, start)) for topic in topics}
                owed[key].update(owed_here.get(target, ()))
    cursors = []
    for (channel, target), starts in positions.items():
        end = latest.get(target, 0)
        skipped = sorted({*range(min(starts.values(), default=end) + 1, end + 1)} - owed[channel, target])
        cursors.append(Cursor(channel_id=channel, target=target, positions=starts, skipped=skipped))
    Cursor.objects.bulk_create(cursors, batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("alerts", "0003_cursors")]

    operations = [migrations.RunPython(start_cursors, migrations.RunPython.noop)]
