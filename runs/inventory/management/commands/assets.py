from typing import Any

from django.core.management import CommandParser

from harvestview.lib.cli import command
from runs.inventory import export
from runs.inventory.filters import AssetFilter


class Command(command.Command):
    help = "Lists the assets that runs have found."
    example = "harvestview assets --target example.com --state present\nharvestview assets -q vpn --csv > assets.csv"

    def add_arguments(self, parser: CommandParser) -> None:
        AssetFilter.add_flags(parser, "target", "type", "state")
        parser.add_argument("-q", "--search", dest="q", default="", metavar="TEXT", help="Any part of a value.")
        formats = parser.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="Print JSON instead of a table.")
        formats.add_argument("--csv", action="store_true", help="Print CSV, with a column for each field of a record.")

    def run(self, **options: Any) -> None:
        assets = AssetFilter.model_validate(options).assets()
        if options["json"] or options["csv"]:
            for piece in export.as_json(assets) if options["json"] else export.as_csv(assets):
                self.stdout.write(piece, ending="")
            return
        rows = assets.values_list("target", "type", "value", "state", "last_seen", "sightings").iterator()
        self.write_table(
            ["TARGET", "TYPE", "VALUE", "STATE", "LAST SEEN", "SOURCES"],
            ([*row, ",".join(sorted(sightings))] for *row, sightings in rows),
        )
