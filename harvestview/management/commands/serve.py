import socket
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

from django.conf import settings

from harvestview.access.setup import first_account_path
from harvestview.cluster import machine, web
from harvestview.lib import locks
from harvestview.lib.cli import command
from harvestview.lib.errors import Conflict


class Command(command.Command):
    help = "Starts everything: brings the databases up to date, then runs the web server, scheduler and worker."
    example = "harvestview serve --port 8080"
    migrates = False  # not before it is known to be the only server

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("-H", "--host", default="127.0.0.1", help="The address to listen on. Default: 127.0.0.1.")
        parser.add_argument("-p", "--port", type=int, default=5000, help="Default: 5000. With 0, any free port.")

    def run(self, **options: Any) -> None:
        with locks.exclusive("web") as acquired:
            if not acquired:
                raise Conflict(
                    f"HarvestView is already running on the data folder {settings.HOME}. "
                    "Stop it first, or set HARVESTVIEW_HOME to another folder."
                )
            with web.listen(options["host"], options["port"]) as listener:
                _adopt_address(listener)
                machine.run(web=web.service(listener), on_ready=self._announce)

    def _announce(self) -> None:
        lines = [f"HarvestView is running at {settings.BASE_URL} (Ctrl-C stops it)", f"Data folder: {settings.HOME}"]
        if path := first_account_path():
            lines.append(f"Make the first account with this one-time link: {settings.BASE_URL}{path}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _adopt_address(listener: socket.socket) -> None:
    """Without a public URL, the address that it listens on decides the allowed hosts and the links."""
    if settings.PUBLIC_URL:
        return
    host, port = listener.getsockname()[:2]
    address = ip_address(host)
    name = socket.gethostname() if address.is_unspecified else f"[{host}]" if address.version == 6 else host
    settings.BASE_URL = f"http://{name}:{port}"
    # Beyond loopback there is no knowing which names lead here.
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, name if address.is_loopback else "*"]
