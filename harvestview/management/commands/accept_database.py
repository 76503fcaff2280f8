from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.db import connections

from harvestview.databases import name_of
from harvestview.lib import audit
from harvestview.lib.cli import command
from harvestview.lib.errors import Invalid
from harvestview.operating import stamps


class Command(command.Command):
    help = (
        "Goes on without a database that is lost, or with one that is foreign or behind the others.\n\n"
        "A missing one is made anew, and is empty. Look for the file or a backup first."
    )
    example = "harvestview accept_database runs"
    migrates = False  # that would refuse

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("databases", nargs="+", choices=list(connections), help="Which to take as they are.")

    def run(self, **options: Any) -> None:
        aliases = options["databases"]
        found = stamps.check(accepting=aliases)
        reasons = {alias: found.refusals.get(alias) or found.warning(alias) for alias in aliases}
        for alias, reason in reasons.items():
            if not reason:
                raise Invalid(f"{name_of(alias)} is in order, so there is nothing to accept.")
        call_command("migrate", if_needed=True, verbosity=0, skip_checks=True, ignore_stamps=True)
        stamps.accept(found, aliases)
        for alias, reason in reasons.items():
            audit.report(self.actor, "accepted", kind="database", identifier=alias, name=alias, detail=reason)
            self.stdout.write(f"{name_of(alias)} is accepted as it is. Check the {stamps.HOLDS[alias]}.")
