from typing import Any

from django.core.management import CommandParser

from harvestview.lib.cli import command
from runs.inventory import export
from runs.inventory.filters import AssetFilter


class Command(command.Command):
    help = "Lists the assets that runs have found."
    example = (
        "harvestview assets --target example.com --state present\n"
        "harvestview assets --live --names > hosts.txt\n"
        "harvestview assets -q vpn --csv > assets.csv"
    )

    def add_arguments(self, parser: CommandParser) -> None:
        AssetFilter.add_flags(parser, "target", "type", "state", "liveness", "in_zone", "review", "tag", "owner")
        parser.add_argument(
            "--live", dest="liveness", action="store_const", const="live", help="Short for --liveness live."
        )
        about = AssetFilter.model_fields["q"].description
        parser.add_argument("-q", "--search", dest="q", default="", metavar="TEXT", help=about)
        formats = parser.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="Print JSON instead of a table.")
        formats.add_argument("--csv", action="store_true", help="Print CSV, with a column for each field of a record.")
        formats.add_argument(
            "--names", action="store_true", help="Print bare values, each once. Without --type, only hostnames."
        )

    def run(self, **options: Any) -> None:
        assets = AssetFilter.model_validate(options).assets()
        if options["names"]:
            values = assets.filter(type=options["type"] or "hostname").values_list("value", flat=True)
            for value in values.order_by("value").distinct().iterator():
                self.stdout.write(command.printable(value))
        elif options["json"] or options["csv"]:
            for piece in export.of_assets(assets, "json" if options["json"] else "csv"):
                self.stdout.write(piece, ending="")
        else:
            self.write_table(
                ["TARGET", "TYPE", "VALUE", "STATE", "LAST SEEN", "SOURCES", "LIVENESS"],
                (
                    [it.target, it.type, it.value, it.state, it.last_seen, ",".join(it.sources), it.current_liveness]
                    for it in assets.iterator()
                ),
            )
