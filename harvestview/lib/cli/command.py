"""What the management commands share: databases that are ready, one-line errors, and tables that are safe to print."""

import getpass
import inspect
import json
import os
import re
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.management.base import DjangoHelpFormatter
from django.db import OperationalError
from pydantic import BaseModel, ValidationError

from harvestview.lib import reserve
from harvestview.lib.audit import Actor
from harvestview.lib.errors import Refused, summarise

# Control characters would let collected text drive the terminal, and direction marks would reorder it.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], str(value))


def explain(error: ValidationError) -> str:
    """A validator's exception may have a `command_hint`, which says how to mend it on the command line."""
    cause = error.errors()[0].get("ctx", {}).get("error") if error.error_count() == 1 else None
    return f"{summarise(error).rstrip('.')}. {getattr(cause, 'command_hint', '')}".rstrip()


def terminal_actor() -> Actor:
    try:
        return Actor(getpass.getuser(), "command")
    except (KeyError, OSError):  # a container's user may have no name
        return Actor(f"uid {os.getuid()}", "command")


def prepare_databases() -> None:
    call_command("migrate", if_needed=True, verbosity=0, skip_checks=True)


class _Help(DjangoHelpFormatter, RawDescriptionHelpFormatter):
    pass


class Command(BaseCommand):
    """Write `run`, and give `example`. Results go to `self.stdout`, and progress to `self.progress`."""

    example = ""
    # Off for a command that reads no database, or that must see them as they are.
    migrates = True
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def make_room(self) -> None:
        """On a disk that is quite full, SQLite cannot even read."""
        reserve.borrow()

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, **self.help_with(self.example) | kwargs)

    @staticmethod
    def help_with(example: str) -> dict[str, Any]:
        """Arguments for a parser, or a subcommand's, that end its help with `example`."""
        lines = "".join(f"\n  {line}" for line in example.splitlines())
        return {"epilog": f"example:{lines}" if lines else None, "formatter_class": _Help}

    @staticmethod
    def add_json_argument(parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="Print JSON instead of a table.")

    @property
    def actor(self) -> Actor:
        return terminal_actor()

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.make_room()
            if self.migrates:
                prepare_databases()
            self.run(**options)
        except Refused as error:
            raise CommandError(printable(error)) from None
        except ValidationError as error:
            raise CommandError(printable(explain(error))) from None
        except OperationalError as error:
            remedy = f". {reserve.REMEDY}" if reserve.is_full_disk(error) else ""
            raise CommandError(
                f"A database is busy or cannot be used: {' '.join(str(error).split())}{remedy}"
            ) from None
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise CommandError(printable(f"{place}{error.strerror or error}.")) from None

    def progress(self, text: str) -> None:
        self.stderr.write(printable(text), style_func=str)

    def write_json(self, data: object) -> None:
        self.stdout.write(json.dumps(data, indent=2, default=_jsonable))

    def write_table(self, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        lines = [list(headings), *([printable(cell) for cell in row] for row in rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        for line in lines:
            self.stdout.write("  ".join(map(str.ljust, line, widths)).rstrip())

    def write_fields(self, fields: Mapping[str, object]) -> None:
        """One thing's facts, a line each. Those that are empty are left out."""
        width = max(map(len, fields))
        for name, value in fields.items():
            if text := printable(value):
                self.stdout.write(f"{name:{width}}  {text}")


class CommandGroup(Command):
    """A command made of subcommands. Write `add_subcommands`, and a method for each, whose docstring is its help."""

    def add_subcommands(self) -> None:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        self._subparsers = parser.add_subparsers(required=True, metavar="SUBCOMMAND")
        self.add_subcommands()

    def subcommand(self, name: str, method: Callable[..., None], example: str) -> ArgumentParser:
        about = inspect.getdoc(method) or ""
        parser = self._subparsers.add_parser(
            name, help=about.partition("\n")[0], description=about, **self.help_with(example)
        )
        parser.set_defaults(method=method)
        return parser

    def run(self, **options: Any) -> None:
        options.pop("method")(**options)


def _jsonable(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    return value.astimezone(UTC).isoformat() if isinstance(value, datetime) else str(value)
