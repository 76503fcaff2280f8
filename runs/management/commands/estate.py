from typing import Any

from harvestview.lib.cli import command
from harvestview.lib.cli.arguments import read_file
from runs.exchange.zones.importing import LIMIT_MIB, replace_zone


class Command(command.CommandGroup):
    help = "Looks after targets: uploads a target's zone."
    example = "harvestview estate zone example.com example.com.zone"

    def add_subcommands(self) -> None:
        parser = self.subcommand("zone", self.zone, "harvestview estate zone example.com example.com.zone")
        parser.add_argument("target", metavar="TARGET")
        parser.add_argument("file", metavar="FILE", help="A master file, or a provider's JSON. - is standard input.")
        self.add_json_argument(parser)

    def zone(self, *, target: str, file: str, json: bool, **_: Any) -> None:
        """Makes a file the target's zone. Its names join the inventory, and runs with dns_resolve check them."""
        result = replace_zone(target, read_file(file, most_mib=LIMIT_MIB), "" if file == "-" else file, self.actor)
        if json:
            self.write_json(result)
            return
        self.stdout.write(result.in_words())
        for skipped in result.skipped:
            self.stdout.write(command.printable(f"Skipped {skipped.place}: {skipped.reason}."))
