"""Goes through a file line by line, because people join the outputs of several tools into one."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, repeat
from typing import TextIO

from harvestview.lib.bounded_json import parse_json
from harvestview.lib.errors import BadFile
from harvestview.lib.text import without_colour
from runs.exchange import jsonl
from runs.exchange.evidence import LONGEST_JSON
from runs.exchange.tools import formats
from runs.exchange.tools.formats import Report

# A cell of httpx's can hold a whole page.
csv.field_size_limit(LONGEST_JSON)

_OPENS_JSON = re.compile(r'\{\s*(?:"|$)|\[\s*(?:[{"]|$)')
# No line of text that a tool writes is longer.
_LONGEST_TEXT = 100_000


class Reader:
    def __init__(self, text: TextIO) -> None:
        self._source = jsonl.Lines(text)
        self._lines = (without_colour(line).lstrip("\ufeff") for line in self._source)
        self._headings: list[str] = []
        self._delimiter = ","
        self.unread_lines = 0
        self.first_unread_line: int | None = None

    def __iter__(self) -> Iterator[Report]:
        for line in self._lines:
            if not (line := line.strip().strip("\x1a\x00\u200b")) or line.startswith("#"):
                continue
            number = self._source.number
            for reports in self._json(line) if _OPENS_JSON.match(line) else [self._text(line)]:
                if reports is None:
                    self.unread_lines += 1
                    self.first_unread_line = self.first_unread_line or number
                yield from reports or ()

    def _json(self, line: str) -> Iterator[list[Report] | None]:
        if line.endswith(("{", "[", ",")):
            line = self._whole_document(line)
        try:
            data = parse_json(line)
        except ValueError as error:
            if "\n" in line:
                raise BadFile(f"The JSON that ends on line {self._source.number} cannot be read: {error}.") from None
            data = None
        yield from map(formats.read_object, data if isinstance(data, list) else [data])

    def _whole_document(self, first: str) -> str:
        """JSON that was spread over lines ends where its brackets balance."""
        lines, depth, size = [], 0, 0
        for line in chain([first], self._lines):
            lines.append(line.strip())
            bare = re.sub(r'"(?:[^"\\]++|\\.)*+"?', "", line)
            depth += sum(map(bare.count, "{[")) - sum(map(bare.count, "}]"))
            if (size := size + len(line)) > LONGEST_JSON:
                raise BadFile(f"JSON that is spread over lines may have {LONGEST_JSON >> 20} MiB. Write one a line.")
            if depth <= 0:
                break
        return "\n".join(lines).rstrip().rstrip(",")

    def _text(self, line: str) -> list[Report] | None:
        if re.search(r"status.?code|event.?type", line[:_LONGEST_TEXT], re.IGNORECASE):
            delimiter = max(",;\t", key=line.count)
            headings = [re.sub("[ -]", "_", cell.strip(' "').lower()) for cell in line.split(delimiter)]
            if formats.is_header(headings):
                self._headings, self._delimiter = headings, delimiter
                return []
        if not line.strip(",;\t"):
            return []
        # A row may lack its last, empty cells, or go on in the next line.
        if self._headings and (line.count(self._delimiter) > len(self._headings) // 2 or f'{self._delimiter}"' in line):
            return formats.read_row(dict(zip(self._headings, chain(self._cells(line), repeat("")), strict=False)))
        return formats.read_text(line) if len(line) <= _LONGEST_TEXT else None

    def _cells(self, line: str) -> list[str]:
        number = self._source.number
        try:
            cells = next(csv.reader(chain([line], self._lines), delimiter=self._delimiter, strict=True))
        except csv.Error as error:
            raise BadFile(f"Line {number}: the row is not valid CSV: {error}.") from None
        return [cell.strip() for cell in cells]
