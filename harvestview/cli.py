"""The `harvestview` command, which is also `manage.py`."""

import gc
import io
import os
import re
import sys
from contextlib import suppress
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands, load_command_class
from django.db import Error

from harvestview.lib import audit

_OUR_PACKAGES = ("harvestview", "runs", "schedules")
# In the order in which a new user needs them. The rest follow by name.
_FIRST = ("serve", "harvest", "schedules", "runs", "targets", "sources", "problems", "changes", "assets", "doctor")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "harvestview.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks must not end a command half-way.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(version("harvestview"))
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    try:
        # Left to itself, Django would hide a bad setting behind "Unknown command".
        _set_up()
        if arguments in (["help"], ["-h"], ["--help"]):
            print(_overview())
        else:
            _execute(arguments)
    except ImproperlyConfigured as error:
        sys.exit(f"harvestview: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _execute(arguments: list[str]) -> None:
    """A command that changed something advances the stamps, as a server does while it runs."""
    from harvestview.operating import stamps  # It needs the models.

    performed: list[str] = []
    audit.operation_performed.connect(lambda action, **_: performed.append(action), weak=False)
    try:
        execute_from_command_line(["harvestview", *arguments])
    finally:
        if performed:
            # The command's own work is done, and whatever is wrong here will be met by the next one.
            with suppress(Error, CommandError):
                stamps.advance()


def _set_up() -> None:
    """What is loaded here lives as long as the process, so looking for garbage in it only costs time.

    Not looking takes a command such as `runs list` from 0.9 s of processor time to 0.6 s.
    """
    gc.disable()
    try:
        django.setup()
    finally:
        gc.freeze()
        gc.enable()


def _overview() -> str:
    """Django's own help would bury our commands among some forty of its own and django-q2's."""
    ours = {name: app for name, app in get_commands().items() if app.partition(".")[0] in _OUR_PACKAGES}
    width = max(map(len, ours))
    lines = ["usage: harvestview COMMAND [options]", "", "With no command, it serves.", "", "commands:"]
    for name in sorted(ours, key=lambda name: (_FIRST.index(name) if name in _FIRST else len(_FIRST), name)):
        first_sentence = re.split(r"(?<=\.)\s", load_command_class(ours[name], name).help)[0]
        lines.append(f"  {name:{width}}  {first_sentence}")
    lines += [
        "",
        "`harvestview COMMAND --help` explains one, with an example.",
        "`harvestview help --commands` lists Django's commands too.",
    ]
    return "\n".join(lines)
