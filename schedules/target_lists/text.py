"""Rows from text with any usual separator."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from schedules.target_lists.entries import count_targets, holds_targets
from schedules.target_lists.headers import is_column_name
from schedules.target_lists.report import MAX_ENTRIES, TOO_MANY_ENTRIES, UnreadableList
from schedules.target_lists.rows import Row, clean

_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\s"]|\t)"?[,;\t]*(?=\n|$)', re.IGNORECASE)
_MARKUP = re.compile(r"\s*(?:<\?xml|<!doctype|<html|<table|\{\\rtf|%PDF)", re.IGNORECASE)
# What the bytes of a binary file decode to: replacement characters, and private ones if it starts like UTF-16.
_NOT_TEXT = re.compile("[\ufffd\ue000-\uf8ff]")
_DECORATION = re.compile(r"[-=+|:_ \t,;\[\]]*|```\w*")
# `clean` removes this character, so it splits nothing.
_NO_SEPARATOR = "\x1f"
_SAMPLE_CHARACTERS = 30_000
_MAX_LINES_IN_A_CELL = 200
_MAX_LINES = 2_000_000
_MAX_CELLS = 3_000_000


def read_rows(text: str) -> list[Row]:
    text = clean(text.rstrip("\0\x1a"))
    if _MARKUP.match(text) or len(_NOT_TEXT.findall(text, 0, 4000)) > 8 + len(text[:4000]) / 25:
        raise UnreadableList("This is not a plain list. Save it as text, CSV or xlsx, or paste the targets.")
    if text.count("\n") > _MAX_LINES or max(map(text.count, "\t;,| ")) > _MAX_CELLS:
        raise UnreadableList(f"The list has more than {_MAX_LINES:,} lines or {_MAX_CELLS:,} cells. Split it.")
    if declared := _SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _find_separator(text)
    if separator == _NO_SEPARATOR:
        text, separator = _space_columns(text)
    rows = list(islice(_split(text, separator), MAX_ENTRIES + 1))
    if len(rows) > MAX_ENTRIES:
        raise UnreadableList(TOO_MANY_ENTRIES)
    return rows


def _sample(text: str, separator: str) -> list[Row]:
    start = re.sub(r"(?m)^ *#(?![,;\t|\d]).*\n", "", text).lstrip()[:_SAMPLE_CHARACTERS]
    return [row for row in islice(_split(start, separator), 200) if not row.is_comment]


def _find_separator(text: str) -> str:
    """The separator that sets most targets apart, unless it shows up on only the odd line."""
    scores = {_NO_SEPARATOR: (0, 0)}
    for separator in filter(text.__contains__, "\t;,|"):
        rows = _sample(text, separator)
        split = [row for row in rows if len(row.cells) > 1]
        names = sum(map(is_column_name, split[0].cells)) if split else 0
        targets = sum(holds_targets(cell) and separator not in cell for row in split for cell in row.cells)
        unsplit = sum(len(row.cells) == 1 and holds_targets(row.text) for row in rows)
        if names or (targets and len(split) >= unsplit):
            scores[separator] = (names + targets, len(split))
    return max(scores, key=scores.__getitem__)


def _space_columns(text: str) -> tuple[str, str]:
    """Columns that were lined up with spaces, or that hold targets with a space between, get tabs."""
    lines = [row.text for row in _sample(text, _NO_SEPARATOR)]
    for gap, has_columns in (
        (r"(?<=\S) {2,}(?=[^\s#])", lambda line: re.search(r"\w {2,}\w", line)),
        (r"(?<=\S) +(?=[^\s#])", lambda line: count_targets(line) == len(line.split()) > 1),
    ):
        if sum(bool(has_columns(line)) for line in lines) > max(1, len(lines) / 2):
            return re.sub(gap, "\t", text), "\t"
    return text, _NO_SEPARATOR


def _split(text: str, separator: str) -> Iterator[Row]:
    lines = text.split("\n")
    position = 0
    while position < len(lines):
        line = lines[position]
        cells, length = None, 1
        if '"' in line and not re.match(r"\s*#[^,;\t|\d]", line):
            cells, length = _split_quoted(lines[position : position + _MAX_LINES_IN_A_CELL], separator)
        if not _DECORATION.fullmatch(line):
            cells = [cell.strip() for cell in cells or line.split(separator)]
            if any(cells):
                yield Row(position + 1, cells, "\n".join(lines[position : position + length]).strip())
        position += length


def _split_quoted(lines: list[str], separator: str) -> tuple[list[str] | None, int]:
    """The first row and its length in lines. A quote that is never closed must not swallow the rest."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None, 1
