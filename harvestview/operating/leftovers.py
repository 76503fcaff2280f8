"""Removes what has expired and is no part of anyone's history, so that it goes whatever HARVESTVIEW_KEEP_DAYS says."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models.functions import Now
from django.utils import timezone
from django_q.models import Task

from harvestview.lib.bulk import delete_in_steps
from runs.models import Heartbeat


def remove() -> None:
    now = timezone.now()
    delete_in_steps(Session.objects.filter(expire_date__lt=now))
    delete_in_steps(AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME))
    # django-q2 stores only the tasks that failed, and never removes those.
    delete_in_steps(Task.objects.filter(success=False, stopped__lt=now - timedelta(days=7)))
    # By the clock that wrote them, or a machine whose own is ahead would remove the heartbeats of live ones.
    delete_in_steps(Heartbeat.objects.filter(beat_at__lt=Now() - timedelta(days=1)))
