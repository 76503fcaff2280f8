"""One machine's part in an installation, from joining it to leaving nothing behind."""

from collections.abc import Callable
from contextlib import suppress

from django.core.management import call_command
from django.db import Error
from django.urls import reverse

from harvestview.cluster import joining, sentinel, tasks
from harvestview.cluster.supervisor import Service, supervise
from harvestview.lib import locks
from harvestview.lib.errors import Unavailable
from runs.engine import forkserver, sources


def run(*, web: Service | None, on_ready: Callable[[], None]) -> None:
    with locks.shared("serve") as acquired:
        if not acquired:
            raise Unavailable("Another command needs this data folder to itself. Try again when it has ended.")
        # Started first, so that it loads the engine while the databases are being checked.
        with forkserver.running():
            call_command("migrate", if_needed=True, verbosity=0, skip_checks=True)
            joining.join(may_change_key=web is not None)
            # Loads every view and source once, for all the forks to share. Alerts need the views for links.
            reverse("overview")
            sources.registry()
            supervise([sentinel.SERVICE, web] if web else [sentinel.SERVICE], on_ready)
        # So that other machines need not wait for leases to expire. If it fails, the next start does it.
        with suppress(Error):
            tasks.release_dead_holders()
