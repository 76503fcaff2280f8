"""What a kind of alert declares."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from pydantic import BaseModel

# Makes collected or typed text safe for one format. All such text goes through it.
Quote = Callable[[str], str]


class Line(NamedTuple):
    text: str
    # How many of the alert's items it tells.
    items: int = 1
    # What those are, in an alert that has several sorts.
    noun: str = ""
    # Those whose owners it is to name.
    targets: tuple[str, ...] = ()


class AlertKind(BaseModel):
    """A subclass lists its names in `type`. Its other fields are its payload, which a webhook receives.

    Stored alerts are read through it, so a field that is added needs a default.
    """

    type: str

    def title(self, quote: Quote) -> str:
        raise NotImplementedError

    def lines(self, quote: Quote) -> list[Line]:
        """Its text, with what matters most first, since a message may have room for only some."""
        raise NotImplementedError

    def notes(self) -> list[str]:
        """What stands above its lines, where there is room."""
        return []

    def links(self) -> list[str]:
        """Any that stand before the alert's own `url`."""
        return []

    def left_out(self, shown: list[Line]) -> str:
        """The sentence that ends a message which has only these of its lines."""
        rest = sum(line.items for line in self.lines(str)) - sum(line.items for line in shown)
        return f"And {rest:,} more." if rest else ""


def in_words(moment: str) -> str:
    return f"{datetime.fromisoformat(moment):%Y-%m-%d %H:%M} UTC"
