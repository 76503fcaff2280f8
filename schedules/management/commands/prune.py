from datetime import datetime
from typing import Any

from django.core.management import CommandParser

from runs import audit
from runs.doors import commands
from runs.doors.arguments import past_moment
from runs.inventory.retention import old_runs, prune_runs
from runs.wording import counted
from schedules.retention import old_deliveries, old_occurrences, prune_deliveries, prune_occurrences


class Command(commands.Command):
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
        before: datetime = options["older_than"]
        if options["dry_run"]:
            alerts, occurrences, runs = (old(before).count() for old in (old_deliveries, old_occurrences, old_runs))
        else:
            alerts, occurrences, runs = (
                sum(prune(before)) for prune in (prune_deliveries, prune_occurrences, prune_runs)
            )
        what = (
            f"{counted(runs, 'run')}, {counted(occurrences, 'occurrence')} and {counted(alerts, 'delivered alert')} "
            f"from before {commands.printable(before)}"
        )
        if not options["dry_run"]:
            audit.report(self.actor, "pruned", kind="history", identifier="", name=what)
        self.stdout.write(f"{'Would remove' if options['dry_run'] else 'Removed'} {what}.")
