"""PostgreSQL for installations: three fresh databases on a server, and a throwaway server on loopback."""

import glob
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg
import pytest

VARIABLES = ("HARVESTVIEW_DATABASE_URL", "HARVESTVIEW_SCHEDULES_DATABASE_URL", "HARVESTVIEW_RUNS_DATABASE_URL")


@contextmanager
def fresh_databases(server_url):
    """Gives the settings of three new, empty databases, and drops them afterwards."""
    names = {variable: f"harvestview_{uuid.uuid4().hex[:12]}" for variable in VARIABLES}
    _execute(server_url, [f"CREATE DATABASE {name}" for name in names.values()])
    try:
        yield {variable: urlsplit(server_url)._replace(path=f"/{name}").geturl() for variable, name in names.items()}
    finally:
        _execute(server_url, [f"DROP DATABASE {name} WITH (FORCE)" for name in names.values()])


def _execute(url, statements):
    with psycopg.connect(url, autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


def programs():
    """The folder of the server's programs, or None if it is not installed."""
    initdb = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=None)  # noqa: PTH207
    return initdb and Path(initdb).parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    """A server of the caller's own, with the default durability, which may be stopped and started."""

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="harvestview-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        self._port = free_port()
        self.url = f"postgresql://harvestview@127.0.0.1:{self._port}/postgres"
        self._call("initdb", "-U", "harvestview", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-c listen_addresses=127.0.0.1 -c port={self._port} -c unix_socket_directories=''"
        self._call("pg_ctl", "start", "--wait", "-l", self._folder / "log", "-o", f"{options} -c max_connections=200")
        self._postmaster = psutil.Process(int((self._folder / "postmaster.pid").read_text().split()[0]))

    def stop(self):
        """Without a checkpoint, as in a crash."""
        processes = self.processes()
        for postmaster in processes[:1]:
            postmaster.send_signal(signal.SIGQUIT)
        while any(process.is_running() for process in processes):
            time.sleep(0.02)

    def processes(self):
        try:
            return [self._postmaster, *self._postmaster.children()]
        except psutil.NoSuchProcess:
            return []

    def _call(self, program, *arguments):
        command = [programs() / program, "-D", self._folder, *arguments]
        subprocess.run(command, check=True, cwd="/", user=self._user, stdout=subprocess.DEVNULL)


@contextmanager
def pgbouncer(server_url, port=None):
    """Gives the URL of a PgBouncer in transaction mode before that server."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip("There is no pgbouncer.")
    server, port = urlsplit(server_url), port or free_port()
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="harvestview-pgbouncer-") as folder:
        if user:
            shutil.chown(folder, user)
        password = f" password={server.password}" if server.password else ""
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port or 5432} user={server.username}{password}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 4\nmax_client_conn = 200\nserver_login_retry = 1\n"
            # So that a client hardly ever gets the same connection twice in a row.
            "server_round_robin = 1\n"
        )
        process = subprocess.Popen([program, "--quiet", "pgbouncer.ini"], cwd=folder, user=user)
        try:
            while not _listens(port):
                assert process.poll() is None, "PgBouncer did not start."
                time.sleep(0.02)
            yield f"postgresql://{server.username}@127.0.0.1:{port}"
        finally:
            process.kill()
            process.wait()


def _listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
