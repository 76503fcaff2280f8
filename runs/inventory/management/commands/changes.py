from typing import Any

from django.core.management import CommandParser

from harvestview.lib.cli import command
from harvestview.lib.cli.arguments import past_moment, row_count
from runs.inventory.filters import ChangeFilter
from runs.inventory.schemas import ChangeReply


class Command(command.Command):
    help = "Lists what is new, changed, gone or returned, and why. The newest come first."
    example = "harvestview changes --since 7d\nharvestview changes --target example.com --kind gone --json"

    def add_arguments(self, parser: CommandParser) -> None:
        ChangeFilter.add_flags(parser, "target", "kind", "type")
        parser.add_argument("--since", type=past_moment, metavar="AGE", help="Such as 12h, 7d or 4w, or a date.")
        parser.add_argument("--limit", type=row_count, default=500, metavar="N", help="Default 500.")
        self.add_json_argument(parser)

    def run(self, **options: Any) -> None:
        limit = options["limit"]
        changes = list(ChangeFilter.model_validate(options).changes()[: limit + 1])
        if options["json"]:
            self.write_json([ChangeReply.model_validate(change) for change in changes[:limit]])
        else:
            self.write_table(
                ["AT", "KIND", "TARGET", "TYPE", "VALUE", "REASON"],
                [[row.at, row.kind, row.target, row.type, row.value, row.reason] for row in changes[:limit]],
            )
        if len(changes) > limit:
            self.progress(f"These are the newest {limit:,}. For more, raise --limit.")
