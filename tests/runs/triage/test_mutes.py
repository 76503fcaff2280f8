import csv
from datetime import timedelta

import pytest
from django.utils import timezone

from harvestview.access.models import AuditEntry
from runs.inventory import counts
from runs.triage import mutes
from runs.triage.models import Mute
from tests.support.evidence import recorded
from tests.support.visits import visit

pytestmark = pytest.mark.django_db(databases="__all__")

PREVIEWS = ["pr-1.dev.example.com", "pr-22.dev.example.com"]
OTHERS = ["a_b.example.com", "axb.example.com", "xn--bcher-kva.example.com"]


@pytest.fixture
def _changes():
    recorded(crtsh="www", days_ago=2)
    recorded(crtsh=" ".join(["www", *PREVIEWS, *OTHERS]), days_ago=1)


def values(api, **query):
    return sorted(change["value"] for change in api.get("/changes", query).json())


@pytest.mark.parametrize(
    ("labels", "pattern"),
    [
        ("pr-12.dev", "pr-*.dev"),
        ("app-3fa9c1e.dev", "app-*.dev"),
        ("web01", "web*"),
        ("login-fix.review", "*.review"),
        ("vpn", "vpn"),
        ("2024", "2024"),
        ("xn--bcherhof-65a", "xn--bcherhof-65a"),
    ],
)
def test_the_proposal_generalises_what_looks_generated_and_never_covers_the_whole_target(labels, pattern):
    assert mutes.propose("shop24.example", "hostname", f"{labels}.shop24.example") == f"{pattern}.shop24.example"


@pytest.mark.usefixtures("_changes")
@pytest.mark.parametrize(
    ("body", "muted"),
    [
        ({"pattern": "*.DEV.example.com."}, PREVIEWS),
        ({"pattern": "pr-?.dev.*", "target": "Example.com"}, PREVIEWS[:1]),
        ({"pattern": "*.dev.example.com", "target": "example.org"}, []),
        ({"pattern": "a_b.*"}, OTHERS[:1]),
        ({"pattern": "%.example.com"}, []),
        ({"pattern": "dev.example.com"}, []),
        ({"pattern": "bücher.example.*"}, OTHERS[2:]),
    ],
)
def test_muted_changes_leave_the_list_and_the_counts_until_the_mute_is_removed(api, body, muted):
    mute = api.post("/mutes", body).json()
    assert values(api, muted="true") == muted
    assert values(api) == sorted({*PREVIEWS, *OTHERS} - {*muted})
    assert sum(day.new for day in counts.per_day().values()) == 5 - len(muted)
    assert api.get("/mutes").json() == [mute]
    assert [api.delete(f"/mutes/{mute['mute_id']}").status_code for _ in range(2)] == [204, 404]
    assert (len(values(api)), values(api, muted="true")) == (5, [])
    assert [entry.action for entry in AuditEntry.objects.filter(kind="mute").order_by("id")] == ["created", "deleted"]


@pytest.mark.usefixtures("_changes")
def test_a_mute_that_has_ended_covers_only_what_came_before(api, time_machine):
    api.post("/mutes", {"pattern": "pr-*", "until": (timezone.now() + timedelta(days=1)).isoformat()})
    time_machine.move_to(timezone.now() + timedelta(days=2))
    recorded(crtsh=" ".join(["www", *PREVIEWS, *OTHERS, "pr-3"]))
    assert values(api, muted="true") == PREVIEWS
    assert "pr-3.example.com" in values(api)


def test_bad_mutes_are_refused(api, viewer_api):
    for body in ({"pattern": "*.*"}, {"pattern": "a*" * 6}, {"target": "no target"}, {"until": "2020-01-01"}):
        assert api.post("/mutes", {"pattern": "pr-*"} | body).status_code == 422
    assert viewer_api.post("/mutes", {"pattern": "pr-*"}).status_code == 403
    assert viewer_api.get("/mutes").json() == []


@pytest.mark.usefixtures("_changes")
def test_the_lists_work_with_as_many_mutes_as_are_allowed(api):
    made = {"until": timezone.now(), "created_at": timezone.now()}
    Mute.objects.bulk_create(Mute(pattern=f"pr-{n}.*", target="example.com" * (n % 2), **made) for n in range(500))
    assert values(api, muted="true") == PREVIEWS
    assert api.post("/mutes", {"pattern": "one-more*"}).status_code == 409
    assert api.post("/mutes", {"pattern": "pr-0.*", "note": "Again"}).json()["note"] == "Again"


@pytest.mark.usefixtures("_changes")
def test_a_change_leads_to_a_proposal_that_shows_what_it_matches(operator, viewer):
    feed = visit(operator, "/changes/")
    form = visit(operator, feed.root.xpath("//a[contains(@href, 'mutes/new') and contains(@href, 'pr-22')]/@href")[0])
    assert form.value("pattern") == "pr-*.dev.example.com"
    assert sorted(row[1] for row in form.rows("#matches")) == PREVIEWS
    assert "It matches no change so far" in form.press("Show what it matches", pattern="qa-*").text
    assert not Mute.objects.exists()

    listed = form.press("Mute", note="Previews")
    assert listed.rows("#mutes")[0][0] == "pr-*.dev.example.com In example.com · Previews"
    feed = visit(viewer, "/changes/")
    assert (len(feed.rows("#changes")), len(feed.follow("Show them").rows("#changes"))) == (3, 2)
    assert "like this" not in feed.text
    exported = b"".join(viewer.get("/changes.csv?muted=true").streaming_content).decode("utf-8-sig")
    assert [(row["kind"], row["value"]) for row in csv.DictReader(exported.splitlines())] == [
        ("new", name) for name in PREVIEWS
    ]
    assert "Nothing is muted" in listed.press("Remove pr-*").text


@pytest.mark.usefixtures("_changes")
def test_the_commands(harvestview):
    assert "It matches 2 changes" in harvestview("mutes", "add", "pr-*", "--note", "Previews").out
    (mute,) = harvestview("mutes", "list", "--target", "example.com", "--json").json
    assert [change["value"] for change in harvestview("changes", "--muted", "--json").json] == PREVIEWS
    assert len(harvestview("changes", "--csv").out.splitlines()) == 1 + len(OTHERS)
    assert harvestview("mutes", "remove", mute["mute_id"]).out == "No longer muted: pr-*.\n"
