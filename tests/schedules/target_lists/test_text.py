import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harvestview.lib.targets import normalise_target
from schedules.target_lists import MAX_BYTES, UnreadableList, read_targets

A, B, C = "a.example", "b.example", "c.example"
seeded = settings(max_examples=150)


def outcomes(data, **options):
    return [(line.number, line.outcome) for line in read_targets(data, **options).lines]


def test_a_european_excel_export_reads_like_a_clean_list():
    result = read_targets('\ufeffDomain;Note;\r\nlarkfield.example;"shop; EU";\r\n;;\r\n'.encode(), "list.xls")
    assert result.targets == ["larkfield.example"]
    assert result.notes == [
        "The targets were read from column 'Domain', and the note from 'Note'.",
        "Line 1 was left out as the header.",
    ]
    assert not result.rejected


def test_every_line_is_accounted_for():
    text = "https://larkfield.example:8443/a?b=1\nLarkfield.Example\nlarkfield.example.\n"
    text += "not a domain\n\n# x\nb.test"
    assert [tuple(line) for line in read_targets(text).lines] == [
        (1, "https://larkfield.example:8443/a?b=1", "changed", "larkfield.example", "only the host was kept"),
        (2, "Larkfield.Example", "duplicate", "larkfield.example", "already on line 1"),
        (3, "larkfield.example.", "duplicate", "larkfield.example", "already on line 1"),
        (4, "not a domain", "rejected", None, "it has a space in it"),
        (6, "# x", "ignored", None, "a comment"),
        (7, "b.test", "taken", "b.test", ""),
    ]


def test_only_a_leading_wildcard_is_understood():
    result = read_targets("*.larkfield.example\napi.*.larkfield.example\n*.co.uk")
    assert result.targets == ["larkfield.example"]
    assert "malformed" in result.lines[1].reason
    assert "public suffix" in result.lines[2].reason


def test_both_spellings_of_an_international_name_are_one_target():
    text = "bücherhof.example\nxn--bcherhof-65a.example\nxn--.example"
    assert outcomes(text) == [(1, "changed"), (2, "duplicate"), (3, "rejected")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_make_no_difference(encoding, line_end):
    data = line_end.join(["Domain\tNote", "bücherhof.example\t5 €", "", f"{A}\tx"]).encode(encoding)
    assert [(line.number, line.target) for line in read_targets(data).lines[1:]] == [
        (2, "xn--bcherhof-65a.example"),
        (4, A),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "a[.]example",
        "a (dot) example",
        "hxxps[://]a[.]example/x",
        "https://amy:pw@a.example\\@b.example/",
        "https://a.example/?to=x,b.example",
        "a.example:8443/path",
        ".a.example",
        "\u00a0a.exa\u200bmple\u200d\u200e ",
        "• a.example",
        "- [x] a.example",
        "12. a.example",
        "3) a.example",
        "“a.example”,",
        "<https://a.example>",
        "[Our shop](https://a.example/)",
        '=HYPERLINK("https://a.example","Our shop")',
        "a.example  # was b.example",
        "a.example (was b.example)",
        "https://a.example/ our shop",
        "a.example amy@b.example",
        '"a.example',
    ],
)
def test_an_entry_is_found_however_it_is_dressed(text):
    result = read_targets(f"one.test\n{text}\ntwo.test\nthree.test")
    assert result.targets == ["one.test", A, "two.test", "three.test"]
    assert not result.rejected


@pytest.mark.parametrize("text", ["[2001:DB8::1]", "[2001:db8::1]:443", "http://[2001:db8:0::1]:80/x"])
def test_an_ipv6_address_loses_its_brackets_and_port(text):
    assert read_targets(text).targets == ["2001:db8::1"]


@pytest.mark.parametrize(
    "text",
    [
        "larkfield..example",
        "larkfield .example",
        "lark field.example",
        "www.lark field.example",
        "www.larkfield,com",
        "larkfield,example",
        "larkfield",
        "co.uk",
        "amy@larkfield.example",
        "mailto:amy@larkfield.example",
        "192.0.2.0/24",
        "192.0.2.300",
        "please add larkfield.example",
        "c.example redirects to d.example",
        "lark\0field.example",
    ],
)
def test_a_doubtful_entry_is_rejected_even_on_the_first_line(text):
    assert outcomes(f"{text}\n{A}\n{B}") == [(1, "rejected"), (2, "taken"), (3, "taken")]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}, {B}, {C}",
        f"{A} {B}\t{C}",
        f"{A};{B}\n{C}",
        f"{A},\n{B},\n{C}",
        f'["{A}", "{B}", "{C}"]',
        f"https://{A}/,https://{B}/,https://{C}/",
        f"```text\n{A}\n{B}\n{C}\n```",
        f"My domains\n{A}, {B}, {C}",
        f"Inventory\nAs of 25.12.2026\n\n{A}\n{B}\n{C}",
        f"domains:\n-----\n- {A}\n- {B}\n- {C}",
        f"sep=;\nNote;Domain\nx,y;{A}\n;{B}\n;{C}",
        f"Domains of larkfield.example,,\n\n#,Name,Domain\n1,x,{A}\n2,y,{B}\n#,Name,Domain\n3,z,{C}",
        f"Account,acme.test\n\nDomain,Note\n{A},x\n{B},\n{C},",
        f'Domain,Note\n{A},"two\nlines, ""quoted"""\n"{B}\n{C}",x',
        f"amy@x.test,{A}\nbo@x.test,{B}\namy.jones,{C}",
        f"{A},moved from old.test\n{B},old.test was its name\n{C},report.pdf",
        f"192.0.2.1,{A}\n192.0.2.2,{B}\n192.0.2.3,{C}",
        f"Registrar,Website,Domain name\nr.test,w.test,{A}\nr.test,w.test,{B}\nr.test,,{C}",
        f"Site,Link\nShop,{A}\nBlog,{B}\nMail,{C}",
        f"Mail domain,Client domain\nm.test,{A}\nm.test,{B}\nm.test,{C}",
        f"| Name | Domain |\n| --- | --- |\n| x | {A} |\n| y | {B} |\n| z | {C} |",
        f"Name       Domain\nOur shop   {A}\nBlog       {B}\nMail       {C}",
        f"1.\t{A}\n2.\t{B}\n3.\t{C}",
        f'# a "quote,"\n{A},5" disk\n{B},"open\n{C},x',
    ],
)
def test_the_layout_makes_no_difference(text):
    result = read_targets(text)
    assert (result.targets, result.rejected) == ([A, B, C], [])


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        (f"{A},{B}\n{C},d.test", ["1", "2"]),
        (f"{A} {B}\n{C} d.test", ["1", "2"]),
        (f"Primary;Backup\n{A};{B}", ["Primary", "Backup"]),
        (f"Domains\nOld domain,New domain\n{A},{B}", ["Old domain", "New domain"]),
        (f"Domain,Domain\n{A},{B}", ["1", "2"]),
    ],
)
def test_it_asks_when_several_columns_hold_domains(text, choices):
    with pytest.raises(UnreadableList, match="Several columns") as doubt:
        read_targets(text)
    assert doubt.value.choices == choices
    assert read_targets(text, column=choices[1]).targets[0] == B


def test_a_column_is_chosen_by_letter_and_an_unknown_one_is_refused():
    assert read_targets(f"Old,New\n{A},{B}", column="b").targets == [B]
    with pytest.raises(UnreadableList, match="The columns are: Old, New"):
        read_targets(f"Old,New\n{A},{B}", column="Domain")


def test_a_bad_domain_column_is_not_passed_over_for_another():
    assert outcomes("Domain,Registrar\noops,r.test\n,r.test\n,none") == [
        (1, "ignored"),
        (2, "rejected"),
        (3, "rejected"),
        (4, "ignored"),
    ]


def test_a_mistyped_entry_in_a_run_on_list_is_rejected():
    assert outcomes(f"{A}, b..example") == [(1, "taken"), (1, "rejected")]


@pytest.mark.parametrize("data", [b"", b"Domain,Note\r\n"])
def test_an_empty_export_says_that_it_is_empty(data):
    assert read_targets(data).notes[-1] == "The list holds no targets."


def test_a_lone_line_of_words_is_not_a_title():
    assert outcomes("Not a domain") == [(1, "rejected")]


def test_it_points_out_rows_that_a_stray_quote_swallowed():
    assert "line 2 runs over" in read_targets(f'Domain,Note\n{A},"\n{B},"\n{C},x').notes[-1]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a" * (MAX_BYTES + 1), "8 MiB"),
        (b"a\n" * 200_001, "200,000 entries"),
        (b"," * MAX_BYTES, "3,000,000 cells"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "Save it as xlsx or CSV"),
        (b"<html><table><tr><td>a.example", "not a plain list"),
        (bytes(range(256)) * 4, "not a plain list"),
    ],
    ids=["bytes", "entries", "cells", "xls", "html", "binary"],
)
def test_an_unreadable_file_is_named_with_the_cause(data, message):
    with pytest.raises(UnreadableList, match=f"^list.csv: .*{message}"):
        read_targets(data, "list.csv")


PIECES = [
    A,
    "Domain",
    "https://",
    "[.]",
    "::1",
    "sep=",
    "ü",
    "\ud800",
    "\0",
    "\x1b",
    "- ",
    *',;\t|"#\r\n .@*=[]',
]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.binary())
def test_any_input_gives_valid_targets_and_printable_lines_or_a_refusal(data):
    try:
        result = read_targets(data)
    except UnreadableList as refusal:
        assert str(refusal).isprintable()  # noqa: PT017
        return
    assert result.targets == [line.target for line in result.lines if line.outcome in ("taken", "changed")]
    assert [normalise_target(target) for target in result.targets] == result.targets
    for line in result.lines:
        assert not set(line.text + line.reason) & set("\0\x1b\ud800\n")
        assert line.reason or line.outcome == "taken"


@seeded
@given(
    st.lists(st.lists(st.sampled_from(["x.test", "amy@x.test", "no", *',;\t|"\n ']), max_size=5), min_size=1),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    st.sampled_from([1, -1]),
)
def test_whatever_the_notes_hold_only_the_domain_column_is_read(notes, separator, quoting, order):
    targets = [f"site{number}.example" for number in range(len(notes))]
    file = io.StringIO()
    rows = [("Domain", "Note"), *zip(targets, map("".join, notes), strict=True)]
    csv.writer(file, delimiter=separator, quoting=quoting).writerows(row[::order] for row in rows)
    result = read_targets(file.getvalue())
    assert (result.targets, result.rejected) == (targets, [])


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark_may_start_in_any_script(encoding):
    assert read_targets("Домен\nexample.com\nshop.example\n".encode(encoding)).targets == [
        "example.com",
        "shop.example",
    ]
