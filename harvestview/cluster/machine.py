"""One machine's part in an installation, from joining it to leaving nothing behind."""

from collections.abc import Callable
from contextlib import ExitStack, suppress

from django.core.management import CommandError, call_command
from django.db import Error
from django.urls import reverse

from harvestview.cluster import joining, sentinel, tasks
from harvestview.cluster.supervisor import Service, supervise
from harvestview.lib import locks
from harvestview.lib.errors import Unavailable
from harvestview.operating import stamps, upgrading
from runs.engine import forkserver, sources


def run(*, web: Service | None, on_ready: Callable[[], None]) -> None:
    with ExitStack() as stack:
        # Started first, so that it loads the engine while the databases are being checked.
        with forkserver.running():
            # Before the lock is taken, since migrating needs the folder to itself.
            call_command("migrate", if_needed=True, verbosity=0, skip_checks=True)
            if not stack.enter_context(locks.shared("serve")):
                raise Unavailable("Another command needs this data folder to itself. Try again when it has ended.")
            joining.join(may_change_key=web is not None)
            # Loads every view and source once, for all the forks to share. Alerts need the views for links.
            reverse("overview")
            sources.registry()
            supervise([sentinel.SERVICE, web] if web else [sentinel.SERVICE], on_ready)
        if reason := upgrading.reason_to_stop():
            raise CommandError(f"HarvestView has stopped. {reason}")
        # So that other machines need not wait for leases to expire. If it fails, the next start does it.
        with suppress(Error, CommandError):
            tasks.release_dead_holders()
            stamps.advance()
