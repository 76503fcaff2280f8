"""What the cluster does every few seconds costs the same, however much is stored or waiting."""

import uuid
from datetime import timedelta

import pytest
from django.db import connections
from django.utils import timezone

from harvestview.cluster import broker, tasks
from harvestview.lib.bulk import insert_rows
from harvestview.operating import watch
from runs.allowances.models import Hold
from runs.inventory import projection
from runs.models import Run
from runs.queue import holds
from runs.queue.worker import drain
from schedules import operations
from schedules.alerts import channels, faults, outbox, review
from schedules.alerts.models import Delivery, FollowUpDigest
from schedules.models import Dispatch
from schedules.reports import weekly
from tests.support.work import ALICE, finished_run, make_schedule

STEPS = {
    **{f"looking for work to {wake_up.task.__name__}": wake_up.wanted for wake_up in broker._WAKE_UPS},
    **{condition.name: condition.reason for condition in watch.CONDITIONS},
    **{
        step.__name__: step
        for step in (tasks.release_dead_holders, holds.release, review.review, weekly.send_due, projection.catch_up)
    },
    "announce": faults.announce,
    "deliver": outbox.deliver,
}


def pile_up(occurrence, channel, count):
    """So many follow-ups that are held, as many that have ended and await the daily digest, and as many old alerts."""
    now, template = timezone.now(), occurrence.dispatches.first().template
    ended = {"status": "completed", "started_at": now, "completed_at": now, "inventory_position": 1}
    for state, fields in (("completed", ended), ("queued", {"held_for": "certspotter"})):
        rows = [(run_id := uuid.uuid4(), f"{run_id}.example") for _ in range(count)]
        insert_rows(Run, ("id", "target"), rows, template=template, created_at=now, **fields)
        owners = {"occurrence": occurrence.id, "schedule": occurrence.schedule_id, "follow_up": "certspotter"}
        times = dict.fromkeys(("scheduled_for", "created_at", "updated_at"), now)
        insert_rows(Dispatch, ("run_id", "target"), rows, state=state, has_run=True, **owners, **times)
    insert_rows(Hold, ("run", "target"), rows, source="certspotter", unanswered_since=now)
    sent = {"channel": channel.id, "alert": {}, "state": "sent", "created_at": now - timedelta(days=1)}
    insert_rows(Delivery, ["alert_id"], [row[:1] for row in rows], **sent)


def instructions(step):
    """Those of SQLite's virtual machine, which do not depend on how busy the computer is."""
    counted = []
    for database in connections.all():
        database.connection.set_progress_handler(lambda: counted.append(1), 10)
    try:
        step()
    finally:
        for database in connections.all():
            database.connection.set_progress_handler(None, 0)
    return 10 * len(counted)


@pytest.mark.django_db(databases="__all__")
def test_no_frequent_step_reads_more_as_follow_ups_and_history_pile_up(worker, providers, configure):
    configure(HARVESTVIEW_SOURCE_CERTSPOTTER_RATE="1/hour")
    finished_run(sources=["certspotter"])  # It uses up the allowance.
    channel = channels.add("hook", "webhook", "http://127.0.0.1:9/", ALICE)
    occurrence = operations.run_now(make_schedule(alerts={"channels": ["hook"]}).id, ALICE)
    drain()  # A search that finds a run to start ends early.
    FollowUpDigest.objects.update(made_at=timezone.now())

    def costs_after(count):
        pile_up(occurrence, channel, count)
        for step in STEPS.values():
            step()
        assert Hold.objects.filter(released=False).count() >= count
        # On PostgreSQL this only shows that the steps work.
        return {name: instructions(step) for name, step in STEPS.items() if connections["runs"].vendor == "sqlite"}

    few, many = costs_after(10), costs_after(2000)
    assert {name: (few[name], cost) for name, cost in many.items() if cost > few[name] + 500} == {}
