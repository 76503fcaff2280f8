from datetime import timedelta

import pytest
import time_machine
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.utils import timezone
from django_q.models import Task

from harvestview.operating import leftovers
from runs.models import Heartbeat
from runs.queue import health


@pytest.mark.django_db(databases="__all__")
def test_what_has_expired_goes_and_the_rest_stays(viewer):
    now = timezone.now()
    long_ago = now - timedelta(days=8)
    Session.objects.bulk_create(Session(session_key=f"old{n}", expire_date=long_ago) for n in range(5001))
    for name, at in (("old", long_ago), ("new", now)):
        AccessAttempt.objects.create(username=name, failures_since_start=1)
        AccessAttempt.objects.filter(username=name).update(attempt_time=at)
        Task.objects.create(id=name, started=at, stopped=at, success=False)
        Heartbeat.objects.create(holder=name, scheduler=True, worker=True, beat_at=at)
    leftovers.remove()
    assert (AccessAttempt.objects.get().username, Task.objects.get().id, Heartbeat.objects.get().holder) == ("new",) * 3
    assert (Session.objects.count(), viewer.get("/").status_code) == (1, 200)


@pytest.mark.django_db(databases="__all__")
def test_a_machine_whose_clock_is_days_ahead_leaves_live_heartbeats():
    health.beat("another machine")
    with time_machine.travel(timezone.now() + timedelta(days=3)):
        leftovers.remove()
    assert Heartbeat.objects.get().holder == "another machine"
