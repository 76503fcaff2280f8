import pytest

from harvestview.lib.audit import Actor, report
from tests.support.people import make_user
from tests.support.visits import visit
from tests.support.work import make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")


def note(who="olive", action="paused", name="Weekly", detail=""):
    report(Actor(who, "api"), action, kind="schedule", identifier=f"id-of-{name}", name=name, detail=detail)


def listed(client, **query):
    return [entry.name for entry in client.get("/audit/", query).context["page"] if entry.kind == "schedule"]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({}, ["Daily", "Weekly"]),
        ({"who": "Olive"}, ["Weekly"]),
        ({"action": "deleted"}, ["Daily"]),
        ({"q": "week"}, ["Weekly"]),
        ({"q": "three targets"}, ["Daily"]),
        ({"q": "id-of-D"}, ["Daily"]),
        ({"q": "\0"}, []),
    ],
)
def test_the_log_is_newest_first_and_can_be_filtered(administrator, query, names):
    note()
    note("otto", "deleted", "Daily", "with three targets")
    assert listed(administrator, **query) == names


def test_the_log_is_paged(administrator):
    for number in range(51):
        note(name=str(number))
    assert listed(administrator, page=2) == ["0"]


def test_any_text_is_recorded_and_stays_text(administrator):
    note(name="<script>\0\ud800")
    assert "&lt;script&gt;\ufffd\ufffd" in administrator.get("/audit/").text


def test_every_door_is_recorded_and_the_record_outlives_the_schedule(administrator, api, harvestview, monkeypatch):
    monkeypatch.setenv("LOGNAME", "tess")
    schedule = make_schedule()
    administrator.post(f"/schedules/{schedule.id}/pause/")
    api.post(f"/schedules/{schedule.id}/resume")
    administrator.post("/admin/schedules/schedule/", {"action": "pause", "_selected_action": schedule.id, "index": 0})
    harvestview("schedules", "delete", "Watch", "--yes")
    entries = administrator.get("/audit/", {"q": schedule.series}).context["page"]
    assert [(entry.door, entry.actor, entry.action) for entry in entries][:4] == [
        ("command", "tess", "deleted"),
        ("admin", "administrator", "paused"),
        ("api", "operator (key tests)", "resumed"),
        ("pages", "administrator", "paused"),
    ]


def test_a_name_finds_its_user_and_their_keys_and_nobody_else(administrator):
    for who in ("ann", "ann (key nightly)", "joanna", "anna"):
        note(who, name=who)
    assert listed(administrator, who="Ann") == ["ann (key nightly)", "ann"]


def test_an_entry_links_to_the_others_about_the_same_name(administrator):
    for name in ("joanna", "ann"):
        make_user("viewer", name)
    assert visit(administrator, "/audit/").follow("ann").texts("tbody a") == ["ann"]
