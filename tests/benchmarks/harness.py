"""What the benchmarks share. Each is a module beside this one, which `make bench` runs in a process of its own.

def measure(database):
    with installation(database) as site:
        use_databases_of(site)      # only if it reads or seeds rows itself; import models after this
        with Stopwatch() as watch:
            ...
        report(f"Doing it ({database})", watch.seconds, "s", at_most=1, baseline="bare inserts: 0.2 s")

if __name__ == "__main__":
    for_each_database(measure)
"""

import multiprocessing
import os
import time
from contextlib import ExitStack, contextmanager

from tests.support import postgres
from tests.support.installation import Installation


class Stopwatch:
    def __enter__(self):
        self._began = time.perf_counter()
        return self

    def __exit__(self, *exception):
        self.seconds = time.perf_counter() - self._began


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def report(what, value, unit, *, at_most=None, at_least=None, baseline=""):
    """Prints one row of the table."""
    goal = f"≤ {at_most:g}" if at_most is not None else f"≥ {at_least:g}" if at_least is not None else ""
    missed = (at_most is not None and value > at_most) or (at_least is not None and value < at_least)
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"| {what} | {figure} {unit} | {goal}{' MISSED' if missed else ''} | {baseline} |", flush=True)


@contextmanager
def installation(database="SQLite", **settings):
    with ExitStack() as stack:
        url = stack.enter_context(postgres.Postgres()).url if database == "PostgreSQL" else None
        site = stack.enter_context(Installation(postgres_url=url, **settings))
        site.command("migrate").check_returncode()
        yield site


def use_databases_of(site):
    """Sets Django up in this process with the installation's settings. A process can do so only once."""
    import django

    os.environ.clear()
    os.environ.update(site.environment, DJANGO_SETTINGS_MODULE="harvestview.settings")
    django.setup()


def in_own_process(function, *arguments):
    process = multiprocessing.get_context("fork").Process(target=function, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        raise SystemExit(process.exitcode)


def for_each_database(measure):
    """BENCH_DATABASE=SQLite or PostgreSQL picks one."""
    for database in os.environ.get("BENCH_DATABASE", "SQLite PostgreSQL").split():
        if database == "PostgreSQL" and not postgres.programs():
            print("| PostgreSQL is not installed, so it was not measured | | | |", flush=True)
        else:
            in_own_process(measure, database)
