from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

from harvestview.lib import reserve
from harvestview.lib.cli import command
from harvestview.operating import backups


class Command(command.Command):
    help = "Writes a SQLite installation, which may be running, to one file. It holds the keys: keep it private."
    example = "harvestview backup /var/backups/harvestview"
    migrates = False  # a backup made before an upgrade must be of the old release

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, default=Path(), help="A new file, or a folder. Default: here."
        )

    def make_room(self) -> None:
        reserve.borrow(as_last_resort=True)

    def run(self, **options: Any) -> None:
        destination = Path(options["file"]).absolute()
        if destination.is_dir():
            destination /= f"harvestview-{timezone.now():%Y%m%dT%H%M%SZ}.zip"
        backups.back_up(destination)
        if warning := backups.key_warning():
            self.progress(f"The backup lacks the key to its secrets. {warning}")
        elif settings.ENCRYPTION_KEY:
            self.progress("HARVESTVIEW_ENCRYPTION_KEY is not in the backup. Keep it, for a restore needs it.")
        self.stdout.write(str(destination))
