from datetime import UTC, datetime

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile

from runs.models import Grant, Run
from schedules import operations
from schedules.alerts.models import Channel
from schedules.models import Schedule
from tests.support.visits import Visit, visit
from tests.support.work import ALICE, make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")

MONDAYS = {"weekdays": "1", "start_date": "2100-03-01", "start_time": "09:00", "timezone": "America/New_York"}
LEAST = {"name": "Watch", "targets": "example.com"}


@pytest.fixture
def form(operator):
    """With the preset that needs no authorization."""
    return visit(operator, "/schedules/new/").press("Passive only")


def editing(client, schedule):
    return visit(client, f"/schedules/{schedule.id}/replace/")


def saved():
    return Schedule.objects.get().revision


def test_a_weekly_schedule_is_created_with_its_alerts(operator):
    Channel.objects.create(name="Team", kind="webhook")
    form = visit(operator, "/schedules/new/").press("Passive only")
    page = form.press("Create schedule", LEAST | MONDAYS, channels="Team", types=["ip"], sampled="on")

    assert "Every Monday at 09:00, America/New_York" in page.text
    assert Schedule.objects.get().next_run_at == datetime(2100, 3, 1, 14, tzinfo=UTC)
    assert saved().alerts == {"channels": ["Team"], "types": ["ip"], "sampled": True, "min_severity": "medium"}


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"name": " "}, "Name: Fill this in."),
        ({"name": "a\x00"}, "Name: Null characters"),
        ({"targets": ""}, "Domains or IP addresses: Give at least one target."),
        ({"targets": "\nexample.com\nno\x00pe"}, "Domains or IP addresses: Line 3 is rejected."),
        ({"sources": None, "registration": None}, "Sources: Choose at least one source or action."),
        ({"frequency": "cron", "cron": "0 0 30 2 *"}, "Cron expression: "),
        ({"interval": "366"}, "Every: This should be less than or equal to 365."),
        ({"start_date": "9999-12-31"}, "Starting on: The start must be in the years 2000 to 2200."),
        ({"start_date": "0001-01-01"}, "Starting on: The start must be in the years 2000 to 2200."),
        ({"start_time": "noon"}, "At: Enter a valid time."),
        ({"start_date": "2027-03-14", "start_time": "02:30"}, "Starting on: The clocks skip 02:30 on this day."),
    ],
)
def test_a_fault_names_its_field_and_keeps_the_typing(form, typed, error):
    page = form.press("Create schedule", LEAST | MONDAYS | typed, limit="7")

    [shown] = page.errors
    assert shown.startswith(error)
    assert (page.value("limit"), page.value("timezone")) == ("7", "America/New_York")
    assert not Schedule.objects.exists()


def test_the_preview_gives_five_times_and_the_coverage(operator, configure):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="10/day")
    timing = {"frequency": "daily", "start_date": "2027-10-01", "start_time": "06:00", "timezone": "Europe/Berlin"}
    data = timing | {"sources": "crtsh", "target_count": "200"}
    headers = {"HX-Request": "true", "HX-Target": "preview"}
    with time_machine.travel("2027-10-29T00:00Z"):
        operator.force_login(operator.user)
        preview = Visit(operator, operator.post("/schedules/new/", data, headers=headers))

    assert "Every day at 06:00, Europe/Berlin" in preview.text
    times = [time.get("datetime")[5:16] for time in preview.root.cssselect("time")]
    assert times == ["10-01T04:00", "10-29T04:00", "10-30T04:00", "10-31T05:00", "11-01T05:00"]
    assert "runs once as soon as it is saved" in preview.text
    assert "full coverage of 200 targets takes about 19 days" in preview.text
    assert "not every target will be covered each time" in preview.text
    assert not Schedule.objects.exists()


def test_rejected_lines_are_left_out_only_once_seen_and_accepted(form):
    typed = "https://larkfield.example:8443/a?b=1\nLarkfield.Example\nlarkfield.example.\nnot a domain"
    page = form.press("Create schedule", name="Watch", targets=typed)
    assert page.texts(".reading summary") == ["1 rejected", "1 changed", "2 duplicate"]
    assert page.rows("#text_column-rejected") == [["4", "not a domain", "It has a space in it"]]

    page = page.press("Create schedule", leave_out="on", targets=f"{typed}\nco.uk")
    assert "Lines 4, 5 are rejected" in page.errors[0]

    page.press("Create schedule")
    assert saved().targets == ["larkfield.example"]


def test_an_address_among_the_targets_is_pointed_out(form):
    assert not form.press("Preview", LEAST).texts("#addresses")
    [warning] = form.press("Preview", targets="example.com\n192.0.2.5").texts("#addresses")
    assert "an IP address: 192.0.2.5. Every source but Shodan InternetDB is skipped" in warning


def test_a_file_is_sent_once_though_its_column_is_in_doubt(form):
    file = SimpleUploadedFile("sites.csv", "a.example;b.example\r\nc.example;d.example\r\n".encode("utf-16"))
    doubt = form.press("Create schedule", LEAST, file=file)
    second_column = doubt.root.cssselect("[name=file_column]")[1].get("value")

    account = doubt.press("Create schedule", file_column=second_column)
    assert "sites.csv gives 2 targets" in account.text
    assert "sites.csv" not in account.press("Remove the file").text
    assert not Schedule.objects.exists()

    account.press("Create schedule")
    assert saved().targets == ["example.com", "b.example", "d.example"]


def test_too_many_targets_name_the_limit(form):
    page = form.press("Create schedule", name="Watch", targets="\n".join(f"d{n}.example" for n in range(10_001)))
    assert page.errors == ["Domains or IP addresses: These are 10,001 targets. A schedule takes 10,000."]
    assert len(page.root.cssselect(".reading tr")) < 300


def test_the_form_sets_no_limit_unless_one_is_typed_and_shows_a_saved_one(operator, form):
    page = form.press("Create schedule", LEAST | MONDAYS)
    assert saved().run["limit"] is None
    assert "No limit" in page.follow("Definition").text
    assert editing(operator, make_schedule(name="From the API")).value("limit") == "500"


def test_saving_an_untouched_form_changes_nothing(operator):
    run = {
        "sources": ["crtsh", "virustotal"],
        "deadline_seconds": None,
        "dns_resolvers": ["127.0.0.1:5353"],
        "start": 3,
    }
    # The second 02:30 of that day, and with seconds.
    timing = {"frequency": "weekly", "start_at": "2027-10-31T02:30:15+01:00", "timezone": "Europe/Berlin"}
    schedule = make_schedule(run=run | {"priority": "low"}, timing=timing | {"interval": 2}, overlap_policy="queue")
    form = editing(operator, schedule)
    operations.pause_schedule(schedule.id, ALICE)

    page = form.press("Save changes")

    assert page.follow("Revisions").rows("#rows")[0][2] == "Nothing in its definition."
    assert not Schedule.objects.get().enabled


def test_the_second_of_two_editors_is_told_and_loses_nothing(operator, administrator):
    schedule = make_schedule()
    second = editing(operator, schedule)
    editing(administrator, schedule).press("Save changes", targets="example.com\nadded.example")

    told = second.press("Save changes", name="Mine")
    assert "administrator replaced this schedule while you were editing" in told.errors[0]
    assert "Added added.example." in told.errors[1]
    assert (told.value("name"), saved().name) == ("Mine", "Watch")

    told.press("Save changes")
    assert (saved().number, saved().name) == (3, "Mine")


def test_authorization_is_asked_again_only_for_new_targets_or_a_higher_class(operator, form):
    asked = form.press("Create schedule", LEAST, dns_resolve="on")
    assert not Schedule.objects.exists()
    asked.press("I am authorized", {"authorization-note": "Ours"})
    schedule = Schedule.objects.get()
    assert editing(operator, schedule).press("Save changes", name="Renamed").path == f"/schedules/{schedule.id}/"

    added = editing(operator, schedule).press("Save changes", targets="example.com\nnew.example")
    assert (added.texts("#authorization li"), added.value("authorization-note")) == (["new.example"], "Ours")
    assert "Compared with the saved list: Added new.example." in added.text
    added.press("I am authorized")

    risen = editing(operator, schedule).press("Save changes", screenshot="on")
    assert risen.texts("#authorization li") == ["example.com", "new.example"]
    assert {grant.activity for grant in Grant.objects.all()} == {"P1"}
    risen.press("I am authorized")
    assert [grant.activity for grant in Grant.objects.order_by("id")] == ["P1", "P1", "P2", "P2"]


@pytest.mark.slow
def test_one_of_a_thousand_recipes_is_edited_and_the_rest_are_kept(operator, worker):
    recipe = {"url": "https://{target}/", "fields": {"title": {"css": "h1"}}, "headers": {"X-Key": "s3cret"}}
    schedule = make_schedule(
        run={"pages": [recipe | {"name": f"site-{number}"} for number in range(1000)]},
        authorization={"activity": "P2", "targets": ["example.com"]},
    )
    expected = schedule.revision.run["pages"]
    form = editing(operator, schedule)
    assert len(form.rows("#id_pages")) == 20

    editor = form.press("Remove site-0").press("Search", recipe_search="site-777").press("Edit site-777")
    tried = editor.press("Try it", {"field-0-selector": "h2"}).press("I am authorized")
    assert Run.objects.get().template.options["pages"][0]["headers"] == {"X-Key": "s3cret"}
    assert "s3cret" not in form.html + editor.html + tried.html
    page = tried.press("Save changes")

    expected[777]["fields"]["title"]["css"] = "h2"
    assert saved().run["pages"] == expected[1:]
    assert "s3cret" not in page.follow("Definition").html


@pytest.mark.parametrize(
    "typed",
    [
        {"recipe-url": "https://mine.{target}/"},
        {"targets": "example.com\nmine.example", "trial_target": "mine.example"},
    ],
)
def test_neither_a_trial_nor_saving_sends_a_saved_header_to_another_host(operator, worker, typed):
    recipe = {"name": "a", "url": "https://{target}/", "fields": {"b": {"css": "h1"}}, "headers": {"X-Key": "s3cret"}}
    schedule = make_schedule(run={"pages": [recipe]}, authorization={"activity": "P2", "targets": ["example.com"]})
    editor = editing(operator, schedule).press("Edit a")
    tried = editor.press("Try it", typed | {"trial_authorized": typed.get("trial_target", "example.com")})
    assert not Run.objects.exists()
    assert "real value" in tried.errors[0]
    refused = tried.press("Save changes")
    assert "real value" in refused.texts("#id_recipe-headers_error")[0]
    assert "real value" in refused.press("Discard").press("Save changes", targets="mine.example").errors[0]
    assert saved().number == 1
