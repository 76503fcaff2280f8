"""A busy installation: schedules that keep coming due, hosts that keep changing, and names that dangle and mend."""

import random
import shutil
import signal
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from urllib.parse import urlsplit

import psutil
import psycopg
import requests
from django.db import Error, connections

from tests.benchmarks.harness import use_databases_of
from tests.chaos.machine import Clock, use_clock
from tests.chaos.outside import Domains, Webhook
from tests.support.installation import ROOT, Installation, wait_for
from tests.support.postgres import VARIABLES, Postgres, free_port, pgbouncer
from tests.support.providers import Answer
from tests.support.site import Reply, Site

PERIOD = timedelta(hours=1)
PACED_AN_HOUR = 10
FILES = {"default": "harvestview.sqlite", "schedules": "schedules.sqlite", "runs": "runs.sqlite"}
URL_SETTINGS = dict(zip(FILES, VARIABLES, strict=True))
_KEPT = timedelta(days=1)
# Long enough for a fault to find one source finished and the other not.
_SLOW = Answer(delay=0.4)


class World:
    """Its methods import models late, because Django is set up only once the installation's settings are known."""

    NEVER = {"frequency": "once", "start_at": "2150-01-01T00:00:00+00:00"}

    def __init__(self, site, postgres, seed):
        self.site, self.postgres, self.clock = site, postgres, Clock(site.folder / "clock")
        self.random = random.Random(seed)
        self.webhook, self.domains = Webhook(), Domains(site)
        self.machines = {}
        self.pooler, self._pooler_port = ExitStack(), free_port()
        self.resume_seconds = []
        # When each fault that can lose a delivery's record began and ended.
        self.crashes = []
        self.start_at = self._latest = self.clock.now().replace(microsecond=0)
        # Nobody touches the steady ones, so every one of their due times must be accounted for.
        self.steady, self.meddled = [], []
        self.names = 0

    # Machines

    def start(self, name):
        settings = {"HARVESTVIEW_HOME": str(self._home(name))}
        if name == "second":
            pooler = f"postgresql://harvestview@127.0.0.1:{self._pooler_port}"
            settings |= {each: pooler + urlsplit(self.site.environment[each]).path for each in VARIABLES}
        self.machines[name] = self.site.serve() if name == "serve" else self.site.start("worker", **settings)

    def _home(self, name):
        return self.site.home if name == "serve" else self.site.folder / name

    def start_pooler(self):
        self.pooler.enter_context(pgbouncer(self.postgres.url, self._pooler_port))

    def kill(self, name):
        server = self.machines[name]
        server.stop(signal.SIGKILL)
        wait_for(lambda: not server.processes(), "the killed machine's processes to end")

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

        return wait_for(look, f"the cluster of {name}", pause=0.1)

    @contextmanager
    def crash_at(self, point, calling=None):
        """Arms one of `CRASH_POINTS`. After the block it waits for the crash, `calling` a task that leads there."""
        (armed := self.site.folder / point).touch()
        try:
            yield armed
            self.call_until(calling, lambda: not armed.exists(), f"a crash at {point}")
        finally:
            armed.unlink(missing_ok=True)
        self.await_health()

    def call_until(self, task, condition, what):
        """Queues a periodic task as django-q2's scheduler does, which looks only twice a minute."""
        from django_q.models import OrmQ
        from django_q.tasks import async_task

        from harvestview.cluster import tasks

        def look():
            if not (is_met := condition()) and task and not OrmQ.objects.filter(lock__lte=self.clock.now()).exists():
                async_task(f"harvestview.cluster.tasks.{task}", timeout=tasks.PERIODIC[getattr(tasks, task)].timeout)
            return is_met

        wait_for(lambda: self.read(look), what, seconds=180, pause=0.15)

    # Time

    def step(self, seconds):
        self._latest = self.latest
        self.clock.step(seconds)

    @property
    def latest(self):
        """The furthest that the clock has been."""
        return max(self._latest, self.clock.now())

    def undo_steps_back(self):
        self.step(max(0, (self._latest - self.clock.now()).total_seconds()))

    @staticmethod
    def kept_from(now):
        return now.replace(hour=0, minute=0, second=0, microsecond=0) - _KEPT

    def next_hour(self):
        """Makes every schedule due, after changing what the runs will find."""
        for schedule in self.random.sample(self.steady[:2] + self.meddled, 2):
            self.domains.add_host(self.random.choice(schedule["targets"]))
        # A problem is a state, so one that came and went between two digests is rightly never told.
        for name, steps in self.domains.steps.items():
            if len(self.webhook.steps_told(name)) >= len(steps):
                self.domains.break_or_mend(name)
        if self.random.random() < 0.2:
            self.fail_provider()
        self.step((PERIOD - (self.clock.now() - self.start_at) % PERIOD).total_seconds())

    def fail_provider(self):
        """For more requests than one run makes, so that it takes a follow-up."""
        target = self.random.choice(self.steady[0]["targets"])
        self.site.providers.script("hackertarget", *[Answer(503)] * 3, _SLOW, target=target)

    # Schedules and runs

    def definition(self, name, size=2, resolves=False, **fields):
        targets = [f"t{index}.{name}.example" for index in range(size)]
        return {
            "name": name,
            "targets": targets,
            "run": {"sources": ["crtsh", "hackertarget"], "dns_resolve": resolves},
            "authorization": {"activity": "P1", "targets": targets, "note": "first"} if resolves else None,
            "timing": {"frequency": "hourly", "start_at": self.start_at.isoformat()},
            "alerts": {"channels": ["hook"]},
        } | fields

    def _new_name(self, kind):
        self.names += 1
        return f"{kind}{self.names}"

    def add_schedule(self, kind, **fields):
        return self.site.api("POST", "/schedules", self.definition(self._new_name(kind), **fields))

    @contextmanager
    def side_schedule(self, **fields):
        """One that is due once, now, and is deleted afterwards. Gives its row, its path and its definition."""
        from schedules.models import Schedule

        timing = {"frequency": "once", "start_at": self.clock.now().replace(microsecond=0).isoformat()}
        definition = self.definition(self._new_name("side"), **{"timing": timing} | fields)
        schedule = Schedule.objects.get(id=self.site.api("POST", "/schedules", definition)["schedule_id"])
        try:
            yield schedule, f"/schedules/{schedule.id}", definition
        finally:
            self.site.api("DELETE", f"/schedules/{schedule.id}")

    def probe(self):
        """Queues a run of a new target ahead of the others, and gives a query for it."""
        from runs.models import Run

        body = {"target": f"{self._new_name('probe')}.example", "sources": ["crtsh"], "priority": "high"}
        return Run.objects.filter(id=wait_for(lambda: self.ask("POST", "/runs", body), "a probe", pause=0.1)["run_id"])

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

    # Health

    def await_health(self):
        wait_for(lambda: all((self.ask("GET", "/schedules/health") or {"down": False}).values()), "health", pause=0.1)

    def await_heartbeat(self, name):
        from runs.models import Heartbeat

        def beats():
            holders = [path.stem for path in (self._home(name) / "locks").glob("*.holder")]
            return set(Heartbeat.objects.filter(holder__in=holders).values_list("beat_at"))

        earlier = beats()
        wait_for(lambda: beats() - earlier, f"a heartbeat of {name}", pause=0.1)

    def healthz(self):
        return self.site.session.get(f"{self.site.url}/healthz").status_code

    def await_recovery(self):
        """Until every fault is over and that has been announced. Some end only when their periodic task next works."""
        from schedules.alerts.models import Fault

        self.undo_steps_back()
        for task, names in (
            ("project_again", "aside"),
            ("reconcile", "repairing|stamping"),
            ("prune", "removing|pruning|compacting|sizes"),
        ):
            lasting = Fault.objects.filter(name__regex=names, ended_at=None)
            self.call_until(task, lambda lasting=lasting: not lasting.exists(), f"{task} to end its faults")
        announced = Fault.objects.filter(has_lasted=True)
        wait_for(lambda: not announced.exists() and self.healthz() == 200, "every fault to end", pause=0.2)

    @contextmanager
    def unwell(self, fault, cause):
        """The block runs during `cause`. The fault must then be told and stop the pings, and end with its cause."""

        def is_told():
            return any(each["name"] == fault for each in self.webhook.told("faults")[earlier:])

        self.await_recovery()
        earlier = len(self.webhook.told("faults"))
        with cause:
            yield
            wait_for(is_told, f"an alert of {fault}", pause=0.1)
            assert self.healthz() == 503, f"The health check hides {fault}"
            pings = len(self.monitor.requests)
            time.sleep(1.2)
            assert len(self.monitor.requests) == pings, f"The monitor was pinged during {fault}"
        self.await_recovery()
        wait_for(lambda: len(self.monitor.requests) > pings, "the next ping")


def _copy_databases(site, postgres):
    """Gives the place of each copy."""
    if not postgres:
        return {alias: shutil.copy(site.home / name, site.folder / alias) for alias, name in FILES.items()}
    site.command("migrate").check_returncode()
    with psycopg.connect(postgres.url, autocommit=True) as server:
        for setting in VARIABLES:
            name = urlsplit(site.environment[setting]).path[1:]
            server.execute(f"CREATE DATABASE {name}_older TEMPLATE {name}")
    return {alias: f"{site.environment[setting]}_older" for alias, setting in URL_SETTINGS.items()}


@contextmanager
def busy_world(database, seed):
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if database == "PostgreSQL" else None
        monitor = stack.enter_context(Site(fallback=Reply()))
        site = Installation(
            postgres_url=postgres and postgres.url,
            program=[sys.executable, "-m", "tests.chaos.machine"],
            PYTHONPATH=str(ROOT),
            HARVESTVIEW_SLOTS="3" if postgres else "2",
            HARVESTVIEW_SECRET_KEY="chaos" * 10,
            HARVESTVIEW_ENCRYPTION_KEY="order" * 10,
            HARVESTVIEW_KEEP_DAYS=str(_KEPT.days),
            HARVESTVIEW_DISK_RESERVE_MIB="8",
            HARVESTVIEW_PING_URL=monitor.url(),
            HARVESTVIEW_SOURCE_CERTSPOTTER_RATE=f"{PACED_AN_HOUR}/hour",
        )
        stack.enter_context(site)
        (site.folder / "clock").write_bytes(bytes(8))
        site.environment["CHAOS_FOLDER"] = str(site.folder)
        world = World(site, postgres, seed)
        world.monitor, world.older = monitor, _copy_databases(site, postgres)
        hook = stack.enter_context(Site(fallback=world.webhook))
        site.providers.script("hackertarget", _SLOW)
        stack.enter_context(world.pooler)
        if postgres:
            world.start_pooler()
        for name in ("serve", "first", "second") if postgres else ("serve",):
            world.start(name)

        use_clock(world.clock)
        use_databases_of(site)
        stack.callback(connections.close_all)
        from harvestview.lib.audit import SYSTEM
        from schedules.alerts import channels
        from tests.chaos.history import History

        world.history = History()
        channels.add("hook", "webhook", hook.url(), SYSTEM)
        for target in world.definition("steady3")["targets"]:
            world.domains.put_in_dns(target)
        for fields in ({"size": 3, "overlap_policy": "queue"}, {}, {"resolves": True}):
            world.steady.append(world.add_schedule("steady", **fields))
        world.meddled += [world.add_schedule("meddled", size=3), world.add_schedule("meddled")]
        yield world
