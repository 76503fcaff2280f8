from typing import Any

from django.core.management import CommandParser
from django.db import OperationalError, connections
from django.db.models.functions import Now

from harvestview.lib import disk_space, reserve
from harvestview.lib.cli import command
from harvestview.lib.cli.arguments import past_moment
from harvestview.lib.errors import Conflict, Invalid
from harvestview.lib.messages import counted
from runs import compaction
from runs.models import Run
from runs.models.run import EXECUTING
from schedules import retention


class Command(command.Command):
    help = "Removes old runs, occurrences and delivered alerts. Assets and changes stay."
    example = "harvestview prune --older-than 90d --dry-run"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--older-than",
            type=past_moment,
            metavar="AGE",
            help="Such as 90d, 12h or 4w, or a date. A bare number is days.",
        )
        parser.add_argument(
            "--compact", action="store_true", help="Compact the finished runs, and return free space to the disk."
        )
        parser.add_argument("--dry-run", action="store_true", help="Count what would go, and remove nothing.")

    def make_room(self) -> None:
        reserve.borrow(as_last_resort=True)

    def run(self, **options: Any) -> None:
        before = options["older_than"]
        if not (before or options["compact"]):
            raise Invalid("Give --older-than, --compact or both.")
        if options["dry_run"]:
            if before:
                self.stdout.write(f"Would remove {retention.preview(before)}.")
            if options["compact"]:
                self.stdout.write(f"Would compact {counted(compaction.waiting_runs().count(), 'run')}.")
            return
        if before:
            self.stdout.write(f"Removed {retention.prune(before, self.actor)}.")
        if options["compact"]:
            self.stdout.write(f"Compacted {counted(compaction.compact(), 'run')}.")
            for alias in connections:
                self._shrink(alias)

    def _shrink(self, alias: str) -> None:
        # It could not renew its lease meanwhile, and would fail.
        if Run.objects.filter(status__in=EXECUTING, lease_expires_at__gt=Now()).exists():
            raise Conflict(
                f"A run is executing, so the {alias} database was not rewritten. "
                "Try again when it has ended, or stop HarvestView first."
            )
        before = disk_space.size(alias).total
        try:
            disk_space.shrink(alias)
        except OperationalError as error:
            raise Conflict(f"The {alias} database could not be rewritten, and nothing is lost: {error}.") from None
        then, now = map(disk_space.in_words, (before, disk_space.size(alias).total))
        self.stdout.write(f"The {alias} database took {then}, and now takes {now}.")
