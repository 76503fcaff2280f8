"""Whether heartbeats and schedules go on beside a big batch, and beside pruning. BENCH_SCALE=0.05 makes it small."""

import os
from datetime import UTC, datetime, timedelta

from tests.benchmarks.core import create, lateness, once_in
from tests.benchmarks.harness import Stopwatch, for_each_database, installation, report, use_databases_of
from tests.support.installation import wait_for

SCALE = float(os.environ.get("BENCH_SCALE", 1))
TARGETS, RUNS, NAMES = int(3000 * SCALE), int(100 * SCALE), int(100_000 * SCALE)


def until(site, is_done, what):
    from runs.models import Heartbeat

    ages = []

    def look():
        ages.append((datetime.now(UTC) - Heartbeat.objects.latest("beat_at").beat_at).total_seconds())
        return is_done()

    other = create(site, label="other", timing=once_in(3))
    wait_for(look, what, seconds=3600, pause=0.5)
    report(f"Oldest heartbeat during {what}", max(ages), "s", at_most=8)
    report(f"Another schedule's lateness during {what}", *lateness([other]), "s", at_most=2)


def store_old_runs():
    from django.db import transaction

    from harvestview.lib.bulk import insert_rows
    from runs.inventory.projection import project
    from runs.models import Finding, Run
    from tests.support.evidence import recorded

    for number in range(RUNS):
        with transaction.atomic(using="runs"):
            run = recorded("large.example", crtsh="", days_ago=RUNS + 40 - number, signal=False)
            names = ((f"h{index}.large.example",) for index in range(NAMES))
            insert_rows(Finding, ["value"], names, run=run.id, type="hostname", sources=["crtsh"])
            run.executions.update(result_count=NAMES)
            Run.objects.filter(id=run.id).update(result_count=NAMES)
        project("large.example")


def measure(database):
    settings = {"HARVESTVIEW_SLOTS": "4", "HARVESTVIEW_SOURCE_CERTSPOTTER_RATE": "10/hour"}
    with installation(database, **settings) as site:
        use_databases_of(site)
        from django_q.models import Schedule as PeriodicTask

        from runs.models import Run
        from schedules.models import Occurrence

        server = site.serve(HARVESTVIEW_KEEP_DAYS="30")
        batch = create(site, TARGETS, run={"sources": ["certspotter"]}, timing=once_in(1))
        ended = Occurrence.objects.filter(schedule=batch, finished_at__isnull=False)
        until(site, ended.exists, f"a batch of {TARGETS:,} that its allowance holds back ({database})")

        prune = PeriodicTask.objects.filter(name="harvestview.prune")
        prune.update(next_run=datetime.now(UTC) + timedelta(days=1))
        store_old_runs()

        def is_pruned():
            prune.update(next_run=datetime.now(UTC))  # without the pauses between its turns
            return not Run.objects.filter(target="large.example").exists()

        with Stopwatch() as watch:
            until(site, is_pruned, f"pruning ({database})")
        report(f"Pruning {RUNS} runs of {NAMES:,} names ({database})", watch.seconds, "s")
        assert "ERROR" not in server.output, server.output


if __name__ == "__main__":
    for_each_database(measure)
