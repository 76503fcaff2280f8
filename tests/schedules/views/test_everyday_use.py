"""What goes wrong when time passes, a colleague acts or a sign-in expires while someone is working."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from harvestview.access.models import AuditEntry
from runs.models import Grant, Heartbeat, Run
from runs.queue.worker import drain
from schedules import operations
from schedules.dispatch.claim import tick
from schedules.models import Occurrence, Schedule
from schedules.request import ScheduleRequest
from tests.support.people import PASSWORD
from tests.support.providers import Answer
from tests.support.visits import Visit, visit
from tests.support.work import ALICE, DAILY, make_schedule, schedule_body

pytestmark = pytest.mark.django_db(databases="__all__")


def page_of(client, schedule, tab="", **query):
    return visit(client, f"/schedules/{schedule.id}/{tab}", query)


def replace(schedule, **changes):
    return operations.replace_schedule(schedule.id, ScheduleRequest.model_validate(schedule_body(**changes)), ALICE)


def made_an_hour_ago(frequency, **changes):
    with time_machine.travel(timezone.now() - timedelta(hours=1)):
        return make_schedule(
            timing={"frequency": frequency, "start_at": timezone.now() + timedelta(minutes=9)}, **changes
        )


@pytest.mark.parametrize("where", ["page", "list", "admin"])
def test_resuming_asks_before_a_time_that_has_passed_fires(operator, worker, where):
    schedule = made_an_hour_ago("once", enabled=False)
    action = {"action": "resume", "_selected_action": schedule.id, "index": 0}
    asked = {
        "page": lambda: page_of(operator, schedule).press("Resume"),
        "list": lambda: visit(operator, "/schedules/").press("Resume", schedule=[schedule.id]),
        "admin": lambda: Visit(operator, operator.post("/admin/schedules/schedule/", action)),
    }[where]()
    tick()
    assert not Occurrence.objects.exists()

    asked.press("Resume and run now")
    tick()
    assert "late. The schedule was paused at its time" in page_of(operator, schedule).text


def test_a_revision_says_what_changed_and_can_be_opened(viewer):
    schedule, targets = make_schedule(), [f"d{number}.example" for number in range(8)]
    timing = DAILY | {"start_at": "2100-02-01T09:00:00Z"}
    replace(schedule, name="Guard", targets=targets, timing=timing, run={"sources": ["certspotter"], "limit": None})

    page = page_of(viewer, schedule, "revisions/")
    assert "and 3 more" in page.text
    assert page.follow("Revision 2").texts("#differences li") == [
        f"Added {', '.join(targets)}.",
        "Removed example.com.",
        "Name: from “Watch” to “Guard”.",
        "Starting on: from 2100-01-01 09:00 UTC to 2100-02-01 09:00 UTC.",
        "Sources: added certspotter.",
        "Sources: removed crtsh.",
        "Limit: from 500 to none.",
    ]
    assert "crtsh" in page.follow("Revision 1").texts("#rows .pairs")[0]


def test_a_retry_after_an_edit_says_what_it_asks_and_asks_that(operator, worker, providers):
    providers.script("crtsh", Answer(404))
    targets, sources = ["kept.example", "left.example"], ["certspotter", "crtsh"]
    permit = {"activity": "P1", "targets": targets}
    schedule = make_schedule(targets=targets, run={"sources": sources, "dns_resolve": True}, authorization=permit)
    first = operations.run_now(schedule.id, ALICE)
    drain()
    second = operations.retry_occurrence(schedule.id, first.id, ALICE)
    drain()
    replace(schedule, targets=["kept.example"], run={"sources": sources, "limit": 7})

    asked = page_of(operator, schedule, f"occurrences/{second.id}/").press("Retry 1 incomplete")
    assert "answered yet: certspotter, crtsh. It uses the options of revision 2" in asked.text
    assert "It leaves out left.example" in asked.text
    asked.press("Retry")
    run = Run.objects.get(status="queued")
    assert (run.target, run.template.sources, run.template.options["limit"]) == ("kept.example", ["crtsh"], 7)
    providers.script("crtsh")
    drain()
    assert Run.objects.get(id=run.id).evidence_status == "complete"


def test_no_retry_is_offered_for_targets_that_have_left(operator, worker):
    schedule = make_schedule()
    operations.cancel_occurrence(schedule.id, operations.run_now(schedule.id, ALICE).id, ALICE)
    replace(schedule, targets=["other.example"])
    page = page_of(operator, schedule)
    assert not page.texts("[id^=retry-]")
    assert "1 incomplete target has left the schedule" in page.text


def test_the_terms_of_an_authorization_outlive_a_conflict(operator):
    schedule = make_schedule()
    asked = page_of(operator, schedule, "replace/").press("Save changes", dns_resolve="on")
    replace(schedule, name="Theirs")
    terms = {"authorization-note": "Contract 7", "authorization-expires_at": "2100-01-01T00:00"}
    asked.press("I am authorized", terms).press("Save changes").press("I am authorized")
    assert [(grant.note, grant.expires_at.year) for grant in Grant.objects.all()] == [("Contract 7", 2100)]


def test_a_form_outlives_its_schedule(operator):
    schedule = make_schedule()
    form = page_of(operator, schedule, "replace/")
    operations.delete_schedule(schedule.id, ALICE)
    told = form.press("Save changes", name="Typed")
    assert "was deleted while you were editing" in told.errors[0]
    assert not Schedule.objects.exists()
    told.press("Create schedule")
    assert Schedule.objects.get().name == "Typed"


def test_a_form_outlives_its_sign_in(operator):
    schedule = make_schedule()
    fields = dict(page_of(operator, schedule, "replace/").root.get_element_by_id("schedule-form").form_values())
    stranger = Client()
    refused = stranger.post(
        f"/schedules/{schedule.id}/replace/", fields | {"name": 'Typed "&" <b>', "password": "hush"}
    )
    assert (refused.status_code, "hush" in refused.text) == (401, False)

    refused.status_code = 200
    mistyped = Visit(stranger, refused).press("Sign in", username="operator", password="wrong")
    offer = mistyped.press("Sign in", password=PASSWORD)
    assert Schedule.objects.get().name == "Watch"
    offer.press("Send it again")
    assert Schedule.objects.get().name == 'Typed "&" <b>'


def test_a_late_occurrence_says_that_it_had_no_worker(viewer, worker):
    schedule = made_an_hour_ago("daily")
    Heartbeat.objects.update(worker=False)
    tick()
    Heartbeat.objects.update(worker=True)
    Schedule.objects.update(claimed_until=None)
    tick()
    assert "late. No worker was available." in page_of(viewer, schedule).text


def test_a_start_in_the_past_is_neither_late_nor_missed(viewer, worker):
    schedule = make_schedule(timing=DAILY | {"start_at": "2020-01-01T09:00:00Z"})
    tick()
    [row] = page_of(viewer, schedule).texts("#rows tbody tr")
    assert "Its start lay in the past" in row
    assert ("late" in row, "missed" in row, " late." in visit(viewer, "/").text) == (False, False, False)


def test_each_outcome_finds_the_occurrences_that_are_shown_with_it(viewer, worker, providers):
    schedule = make_schedule(targets=["a.example", "b.example"])
    for target in (None, "a.example", "b.example"):
        if target:
            providers.script("crtsh", Answer(404), target=target)
        operations.run_now(schedule.id, ALICE)
        drain()
    operations.cancel_occurrence(schedule.id, operations.run_now(schedule.id, ALICE).id, ALICE)
    for outcome in ("complete", "partial", "failed", "cancelled"):
        assert page_of(viewer, schedule, outcome=outcome).texts("#rows .badge") == [outcome]


def test_more_schedules_lead_to_the_list_of_their_kind(viewer, worker):
    make_schedule(name="On time")
    for number in range(7):
        made_an_hour_ago("daily", name=f"Late {number}")
    for _ in ("overdue", "behind"):
        assert sorted(visit(viewer, "/").follow("2 more").texts("tbody th a")) == [f"Late {n}" for n in range(7)]
        tick()


def test_only_the_schedules_that_were_changed_are_counted(operator):
    ids = [make_schedule(enabled=enabled).id for enabled in (True, False)]
    page = visit(operator, "/schedules/").press("Pause", schedule=ids)
    assert "Paused 1 schedule. Left 1 schedule alone: already paused." in page.text


def test_the_form_says_that_a_schedule_is_paused_and_that_a_name_is_taken(operator):
    make_schedule(name="Shops")
    form = page_of(operator, make_schedule(enabled=False), "replace/")
    assert "When it would run Nothing runs while it is paused." in form.text
    assert not form.texts("#namesake")
    assert form.press("Preview", name="shops ").texts("#namesake")
    assert "Another schedule is also named shops" in form.press("Save changes", name="shops").text


def test_a_pause_by_replacement_is_audited_and_a_renamed_schedule_has_one_trail(api, administrator):
    schedule = make_schedule(name="Before")
    make_schedule(name="Unrelated")
    api.put(f"/schedules/{schedule.id}", schedule_body(name="After", enabled=False))
    api.put(f"/schedules/{schedule.id}", schedule_body(name="After"))
    trail = AuditEntry.objects.filter(identifier=schedule.series).order_by("id").values_list("action", flat=True)
    assert list(trail) == ["created", "replaced", "renamed", "paused", "replaced", "resumed"]
    for name in ("Before", "After"):
        page = visit(administrator, "/audit/", {"q": name})
        assert len(page.rows("#audit")) == len(page.follow(name).rows("#audit")) == 6
