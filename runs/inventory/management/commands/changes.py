from typing import Any

from django.core.management import CommandParser

from harvestview.lib.cli import command
from harvestview.lib.cli.arguments import past_moment, row_count, write_file
from runs.inventory import export
from runs.inventory.filters import ChangeFilter
from runs.inventory.schemas import ChangeReply


class Command(command.Command):
    help = "Lists what is new, changed, gone or returned, and why. The newest come first."
    example = "harvestview changes --since 7d\nharvestview changes --target example.com --kind gone --json"

    def add_arguments(self, parser: CommandParser) -> None:
        ChangeFilter.add_flags(parser, "target", "kind", "type", "tag", "owner")
        parser.add_argument("--muted", action="store_true", help="The muted ones, which are otherwise left out.")
        parser.add_argument("--since", type=past_moment, metavar="AGE", help="Such as 12h, 7d or 4w, or a date.")
        parser.add_argument("--limit", type=row_count, metavar="N", help="Default 500, and none for CSV.")
        formats = parser.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="Print JSON instead of a table.")
        formats.add_argument("--csv", action="store_true", help="Print CSV.")

    def run(self, **options: Any) -> None:
        wanted = ChangeFilter.model_validate(options).changes()
        if options["csv"]:
            write_file(None, map(str.encode, export.of_changes(wanted[: options["limit"]], "csv")))
            return
        limit = 500 if options["limit"] is None else options["limit"]
        changes = list(wanted[: limit + 1])
        if options["json"]:
            self.write_json([ChangeReply.model_validate(change) for change in changes[:limit]])
        else:
            self.write_table(
                ["AT", "KIND", "TARGET", "TYPE", "VALUE", "REASON"],
                [[row.at, row.kind, row.target, row.type, row.value, row.reason] for row in changes[:limit]],
            )
        if len(changes) > limit:
            self.progress(f"These are the newest {limit:,}. For more, raise --limit.")
