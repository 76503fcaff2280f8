"""What the readers of zones give."""

from typing import NamedTuple

MOST_RECORDS = 250_000


class Record(NamedTuple):
    """Its data is not kept: behind a proxy it is a hidden origin, and DNS is asked what the name answers."""

    # Such as "line 12".
    place: str
    # In lower case, whole, and without the final dot.
    owner: str
    type: str


class Skipped(NamedTuple):
    place: str
    reason: str
