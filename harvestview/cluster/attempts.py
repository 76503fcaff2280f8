"""Runs one step of a task. One that keeps failing becomes a fault of the installation, until it succeeds."""

import logging
import socket
import time
from collections.abc import Callable
from datetime import timedelta

from django.db import Error
from django.utils.text import slugify
from django_q.exceptions import TimeoutException

from harvestview.lib.encryption import BadKey
from harvestview.lib.errors import Refused
from harvestview.lib.steps import cause_of
from harvestview.operating.watch import READ_THE_LOG
from schedules.alerts import faults

logger = logging.getLogger(__name__)

_REPORT_AGAIN_SECONDS = 30
_PATIENCE = timedelta(minutes=1)

_reported_at: dict[tuple[str, type], float] = {}


def attempt(what: str, step: Callable[[], object], *, per_machine: bool = True) -> bool:
    """`what` begins a sentence. A step that the machines take in turn is not `per_machine`."""
    name, host = slugify(what), socket.gethostname() if per_machine else ""
    failure: BaseException | None = None
    try:
        step()
    except (Exception, TimeoutException) as error:
        report(what, failure := error)
    try:
        if failure is None:
            faults.clear(name, host=host)
        else:
            reason = f"{what} keeps failing{host and f' on {host}'}. {cause_of(failure)}"
            faults.note(name, reason, READ_THE_LOG, patience=_PATIENCE, host=host)
    except Error as error:
        report("Keeping track of faults", error)
    if isinstance(failure, TimeoutException):
        raise failure  # so that django-q2 replaces the worker
    return failure is None


def report(what: str, error: BaseException) -> None:
    """Logs a failure, though not for each of the many tries a second that meet it while a database is away."""
    kind = ("" if isinstance(error, Error) else what, type(error))
    if time.monotonic() > _reported_at.get(kind, float("-inf")) + _REPORT_AGAIN_SECONDS:
        _reported_at[kind] = time.monotonic()
        reason, is_plain = " ".join(str(error).split()), isinstance(error, Error | BadKey | Refused)
        logger.error("%s failed: %s", what, reason, exc_info=None if is_plain else error)
