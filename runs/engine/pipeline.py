"""What every value goes through before it is a finding: normalise, validate, check scope."""

from collections.abc import Mapping
from datetime import UTC, datetime

from runs.engine.finding_types import BUILT_IN, FindingType

MAX_VALUE_BYTES = 2048
_REJECTIONS = {
    "invalid": "malformed",
    "out-of-scope": "outside the target",
    "target-itself": "the target itself",
    "too-long": "too long",
    # Only imports have these.
    "not-a-host": "not the name of a host",
    "unanswered": "without an answer",
}


class Rejected(Exception):
    """Its one argument is the reason: invalid, out-of-scope, target-itself, too-long or unreadable."""


def admit(type: str, value: object, target: str, types: Mapping[str, FindingType] = BUILT_IN) -> str:
    """The value as it is stored. Raises `Rejected`."""
    if not isinstance(value, str):
        raise Rejected("unreadable")
    if not (value := types[type].normalise(value)):
        raise Rejected("invalid")
    if not types[type].in_scope(value, target):
        raise Rejected("target-itself" if value == target else "out-of-scope")
    if len(value.encode()) > MAX_VALUE_BYTES:
        raise Rejected("too-long")
    return value


def rejections_in_words(counts: Mapping[str, int]) -> str:
    """Such as "12 outside the target, 1 malformed"."""
    commonest = sorted(counts.items(), key=lambda item: -item[1])
    return ", ".join(f"{count:,} {_REJECTIONS.get(reason, reason)}" for reason, count in commonest)


def read_date(date: object) -> datetime | None:
    """ISO text, seconds since the epoch or a datetime, in UTC unless it says otherwise."""
    try:
        if isinstance(date, int | float):
            date = datetime.fromtimestamp(date, UTC)
        moment = date if isinstance(date, datetime) else datetime.fromisoformat(str(date))
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        return None
