from typing import Any

from django.core.management import CommandParser

from harvestview.lib.cli import command
from harvestview.lib.cli.arguments import read_file
from harvestview.lib.decoding import decode
from harvestview.lib.messages import counted
from runs.inventory import reviews
from runs.triage.models import Verdict


class Command(command.Command):
    help = (
        "Marks assets as expected, or as to be investigated.\n\n"
        "`harvestview assets --review unreviewed` lists those that wait."
    )
    example = (
        "harvestview review investigate example.com vpn2.example.com --note 'Ask the network team'\n"
        "harvestview review expected example.com - < names.txt"
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("verdict", choices=Verdict.values)
        parser.add_argument("target", metavar="TARGET")
        parser.add_argument("values", metavar="VALUE", nargs="+", help="- reads one from each line of standard input.")
        parser.add_argument("--type", default="hostname", help="Default: hostname.")
        parser.add_argument("--note", default="")

    def run(self, **options: Any) -> None:
        values = decode(read_file("-", most_mib=8)).splitlines() if options["values"] == ["-"] else options["values"]
        assets = [{"target": options["target"], "type": options["type"], "value": each} for each in values if each]
        count, terms = 0, {"verdict": options["verdict"], "note": options["note"]}
        if assets:
            request = reviews.ReviewRequest.model_validate(terms | {"assets": assets})
            count = reviews.review(request.keys(), request, self.actor)
        self.stdout.write(f"Marked as {Verdict(options['verdict']).label}: {counted(count, 'asset')}.")
