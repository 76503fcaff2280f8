"""Searching, the API, the commands and the exports."""

import csv
import json
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import connections

from runs.inventory import search
from runs.inventory.filters import AssetFilter
from tests.support.evidence import record, recorded

pytestmark = pytest.mark.django_db(databases="__all__")

BOOKS = "xn--bcherhof-65a.example"
AWKWARD = ["=1+1", "+tag@larkfield.example", "-2+3", "@SUM(1,2)", "\tcell", "<script>"]


def command(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output, stderr=StringIO())
    return output.getvalue()


@pytest.mark.parametrize("way", ["index", "many matches", "no index"])
def test_any_part_of_a_value_is_found_in_unicode_or_punycode(way, monkeypatch):
    if way == "many matches":
        monkeypatch.setattr(search, "_MANY", 0)
    if way == "no index":
        kind = "TABLE" if connections["runs"].vendor == "sqlite" else "INDEX"
        connections["runs"].cursor().execute(f"DROP {kind} inventory_search")
    shop, office = f"shop.{BOOKS}", 'offices: ZÜRICH "50%" Straße'
    recorded(BOOKS, crtsh="shop")
    recorded(crtsh="dev_api", page_offices=[record(office.removeprefix("offices: "))])
    recorded(crtsh="dev_api dev-api")
    expected = {
        ("bücherhof.example", "BÜCHER", "ücherh", "bu\u0308cher", BOOKS, "65a", " op.b ", "üc", "65"): [shop],
        ("zürich", '"50%"', "%", "straße", "zü"): [office],
        ("ü",): [office, shop],
        ("v_a", "_"): ["dev_api.example.com"],
        ("API.EX", "pi"): ["dev-api.example.com", "dev_api.example.com"],
        ("zq", "apidev", "dev%api", "a OR b", "shop*", '"""', "\\"): [],
    }
    for queries, values in expected.items():
        for query in queries:
            assert [asset.value for asset in AssetFilter(q=query).assets()] == values, query
    assert [asset.value for asset in AssetFilter(q="example", type="hostname", target=BOOKS).assets()] == [shop]


def test_the_api_lists_assets(viewer_api):
    first = recorded(BOOKS, crtsh="www old", waybackarchive="www blog amy@x.example", days_ago=2)
    last = [recorded(BOOKS, crtsh="www") for _ in range(2)][-1]
    recorded(crtsh="www")

    reply = viewer_api.get("/assets", {"target": "Bücherhof.example.", "type": "hostname", "state": "", "offset": 2})
    assert reply["X-Total-Count"] == "3"
    assert reply.json() == [
        {
            "target": BOOKS,
            "type": "hostname",
            "value": f"www.{BOOKS}",
            "state": "present",
            "first_seen": first.completed_at.isoformat(),
            "last_seen": last.completed_at.isoformat(),
            "sources": ["crtsh", "waybackarchive"],
            "details": None,
            "dns": None,
            "liveness": "unchecked",
            "addresses": [],
            "cname": [],
            "web": None,
            "in_zone": None,
            "review": None,
            "shodan": None,
        }
    ]
    assert [asset["value"] for asset in viewer_api.get("/assets?state=gone").json()] == [f"old.{BOOKS}"]
    assert [asset["state"] for asset in viewer_api.get("/assets?q=blog").json()] == ["unconfirmed"]


def test_a_runs_schedule_and_occurrence_ids_select_its_changes(viewer_api):
    ids = {"schedule_id": str(uuid4()), "occurrence_id": str(uuid4())}
    recorded(crtsh="www", days_ago=2)
    scheduled = recorded(crtsh="www a", days_ago=1, run={"series": ids["schedule_id"], "batch": ids["occurrence_id"]})
    single = recorded(crtsh="www a b")

    for run, expected in ((scheduled, ids), (single, dict.fromkeys(ids))):
        assert viewer_api.get(f"/runs/{run.id}").json().items() >= expected.items()
    for name, value in ids.items():
        assert [change["value"] for change in viewer_api.get("/changes", {name: value}).json()] == ["a.example.com"]
        assert viewer_api.get("/changes", {name: "7"}).status_code == 422


def test_the_api_lists_changes_newest_first(viewer_api):
    recorded(crtsh="www old", days_ago=3)
    recorded(crtsh="www b a", days_ago=2)
    last = recorded(crtsh="www b a", days_ago=1)

    def listed(query=""):
        return [change["value"].partition(".")[0] for change in viewer_api.get(f"/changes?{query}").json()]

    assert listed() == listed("target=&kind=&since=") == listed("since=2020-01-01") == ["old", "a", "b"]
    assert listed("kind=new") == listed(f"until={last.completed_at:%Y-%m-%dT%H:%M:%S}") == ["a", "b"]
    assert listed(f"since={last.completed_at.isoformat()}") == listed(f"run_id={last.id}") == ["old"]
    assert listed("target=other.example") == []
    assert viewer_api.get("/changes?limit=1").json()[0] == {
        "kind": "gone",
        "target": "example.com",
        "type": "hostname",
        "value": "old.example.com",
        "run_id": str(last.id),
        "at": last.completed_at.isoformat(),
        "reason": "missing from crtsh's last 2 complete answers",
        "sampled": False,
        "old": None,
        "new": None,
    }


def test_the_api_names_a_bad_filter(viewer_api):
    for path in (
        *("/assets?state=lost", f"/assets?q={'a' * 301}"),
        *("/changes?kind=odd", "/changes?since=soon", "/changes?since=0001-01-01T00:00:00%2B10:00"),
    ):
        reply = viewer_api.get(path)
        assert reply.status_code == 422, path
        assert path.partition("?")[2].partition("=")[0] in reply.json()["detail"][0]["loc"]


def test_the_commands_give_what_the_api_gives(viewer_api):
    recorded(crtsh="www", days_ago=9)
    recorded(crtsh="www a", days_ago=8)
    recorded(crtsh="www a b", page_offices=[record("\x1b[2J")])
    assert json.loads(command("assets", "--json")) == viewer_api.get("/assets").json()
    assert json.loads(command("assets", "--json", "--state", "gone")) == []
    assert json.loads(command("changes", "--json")) == viewer_api.get("/changes").json()
    assert "offices: \\x1b[2J" in command("assets", "--type", "record")
    _, line = command("changes", "--since", "7d").splitlines()
    assert line.split()[3:] == ["new", "example.com", "hostname", "b.example.com", "first", "reported", "by", "crtsh"]


def test_exports_hold_what_is_shown_with_a_column_for_each_field(viewer):
    offices = [record(str(number), note=text) for number, text in enumerate(AWKWARD)]
    recorded(crtsh="www", page_offices=offices, page_jobs=[record("x", "jobs", value="9", title="Zürich")])

    def download(name):
        return b"".join(viewer.get(name).streaming_content).decode("utf-8-sig")

    job, *rows = csv.DictReader(StringIO(download("/assets.csv?type=record&page=2")))
    assert (job["value"], job["fields.value"], job["title"], job["note"]) == ("jobs: x", "9", "Zürich", "")
    assert [row["note"] for row in rows] == [f"'{text}" for text in AWKWARD[:-1]] + ["<script>"]
    assert [row["details"]["fields"]["note"] for row in json.loads(download("/assets.json?q=offices"))] == AWKWARD
    assert command("assets", "--csv") == "\ufeff" + download("/assets.csv")
    assert viewer.get("/assets.csv?state=lost").status_code == 400
