"""A row, as both text and workbooks are turned into."""

import re
from typing import NamedTuple

from harvestview.lib.text import without_colour

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# Joiners belong in some Persian and Indic names, but never beside ASCII.
_STRAY_JOINER = re.compile("(?<![^\0-\x7f])[\u200c\u200d]+|[\u200c\u200d](?![^\0-\x7f])")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_LINE_END = re.compile("\r\r\n|\r\n|[\r\v\f\x85\u2028\u2029]")
_UNSAFE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def is_spreadsheet_error(cell: str) -> bool:
    return re.fullmatch(r"#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!|SPILL!)", cell) is not None


class Row(NamedTuple):
    number: int
    cells: list[str]
    text: str

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_comment(self) -> bool:
        first = next(filter(None, self.cells), "")
        # A cell that is only "#" heads a column of row numbers, and "#7" is one of them.
        is_numbering = len(self.filled) > 1 and re.fullmatch(r"#\d*", first)
        return first.startswith("#") and not (is_numbering or is_spreadsheet_error(first))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def clean(text: str) -> str:
    """Text as it looks on screen, with one kind of line end and nothing that harms a terminal or database."""
    if not text.isascii():
        text = _ODD_SPACE.sub(" ", _STRAY_JOINER.sub("", _INVISIBLE.sub("", text)))
    return _UNSAFE.sub("\ufffd", _LINE_END.sub("\n", without_colour(text)))
