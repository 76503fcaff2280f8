"""The `harvestview` command, which is also `manage.py`."""

import os
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "harvestview.settings")
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(version("harvestview"))
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    try:
        # Left to itself, Django would hide a bad setting behind "Unknown command".
        django.setup()
        execute_from_command_line(["harvestview", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"harvestview: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
