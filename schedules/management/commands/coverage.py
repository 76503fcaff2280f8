from typing import Any

from django.core.management import CommandParser

from harvestview.lib.cli import command
from harvestview.lib.cli.arguments import past_moment, write_file
from schedules.api.schemas import CoverageReply
from schedules.filters import CoverageFilter
from schedules.management.naming import find_schedule


class Command(command.Command):
    help = "Says for each target how many checks were planned in a period, and what came of them."
    example = (
        "harvestview coverage --gaps\nharvestview coverage --since 2026-09-01 --until 2026-10-01 --csv > september.csv"
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--since", type=past_moment, metavar="WHEN", help="A date or an age. Default: 30 days.")
        parser.add_argument("--until", metavar="DATE", help="The period ends before this. Default: the end of today.")
        parser.add_argument("--schedule", help="Its name, or the start of its ID.")
        CoverageFilter.add_flags(parser, "q", "tag", "owner")
        parser.add_argument("--gaps", action="store_true", help=CoverageFilter.model_fields["gaps"].description)
        formats = parser.add_mutually_exclusive_group()
        self.add_json_argument(formats)  # type: ignore[arg-type]
        formats.add_argument("--csv", action="store_true", help="Print CSV, with a column for each day.")
        parser.add_argument("--weekly", action="store_true", help="In CSV, a column for each week instead.")

    def run(self, **options: Any) -> None:
        schedule_id = find_schedule(options["schedule"]).id if options["schedule"] else None
        wanted = CoverageFilter.model_validate(options | {"schedule_id": schedule_id})
        coverage = wanted.coverage()
        targets = wanted.targets_of(coverage)
        if options["csv"]:
            write_file(None, map(str.encode, CoverageReply.as_csv(coverage, targets, weekly=options["weekly"])))
        elif options["json"]:
            self.write_json([CoverageReply.of(row) for row in coverage.rows(targets)])
        else:
            headings = [name.replace("_", " ").upper() for name in CoverageReply.model_fields]
            rows = (list(CoverageReply.of(row).model_dump().values()) for row in coverage.rows(targets))
            self.write_table(headings, rows)
        if coverage.pruned_before:
            before = command.printable(coverage.pruned_before)
            self.progress(f"Pruning has removed checks from before {before}. They are not counted.")
