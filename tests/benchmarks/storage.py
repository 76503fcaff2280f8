"""What daily runs add to the runs database, beside the same runs left plain, and what taking one in costs.

The runs go through the real queue, recorder and inventory. Only the child process is left out, and its messages made
here. Sizes are those of a rewritten database, so they leave out the space that it keeps for reuse. Times are CPU time,
with that of PostgreSQL's server process. BENCH_SCALE=10 multiplies the names of the rows on linearity.
"""

import gc
import os
import random
import time
import tracemalloc
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

import time_machine

from tests.benchmarks.harness import for_each_database, installation, report, use_databases_of

SCALE = int(os.environ.get("BENCH_SCALE", "1"))
_FLUSHES = 20  # of dns-resolve, as in four seconds


class Estate:
    """One target's names, each with an address of its own."""

    def __init__(self, target, count, *, dns=True, web=False):
        self.target, self.dns, self.web, self.day = target, dns, web, 0
        self._chance, self._made = random.Random(target), 0
        self.names = dict(self._host() for _ in range(count))

    def _host(self):
        self._made += 1
        return f"host-{self._chance.getrandbits(24):x}-{self._made}.{self.target}", self._address()

    def _address(self):
        return f"93.{self._chance.randrange(256)}.{self._chance.randrange(256)}.{self._chance.randrange(256)}"

    def change(self, share):
        """Half of those names are replaced, and half move to another address."""
        for name in self._chance.sample(list(self.names), int(len(self.names) * share + self._chance.random())):
            if self._chance.random() < 0.5:
                self.names[name] = self._address()
            else:
                del self.names[name]
                self.names.update([self._host()])

    def record(self):
        """Stores the next day's run, which is left waiting for the inventory."""
        from runs import signals
        from runs.engine import messages
        from runs.queue import lifecycle
        from runs.queue.recorder import Recorder
        from tests.support.work import queued_run

        self.day += 1
        permit = {"authorization": {"activity": "P2", "targets": [self.target]}}
        moment = datetime.now(UTC) - timedelta(days=100 - self.day)
        with time_machine.travel(moment), patch.object(signals.run_finished, "send_robust"):
            run = queued_run(
                self.target, sources=["crtsh", "certspotter"], dns_resolve=self.dns, web=self.web, **permit
            )
            claim = lifecycle.claim("bench", run.id)
            recorder = Recorder(claim)
            for producer in claim.job.producers:
                recorder.add(messages.Started(producer))
                for batch in self._messages(producer):
                    for message in batch:
                        recorder.add(message)
                    recorder.flush()
                recorder.add(messages.Finished(producer, "completed", duration_ms=1234.5))
            recorder.finish(lifecycle.WORKER_DIED)

    def _messages(self, producer):
        from harvestview.lib.bulk import chunks
        from runs.engine.messages import Finding, Found, Resolution, Resolved

        if producer.name == "web":
            yield [Found(producer, [Finding("site", name, self._site(n, name)) for n, name in enumerate(self.names)])]
        elif producer.name == "dns-resolve":
            for some in chunks(self.names.items(), -(-len(self.names) // _FLUSHES)):
                found = [each for name, address in some for each in (Finding("hostname", name), Finding("ip", address))]
                answers = [Resolution(name, "resolved", (address,)) for name, address in some]
                yield [Found(producer, found), Resolved(answers)]
        else:
            yield [Found(producer, [Finding("hostname", name) for name in self.names])]

    def _site(self, number, name):
        """One in fifty redirects with a token that is new every day."""
        dates = {"not_before": "2020-01-01T00:00:00+00:00", "not_after": "2090-01-01T00:00:00+00:00"}
        certificate = {"issuer": "Example CA", "names": [name], "verdict": "valid", **dates}
        redirect = None if number % 50 else f"https://{name}/login?state={self._chance.getrandbits(256):x}"
        page = {"scheme": "https", "status": 302 if redirect else 200, "title": name, "redirect": redirect}
        return {"answered": True, "certificate": certificate, "server": "nginx", **page}

    def days(self, count, share=0):
        from runs.inventory import projection

        for _ in range(count):
            self.change(share)
            self.record()
            assert projection.project(self.target) == 1


def stored():
    from django.db import connections

    from harvestview.lib import disk_space

    disk_space.shrink("runs")
    if connections["runs"].vendor == "sqlite":
        return disk_space.size("runs").total
    # Only our tables and their indexes, because each rewriting leaves dead rows in PostgreSQL's own catalogs.
    with connections["runs"].cursor() as cursor:
        cursor.execute("SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables")
        return cursor.fetchone()[0]


def kilobytes_a_run(estate, days, share):
    """Compacted, and left plain."""
    from runs import compaction

    compaction.compact()
    before = stored()
    estate.days(days, share)
    plain = stored()
    assert compaction.compact() == days
    return (stored() - before) / days / 1000, (plain - before) / days / 1000


def cpu_seconds():
    from django.db import connections

    own, database = time.process_time(), connections["runs"]
    if database.vendor == "sqlite":
        return own
    return own + int(Path(f"/proc/{database.connection.info.backend_pid}/schedstat").read_text().split()[0]) / 1e9


def cost(work, *arguments):
    gc.collect()
    began = cpu_seconds()
    work(*arguments)
    return cpu_seconds() - began


def measure_sizes(database):
    from runs import compaction

    def row(what, estate, days, share, **goal):
        compacted, plain = kilobytes_a_run(estate, days, share)
        report(f"{what} ({database})", compacted, "KB", baseline=f"left plain: {plain:,.0f} KB", **goal)

    # The first three runs settle what the inventory keeps of DNS.
    large, sites, usual = (
        Estate("large.example", 2000),
        Estate("sites.example", 200, web=True),
        Estate("usual.example", 500),
    )
    for estate in (large, sites):
        estate.days(3)
    row("Stored for an unchanged run of 2,000 names, with DNS", large, 8, 0, at_most=10)
    row("The same when 1% of the names or addresses differ", large, 8, 0.01, at_most=25)
    row("Stored for a run of 200 web sites, of which 2% differ each time", sites, 8, 0)

    before = stored()
    usual.days(3)
    compaction.compact()
    first, daily = (stored() - before) / 1000, kilobytes_a_run(usual, 30, 0.005)
    year, plain = (200 * (first + 362 * each) / 1e6 for each in daily)
    what = f"A year of 200 targets × 500 names with DNS, 0.5% changing a day, from 30 days of one ({database})"
    report(what, year, "GB", at_most=1, baseline=f"left plain: {plain:.1f} GB")


def costs(target, count, dns):
    """Of taking the names in new, and then unchanged on the next days, and of compacting the last of those runs."""
    from runs import compaction
    from runs.inventory import projection

    estate = Estate(target, 1, dns=dns)
    estate.days(1)
    estate.names = Estate(target, count).names
    seconds = []
    for _ in range(5 if dns else 3):
        compaction.compact()
        estate.record()
        seconds.append(cost(projection.project, target))
    return seconds[0], seconds[-2], seconds[-1], cost(compaction.compact)


def measure_times(database):
    small, large = costs("few.example", 1000 * SCALE, False), costs("many.example", 10_000 * SCALE, False)
    for what, (new, first, later, _) in (
        (f"{10_000 * SCALE:,} names", large),
        ("2,000 names with DNS", costs("resolved.example", 2000, True)),
    ):
        baseline = f"new: {new * 1000:,.0f} ms; the first run that changes no asset: {first / new:.2f}×"
        goal = 0.2 if "DNS" not in what else None
        report(
            f"Taking in an unchanged run of {what}, against new ({database})",
            later / new,
            "×",
            at_most=goal,
            baseline=baseline,
        )
    for what, place in (("Taking in an unchanged run", 2), ("Compacting a run", 3)):
        baseline = f"{1000 * SCALE:,} names: {small[place] * 1000:,.0f} ms"
        report(
            f"{what}, time for ten times the names ({database})",
            large[place] / small[place],
            "×",
            at_most=10,
            baseline=baseline,
        )


def measure_memory(database):
    from runs import compaction
    from runs.inventory import projection

    def peak(target, count):
        estate = Estate(target, count, dns=False)
        estate.days(2)
        compaction.compact()
        estate.record()
        tracemalloc.start()
        projection.project(target)
        compaction.compact()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    small, large = peak("light.example", 1000 * SCALE), peak("heavy.example", 10_000 * SCALE)
    what = f"Taking in and compacting an unchanged run, memory for ten times the names ({database})"
    report(what, large / small, "×", at_most=10, baseline=f"{1000 * SCALE:,} names: {small / 1e6:.1f} MB")


def measure(database):
    with installation(database) as site:
        use_databases_of(site)
        for part in os.environ.get("BENCH_PARTS", "sizes times memory").split():
            {"sizes": measure_sizes, "times": measure_times, "memory": measure_memory}[part](database)


if __name__ == "__main__":
    for_each_database(measure)
