"""What every value goes through before it is a finding: normalise, validate, check scope."""

from collections.abc import Mapping

from runs.engine.finding_types import BUILT_IN, FindingType

MAX_VALUE_BYTES = 2048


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
