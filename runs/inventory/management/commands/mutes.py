from typing import Any

from harvestview.lib.cli import command
from harvestview.lib.cli.arguments import row_count
from harvestview.lib.messages import counted
from runs.inventory.models import Change
from runs.inventory.schemas import MuteReply
from runs.triage import mutes
from runs.triage.filters import MuteFilter
from runs.triage.models import Mute


class Command(command.CommandGroup):
    help = "Manages the patterns whose changes nobody wants to hear of."
    example = "harvestview mutes add 'pr-*.preview.example.com' --note 'Previews'\nharvestview mutes list"

    def add_subcommands(self) -> None:
        listing = self.subcommand("list", self.list_mutes, "harvestview mutes list --target example.com")
        MuteFilter.add_flags(listing, "target", "q")
        adding = self.subcommand("add", self.add, "harvestview mutes add '*.preview.example.com' --until 2030-01-31")
        adding.add_argument("pattern", metavar="PATTERN", help="* stands for any text, and ? for one character.")
        adding.add_argument("--target", help="Default: every target.")
        adding.add_argument("--note", default="")
        adding.add_argument("--until", metavar="TIME", help="When it ends, such as 2030-01-31. UTC by default.")
        for parser in (listing, adding):
            self.add_json_argument(parser)
        removing = self.subcommand("remove", self.remove, "harvestview mutes remove 3")
        removing.add_argument("mute_id", metavar="ID", type=row_count)

    def list_mutes(self, *, json: bool, **options: Any) -> None:
        """Lists the mutes, the newest first."""
        replies = [MuteReply.of(row) for row in MuteFilter.model_validate(options).filter(Mute.objects.order_by("-id"))]
        if json:
            self.write_json(replies)
        else:
            rows = ([row.mute_id, row.pattern, row.target, row.until, row.created_by, row.note] for row in replies)
            self.write_table(["ID", "PATTERN", "TARGET", "UNTIL", "BY", "NOTE"], rows)

    def add(self, *, json: bool, **options: Any) -> None:
        """Mutes the changes whose value matches a pattern. Problems still alert."""
        request = mutes.MuteRequest.model_validate({name: options[name] for name in mutes.MuteRequest.model_fields})
        mute = mutes.add(request, self.actor)
        if json:
            self.write_json(MuteReply.of(mute))
        else:
            matches = counted(Change.objects.filter(mutes.covered_by([mute])).count(), "change")
            self.stdout.write(command.printable(f"Mute {mute.id} is {mute}. It matches {matches} so far."))

    def remove(self, *, mute_id: int, **_: Any) -> None:
        """Removes a mute. Its changes are listed again."""
        self.stdout.write(command.printable(f"No longer muted: {mutes.remove(mute_id, self.actor)}."))
