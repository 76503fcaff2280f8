from typing import Any

from django.core.management import CommandParser

from harvestview.lib.cli import command
from schedules.api.schemas import UnansweredReply
from schedules.filters import UnansweredFilter


class Command(command.Command):
    help = "Lists the targets without a good answer. Those that have gone without for longest come first."
    example = "harvestview unanswered --tag shops"

    def add_arguments(self, parser: CommandParser) -> None:
        UnansweredFilter.add_flags(parser, "q", "tag", "owner")
        self.add_json_argument(parser)

    def run(self, **options: Any) -> None:
        rows = UnansweredFilter.model_validate(options).rows()
        if options["json"]:
            self.write_json([UnansweredReply.from_row(row) for row in rows])
        else:
            cells = ([row.target, row.answered_at, row.schedule, row.checked_at] for row in rows)
            self.write_table(["TARGET", "LAST GOOD ANSWER", "SCHEDULE", "LATEST CHECK"], cells)
