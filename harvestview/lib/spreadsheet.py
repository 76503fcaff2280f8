"""CSV that is safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from types import SimpleNamespace

# Without it Excel reads the file in the system's code page.
_BYTE_ORDER_MARK = "\ufeff"
# Spreadsheets look past white space for a formula, and some take the full-width signs for one too.
_SIGNS = "=+\\-@\uff1d\uff0b\uff0d\uff20"
_FORMULA = re.compile(rf"[\t\r\n]|[\s\x00-\x1f\ufeff]*[{_SIGNS}]")
# Where the list separator is a semicolon, Excel splits lines there and pays no heed to our quotes.
_FORMULA_AFTER_SPLIT = re.compile(rf'(?<=[;\t\r\n])(?=[ "]*[{_SIGNS}])')


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """The file, a row at a time. Encode it as UTF-8. None is an empty cell, and times are in UTC."""
    writer = csv.writer(SimpleNamespace(write=str))  # so that `writerow` gives the line back
    yield _BYTE_ORDER_MARK + writer.writerow(map(_cell, header))
    for row in rows:
        yield writer.writerow(map(_cell, row))


def unguarded(cell: str) -> str:
    """A cell's text without the apostrophes that `csv_lines` puts before what could pass for a formula."""
    return re.sub(rf"""(?:^|(?<=[;\t\r\n]))'(?=[ "]*[{_SIGNS}])""", "", cell)


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
    text = _FORMULA_AFTER_SPLIT.sub("'", str(value))
    return f"'{text}" if _FORMULA.match(text) else text
