from argparse import ArgumentParser
from typing import Any

from harvestview.lib import audit, encryption
from harvestview.lib.cli import command
from harvestview.lib.errors import Invalid
from harvestview.lib.messages import counted


class Command(command.Command):
    help = (
        "Removes the stored secrets that the encryption key does not read, for when the right key is gone for good.\n\n"
        "Enter provider keys, channel URLs, signing secrets and recipe headers again. Everything else stays."
    )
    example = "harvestview forget_secrets --yes"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("-y", "--yes", action="store_true", help="Needed, since this cannot be undone.")

    def run(self, **options: Any) -> None:
        if not options["yes"]:
            raise Invalid("This cannot be undone. Make a backup, look for the key once more, and then add --yes.")
        if not (rows := encryption.forget_unreadable()):
            self.stdout.write("Every stored secret can be read, so none was removed.")
            return
        what = ", ".join(counted(count, name) for name, count in rows.items())
        audit.report(self.actor, "removed", kind="secrets", identifier="", name=what)
        self.stdout.write(f"Removed the secrets of {what}. Enter them again in the pages.")
