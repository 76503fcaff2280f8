"""Rows from an xlsx workbook, which is untrusted: its size is bounded before openpyxl sees it."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from io import BytesIO
from itertools import repeat
from typing import Any, NamedTuple

import openpyxl

from schedules.target_lists.report import UnreadableList
from schedules.target_lists.rows import Row, clean

_MAX_UNPACKED_MIB = 64
_MAX_PARTS = 1000
_MAX_ELEMENTS = 750_000
# Empty cells count, up to the last filled one of each row.
_MAX_CELLS = 2_000_000
_REMEDY = "Save the column of targets as CSV, or paste it."


class Sheet(NamedTuple):
    name: str
    rows: list[Row]
    is_hidden: bool


def read_sheets(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return list(_sheets(_repack(data)))
    except UnreadableList:
        raise
    except Exception as error:
        # A damaged file makes zipfile and openpyxl raise nearly anything.
        raise UnreadableList(f"The workbook is damaged or is not xlsx. {_REMEDY}") from error


def _too_large(limit: str) -> UnreadableList:
    return UnreadableList(f"The workbook has more than {limit}. {_REMEDY}")


def _repack(data: bytes) -> bytes:
    """The same archive, uncompressed and measured, since the sizes that a zip file declares may be lies."""
    repacked, elements = BytesIO(), 0
    with zipfile.ZipFile(BytesIO(data)) as archive, zipfile.ZipFile(repacked, "w") as copy:
        parts = archive.infolist()
        if "mimetype" in archive.namelist() or "[Content_Types].xml" not in archive.namelist():
            raise UnreadableList(f"This is an OpenDocument or zip file, not an xlsx workbook. {_REMEDY}")
        if len(parts) > _MAX_PARTS:
            raise _too_large(f"{_MAX_PARTS:,} parts")
        if sum(part.file_size for part in parts) > _MAX_UNPACKED_MIB * 2**20:
            raise _too_large(f"{_MAX_UNPACKED_MIB} MiB when unpacked")
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("xlsx uses no other compression")
            if "/media/" in part.filename:
                continue
            with archive.open(part) as file:
                content = file.read(part.file_size)
            elements += content.count(b"<") - content.count(b"</")
            if elements > _MAX_ELEMENTS:
                raise _too_large(f"{_MAX_ELEMENTS:,} XML elements")
            if b"<!DOCTYPE" in content and part.filename.endswith((".xml", ".rels")):
                raise zipfile.BadZipFile("xlsx declares no entities")
            copy.writestr(part.filename, content)
    return repacked.getvalue()


def _sheets(data: bytes) -> Iterator[Sheet]:
    def load(*, results: bool) -> list[Any]:
        book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=results, keep_links=False)
        sheets: list[Any] = book.worksheets
        for sheet in sheets:
            # Some programs declare a size that is too small, which would hide rows.
            sheet.reset_dimensions()
        return sheets

    # A workbook that a script wrote has formulas but not their results; those cells must not read as empty.
    formulas = load(results=False) if re.search(rb"</f>(?:<v ?/>|<v></v>|</c>)", data) else None
    cells = 0
    for index, sheet in enumerate(load(results=True)):
        rows = []
        written = formulas[index].values if formulas else repeat(())
        for number, (row, formula_row) in enumerate(zip(sheet.rows, written, strict=False), 1):
            cells += len(row) or 1
            if cells > _MAX_CELLS:
                raise _too_large(f"{_MAX_CELLS:,} cells, counting the empty ones between its entries")
            if row and any(texts := list(map(_text, row, formula_row or repeat(None)))):
                while not texts[-1]:
                    texts.pop()
                rows.append(Row(number, texts, ", ".join(filter(None, texts))))
        yield Sheet(clean(sheet.title), _same_width(rows), sheet.sheet_state != "visible")


def _text(cell: Any, formula: object) -> str:
    value = formula if cell.value is None and cell.data_type != "str" else cell.value
    return "" if value is None else clean(str(value).replace("_x000D_", "")).strip()


def _same_width(rows: list[Row]) -> list[Row]:
    width = max((len(row.cells) for row in rows), default=0)
    if width * len(rows) > _MAX_CELLS:
        raise _too_large(f"{_MAX_CELLS:,} cells, counting the empty ones between its entries")
    for row in rows:
        row.cells.extend([""] * (width - len(row.cells)))
    return rows
