from typing import Any

from django.core.management import CommandError, CommandParser

from harvestview.lib.cli import command
from harvestview.operating.doctor import check_everything


class Command(command.Command):
    help = (
        "Checks the installation, and says how to mend what is wrong.\n\n"
        "It looks at files, databases, migrations, heartbeats and provider keys. It migrates nothing and contacts\n"
        "no provider. A problem makes the exit status 1, and a warning does not."
    )
    example = "harvestview doctor --json"
    migrates = False

    def add_arguments(self, parser: CommandParser) -> None:
        self.add_json_argument(parser)

    def run(self, **options: Any) -> None:
        checks = check_everything()
        if options["json"]:
            self.write_json([check._asdict() for check in checks])
        else:
            rows: list[tuple[str, ...]] = []
            for check in checks:
                rows.append((check.status, check.subject, check.detail))
                rows += [("", "", check.remedy)] if check.remedy else []
            self.write_table(["STATUS", "CHECK", "DETAIL"], rows)
        if problems := sum(check.status == "problem" for check in checks):
            raise CommandError(f"Problems found: {problems}.")
