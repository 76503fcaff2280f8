"""Reading the arguments and files that several commands take."""

import re
import sys
from argparse import ArgumentTypeError
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.db import connections
from django.utils import timezone

from harvestview.lib.errors import Invalid, TooLarge

_SECONDS_IN = {"s": 1, "h": 3600, "d": 86400, "w": 7 * 86400, "y": 365 * 86400}


def comma_separated(text: str) -> list[str]:
    return text.replace(",", " ").split()


def row_count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise ArgumentTypeError(f"{text!r} is not a number of rows")
    return int(text)


def read_file(name: str, *, most_mib: int) -> bytes:
    """`-` is standard input. Nothing past the limit is read."""
    limit = most_mib * 2**20
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise TooLarge(f"{name} is larger than the limit of {most_mib} MiB.")
    return data


def write_file(path: Path | None, pieces: Iterable[bytes]) -> None:
    """Without a path, to standard output, whatever its encoding."""
    if path is None:
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.buffer.flush()
        return
    if path.resolve() in (Path(database.settings_dict["NAME"]).resolve() for database in connections.all()):
        raise Invalid(f"{path} is one of this installation's own databases. Choose another name.")
    with path.open("wb") as file:
        file.writelines(pieces)


def past_moment(text: str) -> datetime:
    """An age, which is in days if it has no unit, or a date or time, which is in UTC if it has no offset."""
    now = timezone.now()
    try:
        if age := re.fullmatch(r"([0-9]{1,6}) ?(|s|h|hours?|d|days?|w|weeks?|y|years?)", text.strip().lower()):
            return now - timedelta(seconds=int(age[1]) * _SECONDS_IN[age[2][:1] or "d"])
        moment = datetime.fromisoformat(text)
        moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise ArgumentTypeError(
            f"{text!r} is not an age such as 90d, 12h or 4w, or a date such as 2026-01-31"
        ) from None
    if moment > now:
        raise ArgumentTypeError(f"{text} is in the future")
    return moment
