from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connections

from harvestview import environment
from harvestview.lib import encryption
from harvestview.lib.cli import command
from harvestview.lib.errors import Invalid
from harvestview.operating import moving


class Command(command.Command):
    help = "Copies the data folder's SQLite databases into the empty PostgreSQL ones that the settings name."
    example = (
        "export HARVESTVIEW_DATABASE_URL=postgresql://harvestview@db.example.com/harvestview\n"
        "export HARVESTVIEW_SCHEDULES_DATABASE_URL=postgresql://harvestview@db.example.com/schedules\n"
        "export HARVESTVIEW_RUNS_DATABASE_URL=postgresql://harvestview@db.example.com/runs\n"
        "harvestview move_to_postgresql"
    )
    migrates = False  # not before the databases are known to be empty

    def add_arguments(self, parser: ArgumentParser) -> None:
        for alias in connections:
            parser.add_argument(
                f"--{alias}",
                type=Path,
                metavar="FILE",
                default=environment.sqlite_path(alias, settings.HOME),
                help=f"The SQLite file of the {alias} database, if it is not in the data folder.",
            )

    def run(self, **options: Any) -> None:
        files = {alias: Path(options[alias]) for alias in connections if connections[alias].vendor == "postgresql"}
        if not files:
            raise Invalid("No database is set to PostgreSQL. Set their URLs first, as --help shows.")
        rows = moving.move(files, self.progress)
        self.stdout.write(f"Moved {rows:,} rows ({', '.join(files)}). The SQLite files are as they were.")
        if not settings.ENCRYPTION_KEY and encryption.current_key():
            self.progress(f"The encryption key stays in {encryption.key_file()}. Every machine and backup needs it.")
