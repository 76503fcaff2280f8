"""What a server costs while it waits, before and after a great many runs."""

import time
from datetime import UTC, datetime
from statistics import median

import psutil

from tests.benchmarks.core import clear_queue, create, runs_a_second
from tests.benchmarks.harness import installation, report, use_databases_of
from tests.support.postgres import free_port
from tests.support.work import ALICE


def report_at_rest(server, after):
    def seconds():
        # The whole tree, as a replaced worker's time is a zombie's before it becomes its parent's.
        root = psutil.Process(server.process.pid)
        return sum(sum(process.cpu_times()[:4]) for process in [root, *root.children(recursive=True)])

    time.sleep(3)
    before = seconds()
    time.sleep(20)
    spent = seconds() - before
    memory = sum(process.memory_full_info().pss for process in server.processes()) / 1e6
    report(f"Idle processor use after {after} (SQLite)", spent / 20 * 100, "% of a core", at_most=5)
    report(f"Idle memory after {after}, PSS of all processes (SQLite)", memory, "MB", at_most=250)


def hold_follow_ups(site, count):
    from django.db import transaction

    from schedules.alerts import channels
    from schedules.alerts.models import FollowUpDigest
    from schedules.models import Occurrence
    from tests.cluster.test_at_rest import pile_up

    site.finished(site.api("POST", "/runs", {"target": "example.com", "sources": ["certspotter"]})["run_id"])
    channel = channels.add("hook", "webhook", f"http://127.0.0.1:{free_port()}/", ALICE)
    started = site.api("POST", f"/schedules/{create(site, alerts={'channels': ['hook']})}/run-now")
    FollowUpDigest.objects.update(made_at=datetime.now(UTC))
    with transaction.atomic(using="schedules"), transaction.atomic(using="runs"):
        pile_up(Occurrence.objects.get(id=started["occurrence_id"]), channel, count)


if __name__ == "__main__":
    with installation(HARVESTVIEW_SOURCE_CERTSPOTTER_RATE="1/day") as site:
        use_databases_of(site)
        server = site.serve()
        report_at_rest(server, "no runs")
        for done, rounds in ((1000, 1), (11_000, 10)):
            rates = [runs_a_second(site, 1000, f"r{done}-{round}-") for round in range(rounds)]
            report(f"Rate up to {done:,} runs (SQLite)", median(rates), "a second", at_least=20)
            report_at_rest(server, f"{done:,} runs")
        site.api("POST", f"/schedules/{create(site, 10_000)}/run-now")
        clear_queue()
        report_at_rest(server, "queueing and cancelling 10,000 more")
        hold_follow_ups(site, 30_000)
        report_at_rest(server, "holding 30,000 follow-ups, with as many ended")
