import zipfile
from datetime import date
from io import BytesIO

import openpyxl
import pytest

from schedules.target_lists import UnreadableList, read_targets

SHEET = "xl/worksheets/sheet1.xml"


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def edited(old, new):
    original = zipfile.ZipFile(BytesIO(workbook(List=[["a.example"], ["b.example"]])))
    assert old in original.read(SHEET)
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in original.namelist():
            copy.writestr(name, original.read(name).replace(old, new) if name == SHEET else original.read(name))
    return file.getvalue()


def test_it_reads_a_table_wherever_it_sits_on_the_sheet():
    rows = [["Our sites"], [], [None, "Owner", "Domain", "Renewal"]]
    rows += [[None, "amy@x.test", "A.example ", date(2027, 1, 1)], [None, "bo@x.test", 42]]
    lines = read_targets(workbook(List=rows)).lines
    assert [(line.number, line.outcome, line.target) for line in lines] == [
        (1, "ignored", None),
        (3, "ignored", None),
        (4, "changed", "a.example"),
        (5, "rejected", None),
    ]


def test_it_finds_the_one_visible_sheet_with_targets_and_says_so():
    data = workbook(hidden=["Old"], Notes=[["Ask Amy"]], Old=[["old.test"]], List=[["a.example"]])
    result = read_targets(data)
    assert result.targets == ["a.example"]
    assert result.notes == ["Only the sheet 'List' was read, not 'Notes', 'Old'."]


def test_it_asks_which_sheet_and_then_which_column():
    data = workbook(EU=[["a.example"]], US=[["Old", "New"], ["b.example", "c.example"]])
    with pytest.raises(UnreadableList, match="Several sheets hold domains: EU, US"):
        read_targets(data)
    with pytest.raises(UnreadableList, match="Several columns") as doubt:
        read_targets(data, column="US")
    assert doubt.value.choices == ["US!Old", "US!New"]
    assert read_targets(data, column="US!New").targets == ["c.example"]


def test_a_sheet_named_domains_settles_it():
    assert read_targets(workbook(Sold=[["old.test"]], Domains=[["a.example"]])).targets == ["a.example"]


def test_a_formula_without_a_result_is_not_taken_for_an_empty_cell():
    result = read_targets(workbook(List=[['=HYPERLINK("https://a.example","Shop")'], ["=LOWER(B2)"]]))
    assert result.targets == ["a.example"]
    assert [line.reason for line in result.rejected] == ["it is a formula with no saved result"]


@pytest.mark.parametrize("size", [b"A1:A1", b"A1:XFD1048576"])
def test_a_wrongly_declared_size_makes_no_difference(size):
    assert read_targets(edited(b"A1:A2", size)).targets == ["a.example", "b.example"]


@pytest.mark.parametrize(
    ("old", "new", "times", "message"),
    [
        (b"<sheetData>", b" ", 65 * 2**20, "64 MiB"),
        (b"<sheetData>", b"<a/>", 800_000, "750,000 XML elements"),
        (b'<row r="2"', b'<row r="999999999999"', 1, "2,000,000 cells"),
        (b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet', 1, "damaged"),
        (b"</sheetData>", b"<", 1, "damaged"),
    ],
)
def test_a_bomb_or_a_damaged_sheet_is_refused(old, new, times, message):
    with pytest.raises(UnreadableList, match=message):
        read_targets(edited(old, new * times))


def test_a_download_cut_short_is_refused():
    with pytest.raises(UnreadableList, match="damaged"):
        read_targets(workbook(List=[["a.example"]])[:-200])


def test_an_opendocument_file_is_refused_with_the_remedy():
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    with pytest.raises(UnreadableList, match=r"OpenDocument.*as CSV"):
        read_targets(file.getvalue())
