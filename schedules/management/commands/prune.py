from typing import Any

from django.core.management import CommandParser

from harvestview.lib.cli import command
from harvestview.lib.cli.arguments import past_moment
from schedules import retention


class Command(command.Command):
    help = "Removes old runs, occurrences and delivered alerts. Assets and changes stay."
    example = "harvestview prune --older-than 90d --dry-run"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--older-than",
            type=past_moment,
            required=True,
            metavar="AGE",
            help="Such as 90d, 12h or 4w, or a date. A bare number is days.",
        )
        parser.add_argument("--dry-run", action="store_true", help="Count what would go, and remove nothing.")

    def run(self, **options: Any) -> None:
        if options["dry_run"]:
            self.stdout.write(f"Would remove {retention.preview(options['older_than'])}.")
        else:
            self.stdout.write(f"Removed {retention.prune(options['older_than'], self.actor)}.")
