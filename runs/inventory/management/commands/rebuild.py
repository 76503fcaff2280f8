from typing import Any

from django.core.management import CommandError, CommandParser

from harvestview.lib import audit
from harvestview.lib.cli import command
from harvestview.lib.errors import Conflict, NotFound
from harvestview.lib.messages import counted
from harvestview.lib.search import stored_spelling
from runs.inventory import replay

_PROGRESS_EVERY = 500


class Command(command.Command):
    help = "Works out assets and changes again from the stored runs. It sends no alert, and is safe while runs go on."
    example = "harvestview rebuild\nharvestview rebuild --target example.com"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--target", type=stored_spelling, help="Only this one.")

    def run(self, **options: Any) -> None:
        targets = replay.known_targets()
        if only := options["target"]:
            if only not in targets:
                raise NotFound(f"No run of {only} has left evidence.")
            targets = [only]
        refused = 0
        for done, target in enumerate(targets, 1):
            try:
                replay.rebuild(target)
            except Conflict as refusal:
                self.progress(str(refusal))
                refused += 1
            if done % _PROGRESS_EVERY == 0:
                self.progress(f"{done:,} of {len(targets):,} targets")
        what = counted(len(targets) - refused, "target")
        audit.report(self.actor, "rebuilt", kind="inventory", identifier="", name=only or what)
        self.stdout.write(f"Rebuilt the inventory of {what}.")
        if refused:
            raise CommandError(f"{counted(refused, 'target')} could not be rebuilt.")
