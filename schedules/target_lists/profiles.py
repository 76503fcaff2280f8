"""The owner, tags and note that a spreadsheet gives beside a target."""

import re

from pydantic import ValidationError

from harvestview.lib.errors import summarise
from harvestview.lib.spreadsheet import unguarded
from runs.triage.profiles import ProfileRequest
from schedules.target_lists.rows import Row, is_spreadsheet_error

# Best first: of "Team" and "Owner", the second is the owner.
_HEADERS = {
    "owner": (r"(?:domain|business|technical)? ?owners?(?: name)?|owned by", r"responsible|team|contact"),
    "tags": (r"tags?", r"labels?"),
    "note": (r"notes?", r"comments?|remarks?|description"),
}


class BadCell(ValueError):
    """The message is a clause, as a rejected line's reason is."""


def profile_columns(header: Row | None, targets: int | None) -> dict[str, int]:
    names = (
        [" ".join(re.findall(r"[a-z]+", cell.lower().replace("(s)", ""))) for cell in header.cells] if header else []
    )
    columns = {}
    for field, patterns in _HEADERS.items():
        found = (n for each in patterns for n, name in enumerate(names) if n != targets and re.fullmatch(each, name))
        if (column := next(found, None)) is not None:
            columns[field] = column
    return columns


def read_profile(row: Row, columns: dict[str, int]) -> ProfileRequest | None:
    """An empty cell says nothing, and nor does a look-up that failed."""
    cells = {field: row.cell(column) for field, column in columns.items()}
    given = {field: unguarded(cell) for field, cell in cells.items() if cell and not is_spreadsheet_error(cell)}
    try:
        return ProfileRequest.model_validate(given) if given else None
    except ValidationError as error:
        raise BadCell(f"a cell beside it cannot be taken ({summarise(error)})") from None


def merged(first: ProfileRequest, second: ProfileRequest) -> ProfileRequest:
    """For a target that is on two lines. It gets the tags of both, and otherwise the first line counts."""
    given = second.model_dump(exclude_unset=True) | first.model_dump(exclude_unset=True)
    try:
        return ProfileRequest.model_validate(given | ({"tags": first.tags + second.tags} if "tags" in given else {}))
    except ValidationError:  # too many tags
        return first
