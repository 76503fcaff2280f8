"""What a server costs while it waits, before and after a great many runs."""

import time

from tests.benchmarks.core import runs_a_second
from tests.benchmarks.harness import installation, report, use_databases_of


def at_rest(server):
    """Percent of a core over 20 s, and then megabytes of PSS, for all its processes."""

    def seconds():  # with those of the workers that have been replaced
        return sum(sum(process.cpu_times()[:4]) for process in server.processes())

    time.sleep(3)
    before = seconds()
    time.sleep(20)
    spent = seconds() - before
    return spent / 20 * 100, sum(process.memory_full_info().pss for process in server.processes()) / 1e6


if __name__ == "__main__":
    with installation() as site:
        use_databases_of(site)
        server = site.serve()
        for done, more in ((0, 1000), (1000, 10_000), (11_000, 0)):
            processor, memory = at_rest(server)
            report(f"Idle processor use after {done:,} runs (SQLite)", processor, "% of a core", at_most=5)
            report(f"Idle memory after {done:,} runs, PSS of all processes (SQLite)", memory, "MB", at_most=200)
            if more:
                report(
                    f"Rate over {more:,} runs (SQLite)", runs_a_second(site, more, f"r{done}-"), "a second", at_least=20
                )
