"""A busy installation: schedules that keep coming due, hosts that keep changing, and a webhook that often fails."""

import json
import random
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta

import psutil
import requests
from django.db import Error, connections

from tests.benchmarks.harness import use_databases_of
from tests.chaos.machine import Clock, use_clock
from tests.support.installation import ROOT, Installation, wait_for
from tests.support.postgres import Postgres
from tests.support.providers import Answer
from tests.support.site import Reply, Site

PERIOD = timedelta(hours=1)


class World:
    def __init__(self, site, postgres, clock, seed):
        self.site, self.postgres, self.clock = site, postgres, clock
        self.random = random.Random(seed)
        self.machines = {}
        self.alerts = {}
        self.resume_seconds = []
        self.start_at = clock.now().replace(microsecond=0)
        # Nobody touches the steady ones, so every one of their due times must be accounted for.
        self.steady, self.meddled = [], []
        self._hosts = Counter()

    def start(self, name):
        home = {"HARVESTVIEW_HOME": str(self.site.home if name == "serve" else self.site.folder / name)}
        self.machines[name] = self.site.serve() if name == "serve" else self.site.start("worker", **home)

    def receive(self, request):
        if len(self.webhook.requests) % 4 == 0:
            return Reply(status=500)
        alert = json.loads(request.body)
        self.alerts[alert["id"]] = alert
        return Reply()

    def definition(self, name, size=4):
        return {
            "name": name,
            "targets": [f"t{index}.{name}.example" for index in range(size)],
            "run": {"sources": ["crtsh", "hackertarget"]},
            "timing": {"frequency": "hourly", "start_at": self.start_at.isoformat()},
            "overlap_policy": "queue" if name.endswith("0") else "skip",
            "alerts": {"channels": ["hook"]},
        }

    def add_schedule(self, kind):
        name = f"{kind}{len(self.steady) + len(self.meddled)}"
        getattr(self, kind).append(self.site.api("POST", "/schedules", self.definition(name)))

    def next_hour(self):
        """Makes every schedule due, and gives a few targets a new host."""
        for schedule in self.random.sample(self.steady + self.meddled, 2):
            target = self.random.choice(schedule["targets"])
            self._hosts[target] += 1
            self.site.providers.hosts("crtsh", target, [f"h{n}.{target}" for n in range(self._hosts[target] + 1)])
        now = self.clock.now()
        self.clock.step((PERIOD - (now - self.start_at) % PERIOD).total_seconds())

    def ask(self, method, path, body=None):
        """For a request that a fault may get in the way of. Gives its JSON, or None."""
        with suppress(requests.RequestException):
            reply = self.site.request(method, path, body)
            assert reply.status_code != 500, f"{method} {path} gave a 500"
            return reply.json() if reply.ok and reply.content else None

    def read(self, query):
        """The query's result, or None while the databases are away."""
        try:
            return query()
        except Error:
            connections.close_all()

    def await_health(self):
        wait_for(lambda: all((self.ask("GET", "/schedules/health") or {"down": False}).values()), "health")

    def cluster(self, name):
        """A machine's sentinel and its django-q2 processes, once they are there."""

        def look():
            with suppress(psutil.Error, ValueError):
                forks = psutil.Process(self.machines[name].process.pid).children()
                ours = [
                    fork
                    for fork in forks
                    if fork.status() != "zombie" and "runs.engine.forkserver" not in fork.cmdline()
                ]
                sentinel = max(ours, key=lambda process: len(process.children()))
                return len(members := sentinel.children()) > 4 and (sentinel, members)

        return wait_for(look, f"the cluster of {name}")


@contextmanager
def busy_world(database, seed):
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if database == "PostgreSQL" else None
        site = Installation(
            postgres_url=postgres and postgres.url,
            program=[sys.executable, "-m", "tests.chaos.machine"],
            PYTHONPATH=str(ROOT),
            HARVESTVIEW_SLOTS="3" if postgres else "2",
            HARVESTVIEW_SECRET_KEY="chaos" * 10,
        )
        stack.enter_context(site)
        (site.folder / "clock").write_bytes(bytes(8))
        site.environment["CHAOS_CLOCK"] = str(site.folder / "clock")
        world = World(site, postgres, Clock(site.folder / "clock"), seed)
        world.webhook = stack.enter_context(Site(fallback=world.receive))
        # Long enough for a fault to find one source finished and the other not.
        site.providers.script("hackertarget", Answer(delay=0.25))
        for name in ("serve", "first", "second") if postgres else ("serve",):
            world.start(name)

        use_clock(world.clock)
        use_databases_of(site)
        stack.callback(connections.close_all)
        from harvestview.lib.audit import SYSTEM
        from schedules.alerts import channels

        channels.add("hook", "webhook", world.webhook.url(), SYSTEM)
        for kind in ("steady", "steady", "meddled", "meddled"):
            world.add_schedule(kind)
        yield world
