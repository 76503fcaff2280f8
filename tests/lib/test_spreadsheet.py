import csv
import io
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from harvestview.lib.spreadsheet import csv_lines


def cells(header, rows, **dialect):
    content = "".join(csv_lines(header, rows)).encode()
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), **dialect))


@pytest.mark.parametrize("text", ["=1+1", "+tag@larkfield.example", "-2+3", "@SUM(1,2)", "\tx", "\rx", "  =1", "＝1"])
def test_what_could_be_a_formula_is_marked_as_text(text):
    assert cells([text], [[text]]) == [[f"'{text}"], [f"'{text}"]]


@pytest.mark.parametrize("text", ["<script>", "a=b", 'say "so", twice', "two\nlines", "bücher.example", "a; b"])
def test_other_text_is_exact(text):
    assert cells(["value"], [[text]])[1] == [text]


def test_no_formula_appears_where_excel_splits_at_semicolons():
    rows = cells(["type", "value"], [["record", 'x;=1+1;"=2\n@SUM(1)']], delimiter=";")
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "@"))]


def test_numbers_times_and_blanks():
    moment = datetime(2027, 1, 1, 9, tzinfo=ZoneInfo("America/New_York"))
    assert cells(["a", "b", "c"], [[-2, None, moment]])[1] == ["-2", "", "2027-01-01 14:00:00"]


def test_rows_are_read_only_as_they_are_needed():
    rows = iter([["a"], ["b"]])
    lines = csv_lines(["value"], rows)
    assert [next(lines), next(lines)] == ["\ufeffvalue\r\n", "a\r\n"]
    assert list(rows) == [["b"]]
