"""What a run and a dispatch cost beside the bare work, and whether that grows in step with their number."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from django.db import connections

from tests.benchmarks import core
from tests.benchmarks.harness import for_each_database, installation, report, use_databases_of
from tests.benchmarks.scale import largest_worker


def with_memory(server, work, *arguments):
    """Gives the result of the work, and the megabytes of the largest worker meanwhile."""
    with ThreadPoolExecutor(1) as pool:
        result, sizes = pool.submit(work, *arguments), []
        while not (sizes and result.done()):
            sizes.append(largest_worker(server))
            time.sleep(0.5)
        return result.result(), max(sizes)


def report_growth(what, small, large, database):
    """Each of the two is seconds and megabytes. Two measurements of the same work can differ by a fifth."""
    for name, unit, few, many in zip(("time", "memory"), ("s", "MB"), small, large, strict=True):
        notes = f"{few:.3g} {unit}, then {many:.3g} {unit}"
        report(f"{what}: {name} ({database})", many / few, "times", at_most=12, baseline=notes)


def runs(site, server, database):
    def bare():
        url = f"{site.providers.url}/crtsh/?q=a.example"
        return float(subprocess.check_output([sys.executable, "-c", core.BARE_CHILDREN, url]))

    def seconds(count):
        return count / core.runs_a_second(site, count, f"of{count}-")

    before, rate, after = bare(), core.runs_a_second(site, 300, "fast"), bare()
    notes = f"{rate:.1f} a second; bare, {before:.0f} before and {after:.0f} after"
    what, goal = "Complete runs on one slot, against a bare fork and request", 0.5 if database == "SQLite" else 0.4
    report(f"{what} ({database})", 2 * rate / (before + after), "times", at_least=goal, baseline=notes)
    report_growth("1,000 runs against 100", *(with_memory(server, seconds, count) for count in (100, 1000)), database)


def dispatching(site, server, database):
    def come_due(schedules=1):
        timing = core.once_in(2 + schedules)
        return max(core.lateness([core.create(site, 10_000, timing=timing) for _ in range(schedules)]))

    core.hang_the_slot(site)
    tries = {"Run-now of 10,000 targets": lambda: core.run_now(site), "10,000 targets from due to all queued": come_due}
    for what, once in tries.items():
        ours, bare = map(median, zip(*((once(), core.bare_inserts(10_000)) for _ in range(3)), strict=True))
        notes = f"medians of 3: {ours:.2f} s and {bare:.2f} s"
        report(f"{what}, against 30,000 bare inserts ({database})", ours / bare, "times", at_most=4, baseline=notes)
    # A schedule has at most 10,000 targets.
    sizes = (with_memory(server, come_due, schedules) for schedules in (1, 10))
    report_growth("100,000 targets due at once against 10,000", *sizes, database)


def measure(database):
    with installation(database) as site:
        use_databases_of(site)
        server = site.serve()
        runs(site, server, database)
        dispatching(site, server, database)
        connections.close_all()


if __name__ == "__main__":
    for_each_database(measure)
