"""Gives memory back after heavy work, so that an installation at rest stays small. Python alone seldom does."""

import ctypes
import math
import threading
import time
from datetime import timedelta
from typing import Any

from django.core.signals import request_finished, request_started
from django.db import connections
from django_q.conf import Conf
from django_q.signals import post_execute_in_worker

_BUSY_TASK = timedelta(seconds=0.08)
_QUIET_SECONDS = 2
# Tidying slows the thread's next request, which matters less among writes than among pages.
_HEAVY_READ_SECONDS = 0.3
_HEAVY_WRITE_SECONDS = 0.03
_M_ARENA_MAX = -8


def retire_busy_workers() -> None:
    """Has a worker replaced by a fresh fork once it has been busy and things are quiet again."""
    busy_at = math.inf

    def after_task(task: dict[str, Any], **_: Any) -> None:
        nonlocal busy_at
        if task["stopped"] - task["started"] > _BUSY_TASK:
            busy_at = time.monotonic()
        elif time.monotonic() > busy_at + _QUIET_SECONDS:
            Conf.MAX_RSS = 1  # django-q2 recycles a worker that is over its limit.

    post_execute_in_worker.connect(after_task, weak=False)


def tidy_after_heavy_requests() -> None:
    """Each web thread's SQLite connections would otherwise keep megabytes of pages and statements for ever."""
    request = threading.local()
    libc = ctypes.CDLL(None)
    # glibc keeps what is freed until it is asked, and never shrinks the heap that it would give each thread.
    if is_glibc := hasattr(libc, "malloc_trim"):
        libc.mallopt(_M_ARENA_MAX, 1)

    def started(environ: dict[str, Any], **_: Any) -> None:
        allowed = _HEAVY_READ_SECONDS if environ["REQUEST_METHOD"] == "GET" else _HEAVY_WRITE_SECONDS
        request.heavy_at = time.thread_time() + allowed

    def finished(**_: Any) -> None:
        # A file that took a while to send is closed by waitress's own thread, which began no request.
        if time.thread_time() > getattr(request, "heavy_at", math.inf):
            for database in connections.all(initialized_only=True):
                if database.vendor == "sqlite":
                    database.close()
            if is_glibc:
                libc.malloc_trim(0)

    request_started.connect(started, weak=False)
    request_finished.connect(finished, weak=False)
