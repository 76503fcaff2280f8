"""Each release's data folder as text: its three databases, and what the API said of them then."""

import sqlite3
from contextlib import closing
from pathlib import Path

FOLDERS = Path(__file__).with_name("releases")
DATABASES = ("harvestview", "schedules", "runs")
PASSWORD = "a made-up password"
STILL = {"HARVESTVIEW_SCHEDULER": "disabled", "HARVESTVIEW_RUN_WORKER": "disabled"}


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        # A virtual table's rows are in its shadow tables, and it cannot be written to while the dump is loading.
        virtual = database.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL%'")
        needless = tuple(f'INSERT INTO "{name}" ' for (name,) in virtual)
        return "".join(f"{line}\n" for line in database.iterdump() if not line.startswith(needless))


def load(text, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(text)


def answers(site):
    found = {path: site.api("GET", path) for path in ("/schedules", "/runs", "/assets", "/assets?q=vpn", "/changes")}
    paths = [f"/runs/{run['run_id']}{part}" for run in found["/runs"] for part in ("", "/events")]
    for schedule in found["/schedules"]:
        del schedule["upcoming_occurrences"]  # These depend on the day.
        paths += [f"/schedules/{schedule['schedule_id']}/{part}" for part in ("occurrences", "dispatches")]
    return found | {path: site.api("GET", path) for path in paths}
