from datetime import datetime
from typing import Any

from django.core.management import CommandParser
from django.template.defaultfilters import pluralize

from runs import audit
from runs.doors import commands
from runs.doors.arguments import past_moment
from runs.inventory.retention import old_runs, prune_runs
from schedules.retention import old_occurrences, prune_occurrences


class Command(commands.Command):
    help = "Removes old runs, occurrences and dispatches. Assets and changes stay."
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
        before: datetime = options["older_than"]
        if options["dry_run"]:
            occurrences, runs = old_occurrences(before).count(), old_runs(before).count()
        else:
            occurrences, runs = sum(prune_occurrences(before)), sum(prune_runs(before))
        what = (
            f"{runs:,} run{pluralize(runs)} and {occurrences:,} occurrence{pluralize(occurrences)} "
            f"from before {commands.printable(before)}"
        )
        if not options["dry_run"]:
            audit.report(self.actor, "pruned", kind="history", identifier="", name=what)
        self.stdout.write(f"{'Would remove' if options['dry_run'] else 'Removed'} {what}.")
