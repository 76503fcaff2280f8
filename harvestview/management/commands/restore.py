from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from harvestview.lib.cli import command
from harvestview.operating import backups


class Command(command.Command):
    help = "Puts a backup in the data folder. HarvestView must not be running on it."
    example = "harvestview restore harvestview-20270101T030000Z.zip"
    migrates = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="What `harvestview backup` wrote.")
        parser.add_argument(
            "--replace", "--force", action="store_true", help="Set aside the installation that is there, if any."
        )

    def run(self, **options: Any) -> None:
        restored = backups.restore(Path(options["file"]), replace=options["replace"])
        for path in restored.set_aside:
            self.progress(f"Set aside: {path}")
        if restored.key_is_overridden:
            self.progress(
                "HARVESTVIEW_SECRET_KEY is not the backup's key. Unless you unset it, everyone signs in anew."
            )
        if warning := backups.key_warning():
            self.progress(warning)
        self.stdout.write(f"Restored the backup of {command.printable(restored.manifest.made_at)} to {settings.HOME}.")
