import json
from pathlib import Path
from uuid import UUID

import pytest

from runs.models import Grant
from schedules.models import Schedule
from tests.support.work import make_schedule, schedule_body

pytestmark = pytest.mark.django_db(databases="__all__")

CREATE = ("schedules", "create", "--name", "Weekly", "-s", "crtsh", "--frequency", "weekly")


def test_options_create_a_schedule_in_its_own_time_zone(harvestview):
    Path("list.csv").write_text("Domain;Note\nhttps://Example.com/shop;a\nb.example;b\n")
    when = ("--start-at", "2100-07-01T09:00", "--timezone", "America/New_York", "--weekdays", "fri,1")
    schedule = harvestview(*CREATE, "--targets-file", "list.csv", *when, "--json").json
    assert (schedule["targets"], schedule["timing"]["weekdays"]) == (["example.com", "b.example"], [1, 5])
    assert schedule["next_run_at"] == "2100-07-02T13:00:00+00:00"
    assert "Every Monday and Friday at 09:00, America/New_York" in harvestview("schedules", "list").out
    assert "example.com, b.example" in harvestview("schedules", "show", "weekly").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--targets-file bad.txt", "line 2"),
        ("--targets example.com --timezone Mars/Base --start-at 2100-01-01T00:00Z", "Unknown time zone"),
        ("--targets example.com --start-at soon", "timing.start_at"),
        ("--targets example.com --dns-resolve", "--authorize"),
        ("--targets example.com --name \udcff", "name: "),
        ("two.json", "holds 2 schedules"),
        ("--targets example.com --timezone Europe/Berlin --start-at 2027-03-28T02:30", "clocks skip 02:30"),
    ],
    ids=range(7),
)
def test_a_mistake_is_one_line_and_stores_nothing(harvestview, arguments, words):
    Path("bad.txt").write_text("example.com\nnot a domain\nb.example\n")
    Path("two.json").write_text(json.dumps([schedule_body()] * 2))
    status, out, err = harvestview(*CREATE, *arguments.split())
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert words in err
    assert not Schedule.objects.exists()


def test_replace_keeps_what_is_not_named_unless_it_has_a_file(harvestview):
    harvestview(*CREATE, "--targets", "example.com", "--limit", 7, "--paused")
    schedule = harvestview("schedules", "replace", "Weekly", "--cron", "0 9 * * 1", "--json").json
    assert (schedule["revision"], schedule["run"]["limit"], schedule["enabled"]) == (2, 7, False)
    assert (schedule["timing"]["frequency"], schedule["timing"]["weekdays"]) == ("cron", [])
    Path("one.json").write_text(json.dumps(schedule_body()))
    schedule = harvestview("schedules", "replace", "Weekly", "one.json", "--name", "Mine", "--json").json
    assert (schedule["name"], schedule["run"]["limit"], schedule["enabled"]) == ("Mine", 500, True)


def test_an_added_target_needs_a_new_authorization(harvestview):
    harvestview(*CREATE, "--targets", "a.example", "--dns-resolve", "--authorize", "P1")
    adding = ("schedules", "replace", "Weekly", "--targets", "a.example,b.example")
    assert "none covers b.example" in harvestview(*adding).err
    assert harvestview(*adding, "--authorize", "P1").status == 0
    assert harvestview("schedules", "withdraw", "Weekly", "--target", "A.example").status == 0
    assert [grant.target for grant in Grant.objects.filter(withdrawn_at=None)] == ["b.example"]


def test_a_target_that_is_left_out_loses_its_authorization(harvestview):
    harvestview(*CREATE, "--targets", "a.example,b.example", "--dns-resolve", "--authorize", "P1")
    assert harvestview("schedules", "replace", "Weekly", "--targets", "A.example").status == 0
    assert [grant.target for grant in Grant.objects.filter(withdrawn_at=None)] == ["a.example"]


def test_pause_resume_run_now_history_and_delete(harvestview, worker):
    prefix = make_schedule().series[:6]
    assert harvestview("schedules", "pause", prefix, "--json").json["enabled"] is False
    assert "Next due 2100-01-01 09:00:00 UTC" in harvestview("schedules", "resume", "Watch").out
    run_ids = harvestview("schedules", "run-now", "Watch", "--json").json["run_ids"]
    assert "manual   dispatched  1 queued" in harvestview("schedules", "history", "Watch").out
    dispatches = harvestview("schedules", "history", "Watch", "--dispatches", "--json").json
    assert [dispatch["run_id"] for dispatch in dispatches] == run_ids
    worker.delete()
    assert "No worker" in harvestview("schedules", "run-now", "Watch").err
    assert harvestview("schedules", "delete", "Watch", "--yes").status == 0
    assert harvestview("schedules", "list", "--json").json == []


def test_a_doubtful_name_changes_nothing(harvestview):
    ids = [make_schedule().series for _ in range(2)]
    status, _, err = harvestview("schedules", "delete", "Watch", "--yes")
    assert (status, all(schedule_id in err for schedule_id in ids)) == (1, True)
    assert "No schedule has" in harvestview("schedules", "delete", ids[0][:2], "--yes").err
    assert set(Schedule.objects.values_list("id", flat=True)) == set(map(UUID, ids))


def test_targets_prints_what_it_takes_and_fails_on_what_it_rejects(harvestview):
    Path("list.txt").write_text("https://larkfield.example:8443/a\nLarkfield.Example\nb.example\nnot a domain\n")
    status, out, err = harvestview("targets", "list.txt")
    assert (status, out) == (1, "larkfield.example\nb.example\n")
    assert err.startswith("Line 4 rejected: not a domain: ")
    assert "Line 2 duplicate" in harvestview("targets", "list.txt", "--explain").err


def test_targets_asks_which_column_it_should_read(harvestview):
    Path("list.csv").write_text("Old,New\na.example,b.example\n")
    assert "--column with one of: Old, New" in harvestview("targets", "list.csv").err
    assert harvestview("targets", "list.csv", "--column", "New", "--json").json["targets"] == ["b.example"]


@pytest.mark.parametrize(
    ("name", "words"), [("missing", "No such file"), (".", "Is a directory"), ("empty", "no targets"), ("big", "8 MiB")]
)
def test_targets_says_why_it_has_nothing(harvestview, name, words):
    Path("empty").touch()
    with Path("big").open("wb") as file:
        file.truncate(2**23 + 1)
    status, out, err = harvestview("targets", name)
    assert (status, out, words in err) == (1, "", True)


def test_targets_may_be_given_one_at_a_time(harvestview):
    options = "--name W --target a.example --target b.example -s crtsh -l 7 --frequency daily --json"
    schedule = harvestview("schedules", "create", *options.split()).json
    assert (schedule["targets"], schedule["run"]["limit"]) == (["a.example", "b.example"], 7)


def test_targets_says_when_a_list_holds_none(harvestview, tmp_path):
    (tmp_path / "empty.csv").write_text("Domain,Owner\n")
    status, out, err = harvestview("targets", "empty.csv")
    assert (status, out, err.splitlines()[-1]) == (1, "", "CommandError: The list holds no targets.")
