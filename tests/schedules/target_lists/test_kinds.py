"""Lists that name other people's hosts beside one's own, and the columns that describe a target."""

import json

import pytest

from schedules.target_lists import UnreadableList, read_targets

RECORDS = "  IN NS ns1.dnshost.example.\nshop 300 IN CNAME shops.cdnvendor.example.\n"
SOA = "IN SOA ns1.dnshost.example. admin.dnshost.example. (1 2 3 4 5)\n"


def outcomes(text):
    return [(line.text, line.outcome, line.reason) for line in read_targets(text).lines if not line.target]


def test_a_scope_gives_only_its_domains_that_are_in_scope():
    text = (
        "identifier,asset_type,instruction,eligible_for_bounty,eligible_for_submission\n"
        "*.larkfield.example,WILDCARD,,false,true\n"
        "status.vendor.example,URL,vendor.example,false,FALSE\n"
        "example.larkfield.android,GOOGLE_PLAY_APP_ID,,true,true\n"
        "https://code.example/larkfield,SOURCE_CODE,,true,true\n"
    )
    assert read_targets(text).targets == ["larkfield.example"]
    retitled = text.replace("asset_type", "Asset Type").replace("eligible_for_submission", "Eligible for submission")
    assert read_targets(retitled).targets == ["larkfield.example"]
    assert outcomes(text)[1:3] == [
        ("status.vendor.example", "ignored", "it is out of scope"),
        ("example.larkfield.android", "ignored", "it is of the type GOOGLE_PLAY_APP_ID, and no domain"),
    ]


@pytest.mark.parametrize(
    "start",
    [
        f"$ORIGIN larkfield.example.\n$TTL 1h\n@ {SOA}",
        f"larkfield.example.\t3600\t{SOA}",
        f"$ORIGIN .\nlarkfield.example {SOA}$ORIGIN dev.larkfield.example.\n",
        ";; Domain:     larkfield.example.\n",
    ],
)
def test_a_zone_gives_its_own_domain_and_no_other(start):
    found = read_targets((start + RECORDS).replace("\n", "\r\n").encode("utf-8-sig"))
    assert (found.targets, found.rejected) == (["larkfield.example"], [])


@pytest.mark.parametrize(
    "text", [f"$TTL 300\n@ {SOA}{RECORDS}", json.dumps([{"name": "www.a.example.", "rrdatas": ["x.vendor.example."]}])]
)
def test_a_zone_that_does_not_name_its_domain_is_refused(text):
    with pytest.raises(UnreadableList, match="Give its domain as the target"):
        read_targets(text)


def test_what_a_tool_puts_in_brackets_is_left_out():
    text = (
        "https://www.larkfield.example [\x1b[32m200\x1b[0m] [\x1b[36mHome, sweet home\x1b[0m]\n"
        "shop.larkfield.example [CNAME] [shops.cdnvendor.example]\n"
        "api.larkfield.example [192.0.2.10]\n"
    )
    assert read_targets(text).targets == [f"{label}.larkfield.example" for label in ("www", "shop", "api")]


@pytest.mark.parametrize("write", [json.dumps, lambda rows: "\r\n".join(map(json.dumps, rows))])
def test_json_is_a_table_whose_columns_are_its_keys(write):
    rows = [
        {"host": "www.larkfield.example", "source": "crtsh", "cname": ["edge.cdnvendor.example"], "tags": ["a", "b"]},
        {"source": "anubis", "host": "api.larkfield.example", "extra": {"x": 1}},
    ]
    found = read_targets(write(rows))
    assert found.targets == ["www.larkfield.example", "api.larkfield.example"]
    assert read_targets(f"```json\n{write(rows)}\n```").targets == found.targets
    assert found.profiles["www.larkfield.example"].tags == ["a", "b"]
    with pytest.raises(UnreadableList, match="is no whole object"):
        read_targets(write(rows)[:-5])


def test_a_bad_first_line_is_no_header_and_a_failed_formula_is_no_comment():
    found = read_targets("not a domain\tSales\na.example\tSales\n#N/A\tLegal\nb.example\tIT\n")
    assert found.targets == ["a.example", "b.example"]
    assert [(line.number, line.text) for line in found.rejected] == [(1, "not a domain"), (3, "#N/A")]


def test_owner_tags_and_note_come_from_their_columns():
    found = read_targets(
        "Team;Domain;Domain owner;Tag(s);Comments\n"
        'Web;A.example; Ada  Byron ;"EU; Web Shop";Renew it\n'
        "Web;a.example;Grace;legal;\n"
        "Web;b.example;#N/A;;\n"
        f"Web;c.example;Ada;{'x' * 51};\n"
    )
    assert {target: each.model_dump(exclude_unset=True) for target, each in found.profiles.items()} == {
        "a.example": {"owner": "Ada Byron", "tags": ["eu", "legal", "web shop"], "note": "Renew it"}
    }
    assert found.targets == ["a.example", "b.example"]
    assert "at most 50 characters" in found.rejected[0].reason
