from datetime import timedelta

import pytest
from django.utils import timezone

from harvestview.access.models import AuditEntry
from runs.inventory.models import Asset, Change, Tally, Target
from runs.inventory.retention import prune_runs
from runs.models import Run
from tests.support.evidence import Gave, recorded
from tests.support.visits import visit

pytestmark = pytest.mark.django_db(databases="__all__")


@pytest.fixture(autouse=True)
def _assets():
    recorded(crtsh="www", rapiddns=Gave("www", "partial"), days_ago=9)
    recorded(crtsh="www new vpn", rapiddns=Gave("www late", "partial"), days_ago=8)


def verdicts(api, **query):
    return {asset["value"].partition(".")[0]: asset["review"] for asset in api.get("/assets", query).json()}


def mark(api, verdict, *labels, **more):
    assets = [{"target": "Example.com", "type": "hostname", "value": f"{label}.example.com"} for label in labels]
    return api.post("/assets/review", {"assets": assets, "verdict": verdict, **more})


def test_new_and_late_assets_wait_and_the_latest_verdict_counts(api, viewer_api):
    assert verdicts(api) == {"www": None, "new": "unreviewed", "vpn": "unreviewed", "late": "unreviewed"}
    assert mark(api, "expected", "new", "typo").status_code == 404
    assert mark(viewer_api, "expected", "new").status_code == 403
    assert mark(api, "fine", "new").status_code == 422
    assert len(verdicts(api, review="unreviewed")) == 3

    assert mark(api, "expected", "new", "vpn", "vpn").json() == {"reviewed": 2}
    mark(api, "investigate", "vpn", "www", note="Whose?")
    recorded(crtsh="www new vpn")
    assert verdicts(api) == {"www": "investigate", "new": "expected", "vpn": "investigate", "late": "unreviewed"}
    assert verdicts(api, review="investigate", q="vpn") == {"vpn": "investigate"}
    assert AuditEntry.objects.filter(kind="asset").latest("id").detail == "investigate: Whose?"


def test_pruning_and_rebuilding_lose_no_verdict_mute_or_owner(api, harvestview):
    mark(api, "investigate", "new", "www"), mark(api, "expected", "new")
    api.post("/mutes", {"pattern": "vpn.*"})
    api.patch("/targets/example.com", {"owner": "Ada", "tags": ["shop"], "note": "Ours"})
    paths = ("/assets", "/changes", "/changes?muted=true", "/mutes", "/targets")
    before = [api.get(path).json() for path in paths]
    assert all(before)

    assert sum(prune_runs(timezone.now() - timedelta(days=1))) == 2
    assert not Run.objects.exists()
    assert [api.get(path).json() for path in paths] == before
    for model in (Asset, Change, Tally, Target):
        model.objects.all().delete()
    assert harvestview("rebuild").status == 0
    assert [api.get(path).json() for path in paths] == before


def test_the_inbox_and_the_timeline(operator, viewer, api):
    inbox = visit(operator, "/review/")
    ticks = [box.get("value") for box in inbox.root.cssselect("[name=asset]")]
    assert inbox.press("Expected").errors == ["Select at least one asset first."]
    inbox = inbox.press("To investigate", asset=ticks[1:], note="<b>Ask</b> Grace")
    assert [row[1].split()[0] for row in inbox.rows("#inbox")] == ["late.example.com"]

    asset = visit(operator, "/review/?review=investigate").follow("vpn.example.com").press("Expected")
    happened = [row[1] for row in asset.rows("#timeline")]
    assert happened[:2] == ["expectedMarked by operator.", "investigateMarked by operator: <b>Ask</b> Grace"]
    assert happened[2].startswith("new")
    assert not visit(viewer, "/review/").root.cssselect("[name=verdict]")


def test_all_that_match_are_marked_only_if_they_are_those_that_were_seen(operator, api):
    hosts = [f"pr{number}" for number in range(60)]
    recorded(crtsh=" ".join(["www new vpn", *hosts]), days_ago=1)
    inbox = visit(operator, "/review/?q=pr")
    recorded(crtsh=" ".join(["www new vpn prod", *hosts]))
    inbox = inbox.press("Expected", all="60")
    assert "no longer the one that you saw" in inbox.errors[0]
    assert "Marked as expected: 61 assets" in inbox.press("Expected", all="61").text
    assert sorted(verdicts(api, review="unreviewed")) == ["late", "new", "vpn"]


def test_the_command(harvestview):
    assert harvestview("review", "expected", "example.com", "new.example.com").out == "Marked as expected: 1 asset.\n"
    assert harvestview("assets", "--review", "unreviewed", "--names").out == "late.example.com\nvpn.example.com\n"
    assert "no such asset" in harvestview("review", "expected", "example.com", "typo.example.com").err
