import re
from collections.abc import Iterator, Sequence

from harvestview.lib.decoding import decode
from schedules.target_lists.columns import Table
from schedules.target_lists.entries import Entry, count_targets, holds_targets, read_cell
from schedules.target_lists.headers import find_heading, name_rank
from schedules.target_lists.report import MAX_ENTRIES, TOO_MANY_ENTRIES, Line, TargetList, UnreadableList
from schedules.target_lists.rows import Row, clean
from schedules.target_lists.text import read_rows

MAX_BYTES = 8 * 2**20

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SHOWN_CHARACTERS = 300


def read_targets(data: bytes | str, filename: str = "", column: str | None = None) -> TargetList:
    """Read a list by its content; `filename` only names it in errors.

    `column` is a header, a number or a letter. In a workbook it may also be `Sheet` or `Sheet!column`.
    """
    notes: list[str] = []
    try:
        if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_BYTES:
            raise UnreadableList("The list is larger than 8 MiB. Keep only the column of targets.")
        if isinstance(data, str):
            lines = _read_table(read_rows(data), column, notes)
        elif data.startswith(_ZIP):
            lines = _read_workbook(data, column, notes)
        elif data.startswith(_OLD_OFFICE):
            raise UnreadableList(
                "This is an old .xls workbook, or one with a password. Save it as xlsx or CSV, without one."
            )
        else:
            if (text := decode(data)) != decode(data, "replace"):
                notes.append("The file is not UTF-8, so it was read as Windows-1252.")
            lines = _read_table(read_rows(text), column, notes)
    except UnreadableList as error:
        if filename:
            raise UnreadableList(f"{_shown(clean(filename))}: {error}", error.choices) from error
        raise
    return _merge_duplicates(lines, notes)


def _read_workbook(data: bytes, column: str | None, notes: list[str]) -> list[Line]:
    # openpyxl takes longer to import than most lists take to read.
    from schedules.target_lists.workbook import read_sheets

    sheets = read_sheets(data)
    wanted, _, rest = (column or "").partition("!")
    if chosen := [sheet for sheet in sheets if sheet.name.lower() == wanted.lower()]:
        column = rest
    else:
        visible = [sheet for sheet in sheets if sheet.rows and not sheet.is_hidden]
        chosen = [sheet for sheet in visible if _has_targets(sheet.rows)] or visible[:1] or sheets[:1]
        if len(named := [sheet for sheet in chosen if name_rank(sheet.name) == 0]) == 1:
            chosen = named
    if len(chosen) > 1:
        names = [sheet.name for sheet in chosen]
        raise UnreadableList(
            f"Several sheets hold domains: {', '.join(names)}. Choose one, or name it 'Domains'.", names
        )
    if not chosen:
        return []
    sheet = chosen[0]
    others = [other.name for other in sheets if other is not sheet and other.rows]
    if not others:
        return _read_table(sheet.rows, column, notes)
    notes.append(f"Only the sheet {sheet.name!r} was read, not {', '.join(map(repr, others))}.")
    try:
        return _read_table(sheet.rows, column, notes)
    except UnreadableList as error:
        raise UnreadableList(str(error), [f"{sheet.name}!{choice}" for choice in error.choices]) from error


def _has_targets(rows: Sequence[Row]) -> bool:
    return any(holds_targets(cell) for row in rows[:500] for cell in row.filled)


def _read_table(rows: Sequence[Row], column: str | None, notes: list[str]) -> list[Line]:
    lines, content = [], []
    for row in rows:
        if row.is_comment:
            lines.append(Line(row.number, row.text, "ignored", reason="a comment"))
        else:
            content.append(row)
    heading, header = find_heading(content)
    table = Table(header, content[len(heading) :])
    if column:
        chosen: int | None = table.find(column)
    else:
        chosen = None if table.is_run_on_list() else table.choose()
    if chosen is None:
        notes.append("Lines hold several targets, and all of them were read.")
    elif any(len(row.filled) > 1 for row in table.body):
        notes.append(f"Only column {table.name(chosen)!r} was read.")
    for row in heading:
        lines.append(_heading_line(row, header, chosen))
        if lines[-1].outcome == "ignored":
            notes.append(f"Line {row.number} was left out as {lines[-1].reason}.")
    for row in table.body:
        lines.extend(_read_row(row, table, chosen))
        if len(lines) > MAX_ENTRIES:
            raise UnreadableList(TOO_MANY_ENTRIES)
    if chosen is not None and (joined := [row for row in table.body if _swallows_a_row(row, chosen)]):
        notes.append(
            f"A quoted cell on line {joined[0].number} runs over lines that start with a target, and those "
            "were not read. If they should be, remove the stray quotation mark."
        )
    return sorted(lines, key=lambda line: line.number)


def _heading_line(row: Row, header: Row | None, column: int | None) -> Line:
    if holds_targets(row.cell(column or 0)):
        return Line(row.number, row.text, "rejected", reason="it is above the header row")
    return Line(row.number, row.text, "ignored", reason="the header" if row is header else "a title")


def _read_row(row: Row, table: Table, column: int | None) -> Iterator[Line]:
    if table.header and row.filled == table.header.filled:
        yield Line(row.number, row.text, "ignored", reason="the header again")
    elif column is None:
        yield from (_line(row, entry) for cell in row.filled for entry in read_cell(cell))
    elif row.cell(column):
        yield from (_line(row, entry) for entry in read_cell(row.cell(column)))
    else:
        reason = f"column {table.name(column)!r} is empty"
        yield Line(row.number, row.text, "rejected" if count_targets(row.text) else "ignored", reason=reason)


def _swallows_a_row(row: Row, column: int) -> bool:
    """Whether a row runs on over a line that starts with a target which was not read."""
    starts = (re.split(r'[,;\t|"]', line)[0].strip() for line in row.text.split("\n")[1:])
    return any(holds_targets(start) and start not in row.cell(column) for start in starts)


def _line(row: Row, entry: Entry) -> Line:
    if entry.target is None:
        return Line(row.number, entry.text, "rejected", reason=entry.reason)
    return Line(row.number, entry.text, "changed" if entry.reason else "taken", entry.target, entry.reason)


def _merge_duplicates(lines: list[Line], notes: list[str]) -> TargetList:
    first_seen: dict[str, int] = {}
    merged = []
    for line in lines:
        if line.target in first_seen:
            line = line._replace(outcome="duplicate", reason=f"already on line {first_seen[line.target]}")
        elif line.target:
            first_seen[line.target] = line.number
        merged.append(line if line.text == line.target else line._replace(text=_shown(line.text)))
    if not first_seen:
        notes.append("The list holds no targets.")
    return TargetList(list(first_seen), merged, notes)


def _shown(text: str) -> str:
    text = text.replace("\n", " ").replace("\t", " ")
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…"
