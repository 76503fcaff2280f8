from typing import Any

from django.core.management import CommandParser

from harvestview.lib.cli import command
from harvestview.lib.cli.arguments import past_moment
from schedules.filters import ReportFilter
from schedules.reports.weekly import MOST_LISTED


class Command(command.Command):
    help = "Sums up a week: its checks, its problems, new live hosts and what awaits review."
    example = "harvestview report --tag shop\nharvestview report --since 2026-09-01 --until 2026-10-01 --json"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--since", type=past_moment, metavar="WHEN", help="A date or an age. Default: 7 days.")
        parser.add_argument("--until", metavar="DATE", help="The period ends before this. Default: the end of today.")
        ReportFilter.add_flags(parser, "tag", "owner")
        self.add_json_argument(parser)

    def run(self, **options: Any) -> None:
        report = ReportFilter.model_validate(options).report()
        if options["json"]:
            self.write_json(report)
        else:
            self.stdout.write("\n".join([report.period(), *report.sentences(command.printable, MOST_LISTED)]))
