import sys
from argparse import BooleanOptionalAction
from typing import Any

from django.core.management import CommandError

from harvestview.lib.cli import command
from harvestview.lib.errors import NotFound
from harvestview.lib.text import storable
from schedules.alerts import channels
from schedules.alerts.models import Channel
from schedules.alerts.schemas import (
    ChannelFilter,
    ChannelReply,
    ChannelRequest,
    ChannelTestReply,
    NewChannelReply,
    Subscription,
)


class Command(command.CommandGroup):
    help = "Manages the channels to which alerts go.\n\nA channel's URL and signing secret are never shown again."
    example = "harvestview channels add team slack://TokenA/TokenB/TokenC\nharvestview channels test team"

    def add_subcommands(self) -> None:
        listing = self.subcommand("list", self.list_channels, "harvestview channels list --json")
        ChannelFilter.add_flags(listing, "kind")
        adding = self.subcommand("add", self.add, "harvestview channels add hook - --kind webhook < url.txt")
        testing = self.subcommand("test", self.test, "harvestview channels test team")
        removing = self.subcommand("remove", self.remove, "harvestview channels remove team")
        setting = self.subcommand(
            "set", self.subscribe, "harvestview channels set team --tags shop,web --weekly-report"
        )
        for parser in (adding, setting):
            parser.add_argument("--tags", help="It hears only of targets with one of these. '' lifts the limit.")
            parser.add_argument("--weekly-report", action=BooleanOptionalAction, help="Send it the weekly report.")
        for parser in (adding, setting, testing, removing):
            parser.add_argument("name", metavar="NAME")
        for parser in (listing, adding, setting, testing):
            self.add_json_argument(parser)
        unseen = "- reads a line of standard input, which other users of the machine cannot see."
        adding.add_argument("url", metavar="URL", help=unseen)
        adding.add_argument("--kind", choices=Channel.Kind.values, default="apprise", help="Default: apprise.")
        adding.add_argument("--signing-secret", metavar="SECRET", help=f"For a webhook. Default: a new one. {unseen}")

    def list_channels(self, *, json: bool, **options: Any) -> None:
        """Lists the channels, and how many alerts are waiting for each."""
        rows = ChannelFilter.model_validate(options).filter(ChannelReply.rows())
        replies = [ChannelReply.model_validate(row) for row in rows]
        if json:
            self.write_json(replies)
        else:
            table = (
                [
                    each.name,
                    each.kind,
                    each.destination,
                    each.waiting,
                    ", ".join(each.tags),
                    "weekly" * each.weekly_report,
                ]
                for each in replies
            )
            self.write_table(["NAME", "KIND", "DESTINATION", "WAITING", "TAGS", "REPORT"], table)

    def add(self, *, name: str, kind: str, json: bool, **options: Any) -> None:
        """Adds a channel. A signing secret that is made for it is printed this once."""
        given = {
            key: sys.stdin.readline() if options[key] == "-" else options[key] for key in ("url", "signing_secret")
        }
        request = ChannelRequest.model_validate({"name": name, "kind": kind, **given, **_subscription(options)})
        reply = NewChannelReply.of(channels.add(**request.model_dump(exclude_none=True), actor=self.actor), request)
        if json:
            self.write_json(reply)
        else:
            self.write_fields(
                {"Added": reply.name, "Goes to": reply.destination, "Signing secret": reply.signing_secret}
            )

    def subscribe(self, *, name: str, json: bool, **options: Any) -> None:
        """Limits a channel to tags, and turns its weekly report on or off."""
        channels.subscribe(channel := _named(name), Subscription.model_validate(_subscription(options)), self.actor)
        if json:
            self.write_json(ChannelReply.model_validate(ChannelReply.rows().get(id=channel.id)))
        else:
            report = "yes" if channel.weekly_report else "no"
            self.write_fields({"Channel": channel, "Tags": ", ".join(channel.tags) or "any", "Weekly report": report})

    def test(self, *, name: str, json: bool, **_: Any) -> None:
        """Sends a test alert, and exits with 1 unless every recipient was reached."""
        test = channels.send_test(_named(name), self.actor)
        if json:
            self.write_json(ChannelTestReply.of(test))
        if test.last_error:
            raise CommandError(command.printable(channels.how_it_went(test)))
        if not json:
            self.stdout.write(command.printable(channels.how_it_went(test)))

    def remove(self, *, name: str, **_: Any) -> None:
        """Removes a channel that no schedule names, with its delivery log and its waiting alerts."""
        channel = _named(name)
        channels.remove(channel, self.actor)
        self.stdout.write(command.printable(f"Removed {channel}."))


def _subscription(options: dict[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in Subscription.model_fields if options[name] is not None}


def _named(name: str) -> Channel:
    if channel := Channel.objects.filter(name=storable(name)).first():
        return channel
    raise NotFound(f"There is no channel named {name}.")
