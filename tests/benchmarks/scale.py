"""One run of ever more hostnames, from submitting it until its changes are stored, on SQLite with its one writer."""

import time
from contextlib import suppress

import psutil

from tests.benchmarks.harness import Stopwatch, installation, report, use_databases_of


def largest_worker(server):
    sizes = [0]
    for process in server.processes():
        with suppress(psutil.Error):
            sizes += [] if "runs.engine.forkserver" in process.cmdline() else [process.memory_info().rss / 1e6]
    return max(sizes)


def run_of(site, server, target, count):
    """Gives the seconds that it took, the longest that another writer waited, and the largest worker's megabytes."""
    from runs.models import Heartbeat, Run

    # The source gives an address with the names, which makes up the count.
    site.providers.hosts("hackertarget", target, [f"h{index}.{target}" for index in range(count - 1)])
    waits, sizes = [], []
    with Stopwatch() as whole:
        run_id = site.api("POST", "/runs", {"target": target, "sources": ["hackertarget"]})["run_id"]
        while not Run.objects.filter(id=run_id, inventory_position__isnull=False).exists():
            with Stopwatch() as write:
                Heartbeat.objects.filter(holder="nobody").update(worker=False)
            waits.append(write.seconds)
            sizes.append(largest_worker(server))
            time.sleep(0.2)
    assert Run.objects.get(id=run_id).result_count >= count
    return whole.seconds, max(waits), max(sizes)


if __name__ == "__main__":
    with installation() as site:
        use_databases_of(site)
        server = site.serve()
        for count in (10_000, 100_000, 1_000_000):
            run_of(site, server, f"t{count}.example", 2)  # the baseline, so that all the rest are changes
            seconds, wait, memory = run_of(site, server, f"t{count}.example", count)
            notes = f"another writer waited {wait:.1f} s at most; the worker's RSS was {memory:.0f} MB at most"
            report(
                f"A run of {count:,} new findings, until its changes are stored (SQLite)", seconds, "s", baseline=notes
            )
