from typing import Any

from django.core.management import CommandParser

from harvestview.lib.cli import command
from runs import operations
from runs.management import arguments, terminal
from runs.request import RunRequest


class Command(command.Command):
    help = (
        "Runs sources on one target, waits, and prints the findings.\n\n"
        "It is an ordinary run, stored like any other. With no server running, this command executes it.\n"
        "Ctrl-C cancels it and keeps what was found."
    )
    example = (
        "harvestview harvest example.com -s crtsh,certspotter\n"
        "harvestview harvest example.com -s subdomains --dns-resolve --authorize P1 --json"
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("target", metavar="TARGET", help="A domain or an IP address.")
        self.add_json_argument(parser)
        arguments.add_run_arguments(parser)
        arguments.add_authorization_arguments(parser)

    def run(self, **options: Any) -> None:
        fields = arguments.run_options(options) | {"target": options["target"]}
        if terms := arguments.authorization_terms(options):
            fields["authorization"] = terms | {"targets": [options["target"]]}
        run = operations.submit_run(RunRequest.model_validate(fields), self.actor, needs_worker=False)
        terminal.follow(self, run, as_json=options["json"])
