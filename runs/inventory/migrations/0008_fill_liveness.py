"""Gives the hostnames that are already stored their liveness, and each target its summary.

It shares no code with the projection, which will move on.
"""

from collections import Counter
from importlib import import_module
from typing import Any

from django.apps.registry import Apps
from django.db import connections, migrations

_LAPSE_SECONDS = 90 * 24 * 60 * 60
_AT_ONCE = 5000


def fill(apps: Apps, _: object) -> None:
    targets, assets = (apps.get_model("inventory", model).objects for model in ("Target", "Asset"))
    times_of = import_module("runs.inventory.migrations.0006_checkpoint_every_target").answer_times
    assets.filter(type="hostname").update(liveness="unchecked")
    checked, done = assets.filter(type="hostname", dns__isnull=False).order_by("id"), 0
    while rows := list(checked.filter(id__gt=done).values_list("id", "search_text", "dns")[:_AT_ONCE]):
        _fill_assets(rows)
        done = rows[-1][0]
    for name in list(targets.values_list("name", flat=True)):
        hostnames = assets.filter(target=name, type="hostname").exclude(state="gone")
        groups = Counter(hostnames.values_list("liveness", "checked_at").iterator())
        latest = max((at for _, at in groups if at), default=None)
        counts: Counter[str] = Counter()
        for (liveness, at), count in groups.items():
            counts[f"hostnames_{'unchecked' if at and latest and at < latest - _LAPSE_SECONDS else liveness}"] += count
        times = times_of(apps, name)
        targets.filter(name=name).update(resolved_at=latest, memory=times, **times, **counts)


def _fill_assets(rows: list[tuple[int, str, dict[str, Any]]]) -> None:
    values, longer = [], []
    for asset_id, text, dns in rows:
        if dns["status"] == "resolved" and (more := [*dns["addresses"], *dns["cname"]]):
            text = "\n".join([text, *more, ""]).lower()
            longer.append((asset_id, text))
        values.append((_liveness(dns), dns["at"], text, asset_id))
    database = connections["runs"]
    with database.cursor() as cursor:
        update = "UPDATE inventory_asset SET liveness = %s, checked_at = %s, search_text = %s WHERE id = %s"
        cursor.executemany(update, values)
        if database.vendor == "sqlite" and "inventory_search" in database.introspection.table_names(cursor):
            cursor.executemany("INSERT INTO inventory_search (rowid, search_text) VALUES (%s, %s)", longer)


def _liveness(dns: dict[str, Any]) -> str:
    if dns["status"] != "resolved":
        return "dead"
    if dns.get("wildcard"):
        return "wildcard"
    if dns.get("dangling"):
        return "dangling"
    return "dead" if dns["cname"] and not dns["addresses"] else "live"


class Migration(migrations.Migration):
    dependencies = [("inventory", "0007_problems")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
