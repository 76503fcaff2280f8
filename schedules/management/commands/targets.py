from typing import Any

from django.core.management import CommandError, CommandParser

from harvestview.lib.cli import command
from schedules.management.arguments import add_column_argument, read_target_file


class Command(command.Command):
    help = (
        "Prints the targets in a text, CSV, TSV or xlsx file, one a line.\n\n"
        "Rejected lines go to standard error, and make the exit status 1."
    )
    example = "harvestview targets domains.xlsx --column Website"
    migrates = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard input.")
        add_column_argument(parser)
        parser.add_argument("--explain", action="store_true", help="Also say which lines were changed or left out.")
        parser.add_argument("--json", action="store_true", help="Print the targets and each line's outcome as JSON.")

    def run(self, **options: Any) -> None:
        found = read_target_file(options["file"], options["column"])
        if options["json"]:
            lines = [line._asdict() for line in found.lines]
            self.write_json({"targets": found.targets, "lines": lines, "notes": found.notes})
        elif found.targets:
            self.stdout.write("\n".join(found.targets))
        for note in found.notes:
            self.progress(note)
        for line in found.lines:
            if line.outcome == "rejected" or (options["explain"] and line.outcome != "taken"):
                self.progress(f"Line {line.number} {line.outcome}: {line.text}: {line.reason}")
        if found.rejected:
            raise CommandError(f"Taken: {len(found.targets):,}. Rejected: {len(found.rejected):,}.")
        if not found.targets:
            raise CommandError("The list holds no targets.")
