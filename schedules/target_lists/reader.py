import re
from collections.abc import Iterator, Sequence

from harvestview.lib.decoding import decode
from harvestview.lib.messages import shortened
from schedules.target_lists.columns import Table
from schedules.target_lists.entries import Entry, count_targets, holds_targets, read_cell
from schedules.target_lists.headers import find_heading, name_rank
from schedules.target_lists.kinds import json_rows, out_of_scope, scope_column, zone_line
from schedules.target_lists.profiles import BadCell, merged, profile_columns, read_profile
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
    result = TargetList()
    try:
        if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_BYTES:
            raise UnreadableList("The list is larger than 8 MiB. Keep only the column of targets.")
        if isinstance(data, str):
            lines = _read_text(data, column, result)
        elif data.startswith(_ZIP):
            lines = _read_workbook(data, column, result)
        elif data.startswith(_OLD_OFFICE):
            raise UnreadableList(
                "This is an old .xls workbook, or one with a password. Save it as xlsx or CSV, without one."
            )
        else:
            if (text := decode(data)) != decode(data, "replace"):
                result.notes.append("The file is not UTF-8, so it was read as Windows-1252.")
            lines = _read_text(text, column, result)
    except UnreadableList as error:
        if filename:
            raise UnreadableList(f"{_shown(clean(filename))}: {error}", error.choices) from error
        raise
    return _merge_duplicates(lines, result)


def _read_text(text: str, column: str | None, result: TargetList) -> list[Line]:
    shown = clean(text)
    if rows := json_rows(shown):
        return _read_body(Table(rows[0], rows[1:]), [], column, result)
    if zone := zone_line(shown):
        result.notes.append("This is a zone file, so only its domain was taken. Upload it on that target's page too.")
        return [zone]
    return _read_table(read_rows(text), column, result)


def _read_workbook(data: bytes, column: str | None, result: TargetList) -> list[Line]:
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
        return _read_table(sheet.rows, column, result)
    result.notes.append(f"Only the sheet {sheet.name!r} was read, not {', '.join(map(repr, others))}.")
    try:
        return _read_table(sheet.rows, column, result)
    except UnreadableList as error:
        raise UnreadableList(str(error), [f"{sheet.name}!{choice}" for choice in error.choices]) from error


def _has_targets(rows: Sequence[Row]) -> bool:
    return any(holds_targets(cell) for row in rows[:500] for cell in row.filled)


def _read_table(rows: Sequence[Row], column: str | None, result: TargetList) -> list[Line]:
    lines, content = [], []
    for row in rows:
        if row.is_comment:
            lines.append(Line(row.number, row.text, "ignored", reason="a comment"))
        else:
            content.append(row)
    heading, header = find_heading(content)
    lines += _read_body(Table(header, content[len(heading) :]), heading, column, result)
    return sorted(lines, key=lambda line: line.number)


def _read_body(table: Table, heading: Sequence[Row], column: str | None, result: TargetList) -> list[Line]:
    lines, header, notes = list[Line](), table.header, result.notes
    chosen = table.find(column) if column else scope_column(header)
    if chosen is None and not table.is_run_on_list():
        chosen = table.choose()
    described = profile_columns(header, chosen)
    scope = header if scope_column(header) is not None else None
    if chosen is None:
        notes.append("Lines hold several targets, and all of them were read.")
    elif described:
        others = ", ".join(f"the {field} from {table.name(number)!r}" for field, number in described.items())
        notes.append(f"The targets were read from column {table.name(chosen)!r}, and {others}.")
    elif any(len(row.filled) > 1 for row in table.body):
        notes.append(f"Only column {table.name(chosen)!r} was read.")
    for row in heading:
        lines.append(_heading_line(row, header, chosen))
        if lines[-1].outcome == "ignored":
            notes.append(f"Line {row.number} was left out as {lines[-1].reason}.")
    for row in table.body:
        if reason := scope and out_of_scope(scope, row):
            lines.append(Line(row.number, row.cell(chosen or 0), "ignored", reason=reason))
        else:
            lines += _described(list(_read_row(row, table, chosen)), row, described, result)
        if len(lines) > MAX_ENTRIES:
            raise UnreadableList(TOO_MANY_ENTRIES)
    if chosen is not None and (joined := [row for row in table.body if _swallows_a_row(row, chosen)]):
        notes.append(
            f"A quoted cell on line {joined[0].number} runs over lines that start with a target, and those "
            "were not read. If they should be, remove the stray quotation mark."
        )
    return lines


def _described(lines: list[Line], row: Row, columns: dict[str, int], result: TargetList) -> list[Line]:
    """Notes what the row says of its targets. They are rejected if that cannot be kept."""
    try:
        profile = read_profile(row, columns)
    except BadCell as error:
        return [
            line._replace(outcome="rejected", target=None, reason=str(error)) if line.target else line for line in lines
        ]
    for line in lines:
        if profile and line.target:
            earlier = result.profiles.get(line.target)
            result.profiles[line.target] = merged(earlier, profile) if earlier else profile
    return lines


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


def _merge_duplicates(lines: list[Line], result: TargetList) -> TargetList:
    first_seen: dict[str, int] = {}
    for line in lines:
        if line.target in first_seen:
            line = line._replace(outcome="duplicate", reason=f"already on line {first_seen[line.target]}")
        elif line.target:
            first_seen[line.target] = line.number
        result.lines.append(line if line.text == line.target else line._replace(text=_shown(line.text)))
    if not first_seen:
        result.notes.append("The list holds no targets.")
    result.targets = list(first_seen)
    return result


def _shown(text: str) -> str:
    text = text.replace("\n", " ").replace("\t", " ")
    return shortened(text, _SHOWN_CHARACTERS)
