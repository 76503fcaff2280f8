from typing import Any

from django.core.management import CommandParser

from harvestview.lib.cli import command
from runs.inventory import export
from runs.inventory.filters import AssetFilter
from runs.inventory.state import State


class Command(command.Command):
    help = "Lists the assets that runs have found."
    example = "harvestview assets --target example.com --state present\nharvestview assets -q vpn --csv > assets.csv"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--target", default="")
        parser.add_argument("--type", default="", help="Such as hostname, ip, email or record.")
        parser.add_argument("--state", choices=[state.value for state in State])
        parser.add_argument("-q", "--search", dest="q", default="", metavar="TEXT", help="Any part of a value.")
        formats = parser.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="Print JSON instead of a table.")
        formats.add_argument("--csv", action="store_true", help="Print CSV, with a column for each field of a record.")

    def run(self, **options: Any) -> None:
        assets = AssetFilter(**{name: options[name] for name in AssetFilter.model_fields}).assets()
        if options["json"] or options["csv"]:
            for piece in export.as_json(assets) if options["json"] else export.as_csv(assets):
                self.stdout.write(piece, ending="")
            return
        rows = assets.values_list("target", "type", "value", "state", "last_seen", "sightings").iterator()
        self.write_table(
            ["TARGET", "TYPE", "VALUE", "STATE", "LAST SEEN", "SOURCES"],
            ([*row, ",".join(sorted(sightings))] for *row, sightings in rows),
        )
