"""Dispatching, executing and cancelling, through a real server, each beside a bare baseline where there is one."""

import signal
import subprocess
import sys
import uuid
from datetime import UTC, datetime, timedelta

from django.db import connections, transaction

from tests.benchmarks.harness import Stopwatch, for_each_database, installation, percentile, report, use_databases_of
from tests.support.installation import wait_for
from tests.support.providers import Answer
from tests.support.work import schedule_body

BARE_CHILDREN = """
import os, sys, time, requests
began = time.perf_counter()
for _ in range(200):
    if os.fork() == 0:
        session = requests.Session()
        session.trust_env = False
        session.get(sys.argv[1]).json()
        os._exit(0)
    os.wait()
print(200 / (time.perf_counter() - began))
"""


def targets(count, label="t"):
    return [f"{label}{index}.example" for index in range(count)]


def create(site, count=1, label="t", **changes):
    return site.api("POST", "/schedules", schedule_body(targets=targets(count, label), **changes))["schedule_id"]


def once_in(seconds):
    moment = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=seconds)
    return {"frequency": "once", "start_at": moment.isoformat()}


def lateness(schedule_ids):
    """For each schedule, the seconds from its due time until all its runs were queued."""
    from schedules.models import Occurrence

    done = Occurrence.objects.filter(schedule__in=schedule_ids, submitted_at__isnull=False)
    wait_for(lambda: done.count() == len(schedule_ids), pause=0.5, seconds=300)
    return [(row.submitted_at - row.scheduled_for).total_seconds() for row in done]


def hang_the_slot(site):
    site.providers.script("crtsh", Answer(hang=True), target="hung.example")
    asked = len(site.providers.requests)
    run_id = site.api("POST", "/runs", {"target": "hung.example", "sources": ["crtsh"]})["run_id"]
    wait_for(lambda: len(site.providers.requests) > asked)
    return run_id


def clear_queue():
    from runs.models import Run
    from runs.operations import cancel_runs

    for status in ("queued", "running"):
        cancel_runs(list(Run.objects.filter(status=status).values_list("id", flat=True)))
    wait_for(lambda: not Run.objects.filter(completed_at=None).exists())


def bare_inserts(count):
    """A dispatch, a run and an event for each target, as plain rows with one index each."""
    rows = [(uuid.uuid4().hex, f"t{index}.example", "queued") for index in range(3 * count)]
    with connections["default"].cursor() as cursor:
        cursor.execute("CREATE TABLE bare (id text PRIMARY KEY, target text, status text)")
        with Stopwatch() as watch, transaction.atomic():
            cursor.executemany("INSERT INTO bare VALUES (%s, %s, %s)", rows)
        cursor.execute("DROP TABLE bare")
    return watch.seconds


def runs_a_second(site, count, label):
    from runs.models import Run
    from schedules.models import Occurrence

    occurrence = site.api("POST", f"/schedules/{create(site, count, label)}/run-now")["occurrence_id"]
    wait_for(Occurrence.objects.filter(id=occurrence, finished_at__isnull=False).exists, pause=0.5, seconds=1200)
    wait_for(lambda: not Run.objects.filter(batch=occurrence, inventory_position=None).exists())
    runs = list(Run.objects.filter(batch=occurrence))
    assert [run.evidence_status for run in runs] == ["complete"] * count
    return count / (max(run.completed_at for run in runs) - min(run.started_at for run in runs)).total_seconds()


def run_now(site):
    schedule_id = create(site, 10_000)
    with Stopwatch() as watch:
        site.api("POST", f"/schedules/{schedule_id}/run-now")
    return watch.seconds


def dispatching(site, database):
    goal = 1 if database == "SQLite" else 2
    hang_the_slot(site)
    late = lateness([create(site, timing=once_in(2 + index)) for index in range(10)])
    report(f"Due to queued while a long run executes, worst of 10 ({database})", max(late) * 1000, "ms", at_most=250)

    def come_due(count):
        return lateness([create(site, count, timing=once_in(2))])[0]

    tries = {
        "Run-now of 10,000 targets, through the API": (10_000, lambda: run_now(site)),
        "1,000 targets from due to all queued": (1000, lambda: come_due(1000)),
        "10,000 targets from due to all queued": (10_000, lambda: come_due(10_000)),
    }
    for what, (count, once) in tries.items():
        best, median, worst = sorted(once() for _ in range(3))
        notes = f"{best:.2f} to {worst:.2f} s; {3 * count:,} bare inserts: {bare_inserts(count):.2f} s"
        report(f"{what}, median of 3 ({database})", median, "s", at_most=goal, baseline=notes)

    timing = once_in(3)
    large = create(site, 10_000, timing=timing)
    small = lateness([create(site, timing=timing)])
    report(f"Another schedule, due with 10,000 targets, is queued after ({database})", small[0], "s", at_most=0.5)
    lateness([large])


def many_schedules(site, database):
    from schedules.models import Schedule

    for count, limits in ((100, {}), (1000, {"at_most": 10})):
        ids = [create(site, label=f"s{index}-", timing=once_in(86400)) for index in range(count)]
        Schedule.objects.filter(id__in=ids).update(next_run_at=datetime.now(UTC) + timedelta(seconds=1))
        what = f"{count:,} schedules due in the same second, all dispatched ({database})"
        report(what, max(lateness(ids)), "s", **limits)
        clear_queue()


def cancelling(site, database):
    from runs.models import Run

    seconds = []
    for _ in range(10):
        run_id = hang_the_slot(site)
        with Stopwatch() as watch:
            site.api("POST", f"/runs/{run_id}/cancel")
            wait_for(Run.objects.filter(id=run_id, status="cancelled").exists, pause=0.005)
        seconds.append(watch.seconds)
    report(f"Cancelling a hung run, worst of 10 ({database})", percentile(seconds, 1), "s", at_most=0.3)


def resuming(site, server, database):
    """Kills the server while its slot is taken and the runs of the earlier measurements wait."""
    from runs.models import Run

    site.providers.script("crtsh", Answer(hang=True))
    seconds = []
    for _ in range(5):
        wait_for(Run.objects.filter(status="running").exists)
        server.stop(signal.SIGKILL)
        wait_for(lambda killed=server: not killed.processes())
        began, server = datetime.now(UTC), site.serve()
        first = wait_for(Run.objects.filter(status="running", started_at__gt=began).first, pause=0.2)
        seconds.append((first.started_at - began).total_seconds())
    report(
        f"From starting a killed server again to the next run, worst of 5 ({database})", max(seconds), "s", at_most=5
    )


def measure(database):
    with installation(database) as site:
        use_databases_of(site)
        server = site.serve()
        bare = subprocess.check_output(
            [sys.executable, "-c", BARE_CHILDREN, f"{site.providers.url}/crtsh/?q=a.example"]
        )
        rate, baseline = runs_a_second(site, 500, "fast"), f"a bare fork and request: {float(bare):.0f} a second"
        report(f"Complete runs on one slot ({database})", rate, "a second", at_least=20, baseline=baseline)
        cancelling(site, database)

        site.providers.script("crtsh", Answer(delay=0.2))
        one = runs_a_second(site, 30, "one")
        server.stop()
        server = site.serve(HARVESTVIEW_SLOTS="8")
        what, baseline = f"8 slots against 1, with a 200 ms provider ({database})", f"one slot: {one:.1f} runs a second"
        report(what, runs_a_second(site, 400, "eight") / one, "times", at_least=6, baseline=baseline)
        server.stop()

        site.providers.script("crtsh")
        server = site.serve()
        many_schedules(site, database)
        dispatching(site, database)
        resuming(site, server, database)
        connections.close_all()


if __name__ == "__main__":
    for_each_database(measure)
