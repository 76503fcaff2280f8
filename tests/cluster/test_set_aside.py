"""A run that cannot be queued or started holds up no other."""

import pytest

from runs.models import Run, RunTemplate
from runs.operations import retry_run
from runs.queue.worker import drain
from schedules import operations
from schedules.dispatch import batches, claim
from schedules.models import Dispatch, Occurrence, Schedule
from tests.support.work import ALICE, make_schedule, queued_run

pytestmark = pytest.mark.usefixtures("worker")


@pytest.mark.django_db(databases="__all__", transaction=True)
def test_a_run_that_the_database_refuses_fails_alone_and_can_be_retried():
    schedule = make_schedule(targets=["a.example", "b.example", "c.example"])
    with Schedule.locked(schedule.id):
        occurrence = Occurrence(schedule=schedule, revision=schedule.revision, scheduled_for=schedule.created_at)
        batches.reserve(batches.Reservation(occurrence, schedule.revision.targets))
    # As when the runs database has been put back from before the reservation.
    Dispatch.objects.filter(target="b.example").update(template="missing")
    claim.submit_manual(occurrence)

    dispatches = list(Dispatch.objects.order_by("target"))
    assert [each.state for each in dispatches] == ["queued", "failed", "queued"]
    assert dispatches[1].error.startswith("Its run could not be queued. IntegrityError")
    assert drain() == 2
    retry = operations.retry_occurrence(schedule.id, occurrence.id, ALICE)
    assert list(retry.dispatches.values_list("target", "state")) == [("b.example", "queued")]


@pytest.mark.django_db(databases="__all__")
def test_a_run_that_cannot_start_fails_alone_and_can_be_retried():
    broken, sound = queued_run(limit=77), queued_run("other.example")
    template = RunTemplate.objects.filter(digest=broken.template_id)
    template.update(activities=[])
    RunTemplate.cached.cache_clear()
    assert drain() == 1

    broken.refresh_from_db()
    assert (broken.status, Run.objects.get(id=sound.id).status) == ("failed", "completed")
    assert broken.error.startswith("The run could not be started. ValueError")
    template.update(activities=["P0"])
    RunTemplate.cached.cache_clear()
    retry_run(broken.id, ALICE)
    assert drain() == 1
