from argparse import BooleanOptionalAction
from typing import Any

from harvestview.lib.cli import command
from harvestview.lib.cli.arguments import read_file, write_file
from harvestview.lib.messages import counted
from runs.exchange.zones.importing import LIMIT_MIB, replace_zone
from runs.triage import profiles
from runs.triage.profiles import ProfileRequest
from schedules.estate import operations
from schedules.estate.listing import Estate, TargetFilter
from schedules.management.arguments import add_column_argument, whole_list


class Command(command.CommandGroup):
    help = "Looks after targets: their owners, tags, notes and zones."
    example = "harvestview estate import domains.xlsx\nharvestview estate list --tag shop --sort=-open_problems"

    def add_subcommands(self) -> None:
        listing = self.subcommand("list", self.list_targets, "harvestview estate list --sort=-open_problems")
        showing = self.subcommand("show", self.show, "harvestview estate show example.com")
        showing.add_argument("target", metavar="TARGET")
        setting = self.subcommand("set", self.describe, "harvestview estate set example.com --owner Ada --tags shop,eu")
        setting.add_argument("targets", metavar="TARGET", nargs="+")
        setting.add_argument("--owner", help="'' removes it.")
        setting.add_argument("--tags", help="With commas between them. They replace the tags that it has.")
        setting.add_argument("--note")
        setting.add_argument("--archived", action=BooleanOptionalAction, help="No schedule may list an archived one.")
        importing = self.subcommand("import", self.import_list, "harvestview estate import domains.xlsx")
        importing.add_argument("file", metavar="FILE", help="Text, CSV, TSV or xlsx. - is standard input.")
        add_column_argument(importing)
        exporting = self.subcommand("export", self.export, "harvestview estate export > targets.csv")
        for each in (listing, exporting):
            TargetFilter.add_flags(each, "q", "tag", "owner", "scheduled", "sort")
            each.add_argument(
                "--archived", action="store_true", help="The archived ones, which are otherwise left out."
            )
        for each in (listing, showing, setting, importing):
            self.add_json_argument(each)
        parser = self.subcommand("zone", self.zone, "harvestview estate zone example.com example.com.zone")
        parser.add_argument("target", metavar="TARGET")
        parser.add_argument("file", metavar="FILE", help="A master file, or a provider's JSON. - is standard input.")
        self.add_json_argument(parser)

    def list_targets(self, *, json: bool, **options: Any) -> None:
        """Lists every target that a schedule lists, a run has checked or someone has described."""
        estate = Estate()
        self._write(estate, TargetFilter.model_validate(options).names(estate), json)

    def _write(self, estate: Estate, names: list[str], json: bool) -> None:
        if json:
            self.write_json(list(estate.rows(names)))
            return
        self.write_table(
            ["TARGET", "OWNER", "TAGS", "LIVE", "OPEN PROBLEMS", "UNREVIEWED", "LAST COMPLETE"],
            (
                [
                    row.target,
                    row.owner,
                    ", ".join(row.tags),
                    row.live,
                    row.open_problems,
                    row.unreviewed,
                    row.last_complete_at,
                ]
                for row in estate.rows(names)
            ),
        )

    def show(self, *, target: str, json: bool, **_: Any) -> None:
        """Shows one target."""
        row = Estate().row(target)
        if json:
            self.write_json(row)
        else:
            self.write_fields(row.flat())

    def describe(self, *, targets: list[str], json: bool, **options: Any) -> None:
        """Sets the owner, tags or note of targets, or archives them. What is not given stays as it is."""
        given = {name: options[name] for name in ProfileRequest.model_fields if options[name] is not None}
        self._write(Estate(), operations.describe(targets, ProfileRequest.model_validate(given), self.actor), json)

    def import_list(self, *, file: str, column: str | None, json: bool, **_: Any) -> None:
        """Takes targets from a file, with its columns Owner, Tags and Note. If a line is rejected, nothing is taken."""
        found = whole_list(file, column)
        changed = profiles.describe(dict.fromkeys(found.targets, ProfileRequest()) | found.profiles, self.actor)
        for note in found.notes:
            self.progress(note)
        if json:
            self._write(Estate(), found.targets, json)
        else:
            self.stdout.write(f"Read {counted(len(found.targets), 'target')}. Added or changed: {len(changed):,}.")

    def export(self, **options: Any) -> None:
        """Prints the targets as CSV, which `estate import` reads back."""
        estate = Estate()
        write_file(None, map(str.encode, estate.file(TargetFilter.model_validate(options).names(estate), "csv")))

    def zone(self, *, target: str, file: str, json: bool, **_: Any) -> None:
        """Makes a file the target's zone. Its names join the inventory, and runs with dns_resolve check them."""
        result = replace_zone(target, read_file(file, most_mib=LIMIT_MIB), "" if file == "-" else file, self.actor)
        if json:
            self.write_json(result)
            return
        self.stdout.write(result.in_words())
        for skipped in result.skipped:
            self.stdout.write(command.printable(f"Skipped {skipped.place}: {skipped.reason}."))
