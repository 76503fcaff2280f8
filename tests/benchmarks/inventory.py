"""The inventory's pages over HTTP, and projection, with 1,000,000 assets and 100,000 runs.

BENCH_TARGETS=1000 makes it a tenth of that size, and BENCH_VERBOSE=1 lists the slowest address of each page.
"""

import multiprocessing
import os
import random
import statistics
import sys
from urllib.parse import urlencode

from tests.benchmarks.harness import (
    Stopwatch,
    for_each_database,
    in_own_process,
    installation,
    percentile,
    report,
    use_databases_of,
)

TARGETS = int(os.environ.get("BENCH_TARGETS", "10000"))
REQUESTS_A_PAGE = 60


def addresses(seeded):
    """For each page, the addresses to take turns with."""
    from django.urls import reverse

    from runs.inventory.models import Asset, Problem
    from tests.benchmarks.inventory_seed import LARGE_TARGET

    chance = random.Random(2)
    targets = [LARGE_TARGET, *chance.choices(seeded.targets, k=29)]
    assets = [Asset.objects.filter(target=target, type="hostname").first() for target in targets]

    def each(path, *queries):
        return [f"{path}?{urlencode(query)}" for query in queries]

    def typed(*texts):
        return each("/assets/", *({"q": text[:end]} for text in texts for end in range(1, len(text) + 1)))

    some = seeded.runs[targets[1]][-1]
    return {
        "Overview": ["/"],
        "Problems": each(
            "/problems/",
            *({}, {"page": 20}, {"severity": "high"}, {"check": "takeover"}, {"state": "all"}, {"state": "accepted"}),
            *({"target": targets[1]}, {"q": "vpn"}, {"tag": "brand-1"}),
        ),
        "Assets by liveness": each(
            "/assets/",
            *({"liveness": name} for name in ("live", "dead", "dangling")),
            *({"liveness": "live", "target": LARGE_TARGET}, {"liveness": "live", "q": "vpn"}),
        ),
        "Unchecked assets, where there are none": ["/assets/?liveness=unchecked"],
        "A problem": [f"/problems/{problem.id}/" for problem in Problem.objects.filter(target__in=targets[:10])],
        "Targets": each(
            "/targets/",
            *({}, {"page": 20}, {"q": "lark"}, {"tag": "brand-1"}, {"owner": "Team 3"}, {"schedule_id": some.series}),
            *({"sort": name} for name in ("owner", "-live", "-open_problems", "-unreviewed", "last_complete_at")),
        ),
        "Review inbox": each("/review/", {}, {"page": 20}, {"tag": "brand-1"}, {"q": "vpn"}, {"review": "investigate"}),
        "Weekly report": each("/report/", {}, {"tag": "brand-1"}, {"owner": "Team 3"}),
        "Coverage": each("/schedules/coverage/", {}, {"page": 100}, {"gaps": "true"}, {"tag": "brand-1"}),
        "Unanswered targets": [reverse("unanswered")],
        "Schedules and runs": ["/schedules/", f"/schedules/{some.series}/", "/runs/", "/runs/?page=20", "/sources/"],
        "Change feed": each(
            "/changes/",
            *({}, {"page": 20}, {"kind": "gone"}, {"kind": "changed"}, {"type": "email"}, {"type": "breach"}),
            *({"schedule_id": some.series}, {"occurrence_id": some.batch}, {"run": some.id}, {"target": targets[1]}),
            *({"kind": "returned", "type": "email"}, {"schedule_id": some.series, "kind": "gone", "type": "ip"}),
            *({"until": some.at.date()}, {"target": targets[1], "kind": "new", "type": "hostname"}),
        ),
        "Assets": each(
            "/assets/",
            *({}, {"page": 20}, {"state": "gone"}, {"type": "email"}, {"type": "hostname", "state": "unconfirmed"}),
            *({"type": "ip", "state": "gone"}, {"target": targets[1]}, {"target": LARGE_TARGET, "state": "present"}),
        ),
        "Assets, searched letter by letter": typed(assets[1].value, targets[2], "bücher", "xn--bcher", "203.0", "zqzq"),
        "Assets, searched and filtered": each(
            "/assets/",
            *({"q": "mail", "state": "gone"}, {"q": "example", "type": "email"}, {"q": "vpn", "target": LARGE_TARGET}),
            *({"q": targets[3], "type": "hostname"}, {"q": "zq", "state": "present"}, {"q": "api", "type": "ip"}),
        ),
        "Lists by tag and owner": [
            address
            for path in ("/assets/", "/changes/", "/problems/")
            for address in each(path, {"tag": "brand-3"}, {"owner": "Team 7"})
        ],
        "Mutes, and what one would match": [
            *("/mutes/", "/changes/?muted=true"),
            *each("/mutes/new/", {"pattern": "vpn-*"}, {"pattern": "vpn-*", "target": LARGE_TARGET}),
        ],
        "An asset's timeline": each(
            "/assets/timeline/", *({"target": row.target, "type": row.type, "value": row.value} for row in assets)
        ),
        "A target": [f"/targets/{target}/" for target in targets],
        "Two runs of 100 findings compared": each("/compare/", *({"b": run_id} for run_id in seeded.comparable)),
    }


def time_pages(site, seeded, requests):
    """For each page, its name and the milliseconds of each of at least so many requests."""
    from django.conf import settings

    from tests.support.people import make_user, signed_in

    name = settings.SESSION_COOKIE_NAME
    cookies = {name: signed_in(make_user("operator")).cookies[name].value}
    server = site.serve()

    def milliseconds(address):
        with Stopwatch() as watch:
            reply = site.session.get(site.url + address, cookies=cookies, allow_redirects=False)
        assert reply.status_code == 200, (address, reply.status_code)
        return watch.seconds * 1000

    for page, turns in addresses(seeded).items():
        milliseconds(turns[0])  # compiles its templates
        timed = [(milliseconds(address), address) for address in turns * -(-requests // len(turns))]
        yield page, [time for time, _ in timed]
        if os.environ.get("BENCH_VERBOSE"):
            print(*(f"    {time:.0f} {address}" for time, address in sorted(timed)[-6:]), sep="\n", file=sys.stderr)
    server.stop()


def time_a_tenth(database, answer):
    with installation(database) as site:
        use_databases_of(site)
        from tests.benchmarks.inventory_seed import seed

        answer.put({page: percentile(times, 0.95) for page, times in time_pages(site, seed(TARGETS // 10), 21)})


def measure_pages(site, seeded, database, at_a_tenth):
    growth = {}
    for page, times in time_pages(site, seeded, REQUESTS_A_PAGE):
        slow = percentile(times, 0.95)
        growth[page] = slow / at_a_tenth[page]
        notes = f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
        notes += f"; at a tenth of the size: {at_a_tenth[page]:.0f} ms"
        report(f"{page}, 95th percentile ({database})", slow, "ms", at_most=150, baseline=notes)
    page = max(growth, key=growth.get)
    report(
        f"The page that slows most at ten times the size ({database})", growth[page], "times", at_most=10, baseline=page
    )


def measure_projection(database):
    from runs.inventory import projection
    from tests.support.evidence import recorded

    def milliseconds(target, names):
        recorded(target, crtsh=" ".join(names), signal=False)
        with Stopwatch() as watch:
            assert projection.project(target) == 1
        return watch.seconds * 1000

    # Each run has one new name and, from the third on, one that is gone or has returned.
    times = [milliseconds("busy.example", ["www", "mail", f"host{number % 10}"]) for number in range(500)]
    early = f"runs 20 to 70 of that target: {statistics.median(times[20:70]):.1f} ms"
    report(
        f"Projecting a small run after 450 others ({database})", statistics.median(times[450:]), "ms", baseline=early
    )

    names = [f"host{number}" for number in range(10_000)]
    milliseconds("growing.example", ["www"])
    report(f"Projecting 10,000 new hostnames ({database})", milliseconds("growing.example", names), "ms", at_most=1000)
    report(f"Projecting the same 10,000 again ({database})", milliseconds("growing.example", names), "ms", at_most=1000)
    with Stopwatch() as watch:
        for _ in range(100):
            projection.catch_up()
    report(f"Catching up with nothing to do ({database})", watch.seconds * 10, "ms")


def measure(database):
    answer = multiprocessing.SimpleQueue()
    in_own_process(time_a_tenth, database, answer)
    with installation(database) as site:
        use_databases_of(site)
        from tests.benchmarks.inventory_seed import seed

        with Stopwatch() as watch:
            seeded = seed(TARGETS)
        report(f"Seeding {seeded.summary} ({database})", watch.seconds, "s")
        measure_pages(site, seeded, database, answer.get())
        measure_projection(database)


if __name__ == "__main__":
    for_each_database(measure)
