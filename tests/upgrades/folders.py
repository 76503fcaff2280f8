"""Each release's data folder as text: its three databases, and what the API said of them then."""

import sqlite3
from contextlib import closing
from pathlib import Path

FOLDERS = Path(__file__).with_name("releases")
DATABASES = ("harvestview", "schedules", "runs")
PASSWORD = "a made-up password"
STILL = {"HARVESTVIEW_SCHEDULER": "disabled", "HARVESTVIEW_RUN_WORKER": "disabled"}


def dump(path):
    """As `iterdump`, which cannot read a full-text table. Creating one makes the shadow tables that hold its rows."""
    with closing(sqlite3.connect(path)) as database:
        kinds = {row[1]: row[2] for row in database.execute("PRAGMA main.table_list")}
        schema = database.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL ORDER BY rowid").fetchall()
        lines = [f"{sql};" for name, sql in schema if kinds.get(name) != "shadow" and name != "sqlite_sequence"]
        tables = [name for name, _ in schema if kinds.get(name) in ("table", "shadow")]
        for table in sorted(tables, key="sqlite_sequence".__eq__):  # Inserting into the others adds to that one.
            values = " || ',' || ".join(f'quote("{row[1]}")' for row in database.execute(f"PRAGMA table_info({table})"))
            rows = database.execute(f"SELECT {values} FROM {table}")
            lines += [f"DELETE FROM {table};"] if table == "sqlite_sequence" or kinds[table] == "shadow" else []
            lines += [f"INSERT INTO {table} VALUES({row});" for (row,) in rows]
    return "\n".join(["BEGIN;", *lines, "COMMIT;", ""])


def load(text, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(text)


def answers(site):
    lists = (
        "schedules",
        "runs",
        "assets",
        "assets?q=vpn",
        "changes",
        "problems?state=all",
        "targets",
        "mutes",
        "channels",
    )
    found = {f"/{name}": site.api("GET", f"/{name}") for name in lists}
    paths = [f"/runs/{run['run_id']}{part}" for run in found["/runs"] for part in ("", "/events")]
    for schedule in found["/schedules"]:
        del schedule["upcoming_occurrences"]  # These depend on the day.
        paths += [f"/schedules/{schedule['schedule_id']}/{part}" for part in ("occurrences", "dispatches")]
    found |= {path: site.api("GET", path) for path in paths}
    for run in found["/runs"]:
        if run["status"] == "queued":  # The server may release a held run at any moment.
            del found[f"/runs/{run['run_id']}/events"]
            del run["held_for"], found[f"/runs/{run['run_id']}"]["held_for"]
    return found
