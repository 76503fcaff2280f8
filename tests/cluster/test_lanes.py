"""No kind of task can take another's worker."""

import json
import sqlite3
import sys
from contextlib import closing

from tests.cluster.test_serve import DUE
from tests.support.installation import Installation, wait_for
from tests.support.site import Reply, Site
from tests.support.work import schedule_body

# The product, in which executing runs, projecting them and pruning each keep their worker for ever.
STUCK = """
import os, time, django
os.environ["DJANGO_SETTINGS_MODULE"] = "harvestview.settings"
django.setup()
from harvestview.cluster import broker, tasks

def stuck(name):
    def step(**_):
        open(f"{name}.{os.getpid()}.stuck", "w").close()
        time.sleep(1000)
    return step

tasks.worker.drain, tasks.projection.catch_up = stuck("runs"), stuck("inventory")
tasks.retention.apply_retention = stuck("pruning")
broker._WAKE_UPS += tuple(broker._WakeUp(task, 0.5) for task in (tasks.project, tasks.prune))
import runpy; runpy.run_module("harvestview", run_name="__main__")
"""


def test_heartbeats_schedules_and_alerts_go_on_while_every_slow_task_is_stuck():
    def stuck():
        return sorted(path.name.partition(".")[0] for path in site.folder.glob("*.stuck"))

    def last_beat():
        with closing(sqlite3.connect(site.home / "runs.sqlite", timeout=20)) as database:
            return database.execute("SELECT max(beat_at) FROM runs_heartbeat").fetchone()

    program, expected = [sys.executable, "-c", STUCK], ["inventory", "pruning", "runs", "runs", "runs"]
    with Site(fallback=Reply("ok")) as hook, Installation(program=program, HARVESTVIEW_SLOTS="2") as site:
        site.serve()
        site.command("channels", "add", "hook", hook.url(), "--kind", "webhook").check_returncode()
        alerts = {"channels": ["hook"]}
        # Its slots stay free, so the broker goes on seeing work for another worker.
        site.api("POST", "/schedules", schedule_body(targets=["a.example", "b.example"], timing=DUE, alerts=alerts))
        wait_for(lambda: stuck() == expected, "the slow tasks")

        beat = last_beat()
        wait_for(lambda: last_beat() != beat, "a heartbeat")
        # It falls due again while its runs are still queued, which makes an alert.
        with closing(sqlite3.connect(site.home / "schedules.sqlite", timeout=20)) as database, database:
            database.execute("UPDATE schedules_schedule SET next_run_at = datetime('now')")
        wait_for(lambda: hook.requests, "the alert")
        assert json.loads(hook.requests[0].body)["type"] == "occurrence-skipped"
        assert stuck() == expected
