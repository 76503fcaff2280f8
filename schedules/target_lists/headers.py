"""Telling titles and the header row from the entries below them."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from schedules.target_lists.entries import count_targets, holds_targets, read_cell
from schedules.target_lists.rows import Row, is_spreadsheet_error

# Best first: of "Website" and "Domain", the second is the one to read.
_NAMES = (
    r"targets?|(?:root|apex)?domains?(?:names?)?|fqdns?|domaines?|dom[ií]nios?|domäne?n?|domein(?:en)?",
    r"hosts?|hostnames?|subdomains?|zones?",
    r"(?:web)?sites?|urls?|websiteurl|webaddress|homepage",
)
_OTHER_NAMES = re.compile(r"ips?|(?:ip)?address(?:es)?|names?|assets?|values?|scope|identifier")
_NAME_INSIDE = re.compile(r"domain|target|hostname|website|\burl")
_SOMEONE_ELSES = re.compile(r"mail|registrar|redirect|parent|server|cname|provider|\bmx\b")
_MISTYPED = re.compile(
    r"(?i:\S*[^\W\d](?: \.|\. ?)+[^\W\d]{2}\S*|[\w.-]+[ ,;](?:com|net|org|example|test)|\S*(?:@|:/)\S*)"
    r"|[a-z0-9-]+"
)
_MAX_HEADING_ROWS = 20


def name_rank(name: str) -> int | None:
    """How clearly a header says that its column holds the targets: 0 is clearest, None is not at all."""
    name = name[:100].lower()
    for rank, pattern in enumerate(_NAMES):
        if re.fullmatch(pattern, _letters(name)):
            return rank
    return len(_NAMES) if _NAME_INSIDE.search(name) and not _SOMEONE_ELSES.search(name) else None


def is_column_name(cell: str) -> bool:
    if len(cell) > 40 or re.search(r"\w\.\w", cell):
        return False
    letters = _letters(cell.lower())
    return any(re.fullmatch(pattern, letters) for pattern in (*_NAMES, _OTHER_NAMES))


def find_heading(rows: Sequence[Row]) -> tuple[Sequence[Row], Row | None]:
    """The rows that come before the entries, and the one among them that names the columns."""
    top = rows[:_MAX_HEADING_ROWS]
    leading = list(takewhile(lambda row: not _has_entry(row), top))
    # An export's preamble may hold a domain, but a blank line then sets the table apart.
    after_blank = [row for above, row in pairwise(top) if row.number > above.number + 1]
    named = [row for row in leading if _is_header(row)]
    late = [row for row in after_blank if len(row.filled) > 1 and _is_header(row)]
    titles = list(takewhile(lambda row: not _is_mistyped(row), leading)) if len(leading) < len(rows) else []
    header = max(
        [*named, *titles, *([] if named else late)],
        key=lambda row: (len(row.filled) > 1, _is_header(row), len(row.filled)),
        default=None,
    )
    if header is None:
        return [], None
    if len(header.filled) > 1 or _is_header(header):
        return rows[: rows.index(header) + 1], header
    # Past the first line, text is a title only if a blank line parts it from the entries.
    end = max((n for n in range(1, len(titles) + 1) if rows[n] in after_blank), default=1)
    return rows[:end], header if end == 1 else None


def _letters(name: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", name)


def _is_header(row: Row) -> bool:
    return any(map(is_column_name, row.cells[:200])) and not _has_entry(row)


def _has_entry(row: Row) -> bool:
    return any(
        holds_targets(cell) or (len(row.filled) == 1 and read_cell(cell[:1000])[0].target) for cell in row.filled[:200]
    )


def _is_mistyped(row: Row) -> bool:
    if len(row.filled) == 1 and name_rank(row.text) is not None and "." not in row.text:
        return False
    # The cells of a header are written alike, unlike `not a domain` beside `Sales`.
    cases = {cell[0].islower() for cell in row.filled[:200] if cell[0].isalpha()}
    if len(cases) > 1 or any(map(is_spreadsheet_error, row.filled[:200])):
        return True
    return bool(
        _MISTYPED.fullmatch(row.text[:300])
        or any(count_targets(cell) or read_cell(cell[:1000])[0].is_attempt for cell in row.filled[:200])
    )
