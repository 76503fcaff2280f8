from contextlib import contextmanager
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connections
from django.utils import timezone

from harvestview.access.models import AuditEntry
from harvestview.lib.audit import Actor
from runs import authorization, signals
from runs.models import Grant, Run
from runs.operations import retry_run
from runs.queue import lifecycle
from schedules import operations
from schedules.dispatch import claim, sync
from schedules.models import Schedule
from schedules.request import ScheduleRequest
from tests.support.visits import visit
from tests.support.work import ALICE, make_schedule, schedule_body

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker")]

BOB = Actor("bob", "pages")
TWO = ["a.example", "b.example"]


class Crash(Exception):
    pass


def covering(targets=TWO, **terms):
    permit = {"activity": "P1", "targets": targets, **terms}
    return {"targets": targets, "run": {"dns_resolve": True}, "authorization": permit}


def replace(schedule, **changes):
    return operations.replace_schedule(schedule.id, ScheduleRequest.model_validate(schedule_body(**changes)), BOB)


def withdraw(schedule, target):
    authorization.withdraw(authorization.current_grants(schedule.series).filter(target=target), BOB)


def withdraw_with_the_clock_set_back(schedule):
    with mock.patch("django.utils.timezone.now", return_value=schedule.created_at - timedelta(seconds=5)):
        withdraw(schedule, "b.example")


def in_force():
    return dict(Grant.objects.filter(withdrawn_at=None).values_list("target", "note"))


@contextmanager
def crashing_in(name):
    with mock.patch(name, side_effect=Crash), pytest.raises(Crash):
        yield


@pytest.mark.parametrize(
    ("colleague", "words"),
    [
        (lambda schedule: operations.pause_schedule(schedule.id, BOB), "has been paused meanwhile"),
        (lambda schedule: withdraw(schedule, "b.example"), "bob has withdrawn the authorization for b.example"),
        (withdraw_with_the_clock_set_back, "bob has withdrawn the authorization for b.example"),
    ],
)
def test_a_tag_from_before_a_pause_or_a_withdrawal_cannot_undo_it(api, colleague, words):
    schedule, body = make_schedule(**covering()), schedule_body(**covering())
    path = f"/schedules/{schedule.id}"
    stale = api.get(path)["ETag"]
    colleague(schedule)
    refused = api.put(path, body, headers={"If-Match": stale})
    assert (refused.status_code, words in refused.text) == (409, True)

    accepted = api.put(path, body, headers={"If-Match": api.get(path)["ETag"]})
    assert (accepted["ETag"], accepted.json()["enabled"], len(in_force())) == ('"2"', True, 2)


def test_the_revision_alone_still_serves_as_a_tag_where_nothing_is_undone(api):
    schedule = make_schedule()
    operations.pause_schedule(schedule.id, BOB)
    reply = api.put(f"/schedules/{schedule.id}", schedule_body(enabled=False), headers={"If-Match": '"1"'})
    assert reply.status_code == 200


def test_a_form_from_before_a_pause_and_a_withdrawal_undoes_neither_unasked(operator):
    schedule = make_schedule(**covering())
    form = visit(operator, f"/schedules/{schedule.id}/replace/")
    operations.pause_schedule(schedule.id, BOB)
    withdraw(schedule, "b.example")
    asked = form.press("Save changes")
    assert "bob withdrew the authorization for b.example" in asked.errors[0]
    assert list(in_force()) == ["a.example"]
    asked.press("I am authorized")
    assert (len(in_force()), Schedule.objects.get().enabled) == (2, False)


def test_new_terms_begin_a_new_grant_and_queued_runs_go_by_it(api, viewer, settings):
    settings.SLOTS = 2
    schedule = make_schedule(**covering(note="First"))
    operations.run_now(schedule.id, ALICE)
    started = lifecycle.claim("tests").run
    replace(schedule, **covering(note="Second", expires_at=timezone.now() + timedelta(days=1)))
    replace(schedule, **covering(note="Second", expires_at=Grant.objects.latest("id").expires_at))

    history = Grant.objects.filter(target="b.example").order_by("id").values_list("note", "granted_by", "replaced")
    assert list(history) == [("First", "alice", True), ("Second", "bob", False)]
    assert Run.objects.get(id=lifecycle.claim("tests").run.id).grant.note == "Second"
    told = api.get(f"/runs/{started.id}").json()["authorization"]
    assert (told["note"], told["withdrawn_at"]) == ("First", None)
    page = visit(viewer, f"/schedules/{schedule.id}/authorization/")
    assert page.texts("#rows .badge") == ["authorized", "replaced"] * 2


def test_the_retry_of_a_run_goes_by_a_grant_that_was_given_again():
    schedule = make_schedule(**covering(["a.example"]))
    operations.run_now(schedule.id, ALICE)
    withdraw(schedule, "a.example")
    assert lifecycle.claim("tests") is None
    replace(schedule, **covering(["a.example"]))
    retry = retry_run(Run.objects.get().id, ALICE)
    assert lifecycle.claim("tests").run == retry


def test_no_grant_changes_unless_its_revision_is_stored():
    schedule = make_schedule(**covering(note="First"))
    with crashing_in("schedules.models.Schedule.save"):
        replace(schedule, **covering(["c.example"]))
    claim.recover([])
    assert in_force() == dict.fromkeys(TWO, "First")


@pytest.mark.parametrize("repair", [lambda _: claim.recover([]), lambda schedule: operations.run_now(schedule.id, BOB)])
def test_a_crash_before_the_grants_is_repaired_and_undoes_no_withdrawal(repair):
    schedule = make_schedule(**covering([*TWO, "left.example"], note="First"))
    with crashing_in("schedules.dispatch.grants.finish"):
        replace(schedule, **covering([*TWO, "new.example"], note="Second"))
    withdraw(schedule, "b.example")
    pending = Schedule.objects.get().pending_grants
    repair(schedule)
    assert in_force() == {"a.example": "Second", "new.example": "Second"}
    assert AuditEntry.objects.get(action="authorized", actor="bob").detail == "P1 on a.example, new.example. Second"

    # As if the grants had been committed, and the note that they are owed had not been cleared.
    Schedule.objects.update(pending_grants=pending)
    withdraw(schedule, "new.example")
    repair(schedule)
    assert (list(in_force()), Schedule.objects.get().pending_grants) == (["a.example"], None)


def test_no_grant_outlives_its_schedule():
    deleted, lost, _ = (make_schedule(**covering([f"{name}.example"])) for name in ("deleted", "lost", "kept"))
    operations.run_now(deleted.id, ALICE)
    operations.delete_schedule(deleted.id, BOB)
    assert lifecycle.claim("tests") is None
    assert Run.objects.get().error == "Not authorized: bob withdrew the authorization."
    Schedule.objects.filter(id=lost.id).delete()
    sync.reconcile()
    assert list(in_force()) == ["kept.example"]


@pytest.mark.django_db(databases="__all__", transaction=True)
def test_no_hook_is_called_inside_a_transaction():
    open_transactions = []

    def note(**_):
        open_transactions.append([each.alias for each in connections.all() if each.in_atomic_block])

    signals.run_queued.connect(note)
    try:
        schedule = make_schedule(timing={"frequency": "once", "start_at": timezone.now()})
        claim.tick()
        operations.run_now(schedule.id, ALICE)
    finally:
        signals.run_queued.disconnect(note)
    assert open_transactions == [[], []]
