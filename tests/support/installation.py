"""The real product in processes of its own, with its own data folder, and stand-ins for all that it would contact.

with Installation(HARVESTVIEW_SLOTS="2") as site:       # the fixture `installation` gives one
    site.providers.hosts("crtsh", "example.com", ["www.example.com"])
    site.command("schedules", "list").stdout
    server = site.serve()                               # site.url and server.first_account_url are now set
    run = site.api("POST", "/runs", {"target": "example.com", "sources": ["crtsh"]})
    site.finished(run["run_id"])
"""

import functools
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
import requests

from tests.support import postgres
from tests.support.dns import DnsServer
from tests.support.providers import StandIn

API_KEY = "installation-key-0123456789"
ROOT = Path(__file__).parents[2]


def wait_for(condition, what="", seconds=60, pause=0.02):
    """Gives the condition's first true value. The limit only ends a test that would otherwise hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what or condition}"
        time.sleep(pause)
    return value


@functools.cache
def _migrated_folder():
    """Copying three migrated files saves each installation some seconds."""
    folder = tempfile.TemporaryDirectory(prefix="harvestview-template-")
    environment = _inherited() | {"HARVESTVIEW_HOME": folder.name}
    subprocess.run([sys.executable, "-m", "harvestview", "migrate", "-v0"], env=environment, cwd=ROOT, check=True)
    return folder


def _inherited():
    ours = ("HARVESTVIEW_", "THEHARVESTER_", "DJANGO_")
    return {name: value for name, value in os.environ.items() if not (name.startswith(ours) or "PROXY" in name.upper())}


class Server:
    """`harvestview serve` or `harvestview worker`."""

    def __init__(self, command, environment, log, cwd):
        self._log = log
        # Every process that it starts inherits this, however far it is from its parent.
        self._mark = uuid.uuid4().hex
        with log.open("w") as output:
            self.process = subprocess.Popen(
                command,
                env=environment | {"HARVESTVIEW_TEST_MARK": self._mark},
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    @property
    def output(self):
        return self._log.read_text()

    def wait_until_ready(self):
        wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, "the server to start")
        assert self.process.poll() is None, self.output
        self.url, self.first_account_url, *_ = [*re.findall(r"https?://\S+", self.output), None, None]

    def processes(self):
        """All that it started and that still lives, orphans included."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get("HARVESTVIEW_TEST_MARK") == self._mark:
                    found.append(process)
        return found

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(60)

    def kill_all(self):
        while processes := self.processes():
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()


class Installation:
    def __init__(self, *, postgres_url=None, migrated=True, program=None, **settings):
        """With `postgres_url`, it gets three new databases on that server. `program` replaces `harvestview`."""
        self._postgres_url, self._migrated, self._settings = postgres_url, migrated, settings
        self._program = program or [sys.executable, "-m", "harvestview"]
        self.servers = []

    def __enter__(self):
        with ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="harvestview-")))
            self.home = self.folder / "home"
            self.providers, self.dns = stack.enter_context(StandIn()), stack.enter_context(DnsServer())
            self.environment = _inherited() | self.providers.environment()
            self.environment |= {
                "HARVESTVIEW_HOME": str(self.home),
                "HARVESTVIEW_API_KEY": API_KEY,
                "HARVESTVIEW_DNS_RESOLVERS": self.dns.address,
                "HARVESTVIEW_DISK_RESERVE_MIB": "16",  # so that each server writes only a small spare file
            }
            if self._postgres_url:
                self.environment |= stack.enter_context(postgres.fresh_databases(self._postgres_url))
            elif self._migrated:
                shutil.copytree(_migrated_folder().name, self.home)
            self.environment |= self._settings
            self.session = stack.enter_context(requests.Session())
            self.session.trust_env = False
            self.session.headers["X-API-Key"] = API_KEY
            stack.callback(lambda: [server.kill_all() for server in self.servers])
            self._stack = stack.pop_all()
        return self

    def __exit__(self, kind, *exception):
        if kind:
            print(self.output, file=sys.stderr)
        self._stack.close()

    @property
    def output(self):
        return "\n".join(server.output for server in self.servers)

    def command(self, *arguments, input=None, **settings):
        """Runs a command to its end, and gives the `CompletedProcess`."""
        command, environment = [*self._program, *map(str, arguments)], self.environment | settings
        return subprocess.run(command, env=environment, cwd=self.folder, input=input, capture_output=True, text=True)

    def launch(self, *arguments, **settings):
        log = self.folder / f"server-{len(self.servers)}.log"
        self.servers.append(Server([*self._program, *arguments], self.environment | settings, log, self.folder))
        return self.servers[-1]

    def start(self, *arguments, **settings):
        (server := self.launch(*arguments, **settings)).wait_until_ready()
        return server

    def serve(self, **settings):
        server = self.start("serve", "--port", "0", **settings)
        self.url = server.url
        return server

    def request(self, method, path, body=None, **options):
        return self.session.request(method, f"{self.url}/api/v1{path}", json=body, timeout=120, **options)

    def api(self, method, path, body=None, **options):
        """The JSON of a reply that must be a success."""
        reply = self.request(method, path, body, **options)
        assert reply.ok, (reply.status_code, reply.text[:2000])
        return reply.json() if reply.content else None

    def finished(self, run_id):
        def ended():
            run = self.api("GET", f"/runs/{run_id}")
            return run["status"] in ("completed", "failed", "cancelled") and run

        return wait_for(ended, f"run {run_id} to end")


@pytest.fixture
def postgres_url():
    return os.environ.get("HARVESTVIEW_TEST_POSTGRES_URL") or pytest.skip("HARVESTVIEW_TEST_POSTGRES_URL is not set.")


@pytest.fixture
def installation():
    with Installation() as site:
        yield site
        print(site.output)
