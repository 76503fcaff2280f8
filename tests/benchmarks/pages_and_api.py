"""The API, the commands and the admin at size."""

import json
from datetime import timedelta
from statistics import median
from uuid import uuid4

import psutil

from tests.benchmarks.harness import Stopwatch, for_each_database, installation, report, use_databases_of

TARGETS = [f"site-{number:05}.example" for number in range(10_000)]
TIMING = {"frequency": "daily", "start_at": "2100-01-01T09:00:00Z"}


def measure(database):
    # Nothing executes runs, so the 10,000 that are queued stay pending.
    with installation(database, HARVESTVIEW_RUN_WORKER="disabled") as site:
        use_databases_of(site)
        apply_schedules(site, database)
        server = site.serve()
        path = run_now(site)
        seed_history(path.rpartition("/")[2], batches=9, with_runs=True)
        admin_lists(site, database)
        seed_history(path.rpartition("/")[2], batches=90, with_runs=False)
        assert site.request("GET", f"{path}/dispatches").headers["X-Total-Count"] == "1000000"
        seconds = usual_seconds(site, f"/api/v1{path}/dispatches")
        report(f"Dispatch list, 1,000,000 stored and 10,000 pending ({database})", seconds * 1000, "ms", at_most=50)
        coverage(site, database)
        large_run(site, server, database)


def usual_seconds(site, path):
    times = []
    for _ in range(9):
        with Stopwatch() as watch:
            site.session.get(site.url + path, allow_redirects=False).raise_for_status()
        times.append(watch.seconds)
    return median(times)


def apply_schedules(site, database):
    schedules = [
        {"name": target, "targets": [target], "run": {"sources": ["crtsh"]}, "timing": TIMING}
        for target in TARGETS[:1000]
    ]
    (site.folder / "schedules.json").write_text(json.dumps(schedules))
    with Stopwatch() as start_up:
        site.command("schedules", "list").check_returncode()
    for what, outcome in (("Applying", "created"), ("Applying again", "unchanged")):
        with Stopwatch() as watch:
            assert site.command("schedules", "apply", "schedules.json").stdout.endswith(f"1,000 {outcome}.\n")
        baseline = f"starting a command: {start_up.seconds:.2f} s"
        report(f"{what} 1,000 schedules ({database})", watch.seconds, "s", at_most=10, baseline=baseline)


def run_now(site):
    from django.utils import timezone

    from runs.models import Heartbeat

    body = {"name": "Large", "targets": TARGETS, "run": {"sources": ["crtsh"]}, "timing": TIMING}
    path = f"/schedules/{site.api('POST', '/schedules', body)['schedule_id']}"
    Heartbeat.objects.create(holder="bench", scheduler=False, worker=True, beat_at=timezone.now())
    assert len(site.api("POST", f"{path}/run-now")["run_ids"]) == len(TARGETS)
    return path


def seed_history(schedule_id, *, batches, with_runs):
    """Finished batches, each older than all before it."""
    from django.db import connections, transaction

    from harvestview.lib.bulk import insert_rows
    from runs.models import Run
    from schedules.models import Dispatch, Occurrence

    oldest = Occurrence.objects.filter(schedule=schedule_id).earliest("scheduled_for")
    template = Run.objects.values_list("template", flat=True).first()
    for age in range(1, batches + 1):
        at = oldest.scheduled_for - timedelta(days=age)
        rows = list(zip(TARGETS, sorted(uuid4() for _ in TARGETS), strict=True))
        with transaction.atomic(using="schedules"):
            occurrence = Occurrence.objects.create(
                schedule_id=schedule_id,
                revision_id=oldest.revision_id,
                trigger="due",
                outcome="dispatched",
                dispatch_count=len(rows),
                **dict.fromkeys(("scheduled_for", "submitted_at", "finished_at"), at),
            )
            shared = {"occurrence": occurrence.id, "schedule": schedule_id, "state": "completed", "has_run": True}
            shared["evidence_status"] = "complete"
            times = dict.fromkeys(("scheduled_for", "created_at", "updated_at"), at)
            insert_rows(Dispatch, ("target", "run_id"), rows, **shared, **times)
            occurrence.dispatches.filter(target__in=TARGETS[age::100]).update(evidence_status="partial")
        if with_runs:
            with transaction.atomic(using="runs"):
                times = {"created_at": at, "completed_at": at}
                insert_rows(Run, ("target", "id"), rows, template=template, status="cancelled", **times)
    for alias in ("runs", "schedules"):
        if connections[alias].vendor == "postgresql":
            connections[alias].cursor().execute("ANALYZE")  # as autovacuum would have, over the days


def admin_lists(site, database):
    from django.conf import settings

    from tests.support.people import make_user, signed_in

    cookie = signed_in(make_user("viewer")).cookies[settings.SESSION_COOKIE_NAME]
    site.session.cookies.set(cookie.key, cookie.value)
    for name, path in (("runs", "/admin/runs/run/"), ("dispatches", "/admin/schedules/dispatch/")):
        assert f"100000 {name}" in site.session.get(site.url + path).text
        for what, query in (("list of", ""), ("search in", "?q=site-00042")):
            report(f"Admin's {what} 100,000 {name} ({database})", usual_seconds(site, path + query) * 1000, "ms")


def coverage(site, database):
    """The default period holds 30 of the daily occurrences, in each of which one target in a hundred is partial."""
    assert "of 300,000" in site.session.get(f"{site.url}/schedules/coverage/").text
    for what, path in (
        ("page", "/schedules/coverage/?page=100"),
        ("page, only gaps", "/schedules/coverage/?gaps=true"),
        ("in the API", "/api/v1/coverage?offset=5000"),
    ):
        seconds = usual_seconds(site, path)
        report(f"Coverage {what}, 10,000 targets for 30 days ({database})", seconds * 1000, "ms", at_most=150)


def large_run(site, server, database):
    from django.db import transaction

    from harvestview.lib.bulk import insert_rows
    from runs.models import Finding, Run

    run = Run.objects.first()
    with transaction.atomic(using="runs"):
        names = [(f"host-{number}.{run.target}",) for number in range(250_000)]
        insert_rows(Finding, ("value",), names, run=run.id, type="hostname", sources=["crtsh"])
        Run.objects.filter(id=run.id).update(result_count=len(names))
    # The cluster's workers come and go, so only the supervisor's own children count.
    processes = psutil.Process(server.process.pid).children()

    def megabytes():
        return sum(process.memory_info().rss for process in processes) / 1e6

    before = peak = megabytes()
    body = bytearray()
    with Stopwatch() as watch:
        for piece in site.request("GET", f"/runs/{run.id}", stream=True).iter_content(2**19):
            body += piece
            peak = max(peak, megabytes())
    assert len(json.loads(body)["results"]) == len(names)
    report(f"GET of a run with 250,000 findings ({database})", watch.seconds, "s")
    report(f"The server's extra memory meanwhile ({database})", peak - before, "MB", at_most=100)


if __name__ == "__main__":
    for_each_database(measure)
