"""Keeps forked services alive, and makes sure that none outlives it.

It has one thread and holds no database connection, which is what makes forking it safe.
"""

import fcntl
import gc
import logging
import os
import select
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

from django.db import connections

logger = logging.getLogger(__name__)

_LOOK_SECONDS = 0.1
_RESTART_SECONDS = 1
# Longer than a worker needs to stop its child and store what it found.
_STOP_SECONDS = 5
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

Pulse = Callable[[], None]

# Set before the services are forked.
_supervisor: int


@dataclass
class Service:
    """`run` never returns. It calls the pulse once it is ready, and then within every `stale_after` seconds."""

    name: str
    run: Callable[[Pulse], None]
    stale_after: float = float("inf")


class _Group:
    """One start of a service: a process group, on a lifeline."""

    def __init__(self, service: Service, others: Sequence["_Group"]) -> None:
        self.service = service
        self.is_ready = False
        self.started_at = self._pulsed_at = time.monotonic()
        lifeline, self._lifeline = os.pipe()
        self.pulses, pulse = os.pipe()
        connections.close_all()
        # A collection would touch, and so copy, every page that the forks could share: about 25 MB more at rest.
        gc.freeze()
        self._pid = os.fork()
        if self._pid == 0:
            for group in (self, *others):
                group._close()
            _be_service(service, lifeline, pulse)
        os.close(lifeline)
        os.close(pulse)
        with suppress(OSError):  # Both sides set the group, so that it exists whichever of them runs first.
            os.setpgid(self._pid, self._pid)

    def fault(self) -> str:
        """Takes in its pulses, and says why it needs a restart, if it does."""
        if select.select([self.pulses], [], [], 0)[0] and os.read(self.pulses, 4096):
            self.is_ready, self._pulsed_at = True, time.monotonic()
        # Left unreaped, so that its ID cannot pass to another process before the group is killed.
        if os.waitid(os.P_PID, self._pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            return "has stopped"
        if time.monotonic() - self._pulsed_at > self.service.stale_after:
            return "has stopped answering"
        return ""

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._pid, number)

    def end(self, grace: float = 0) -> None:
        self._await_last_process(grace)
        self.signal(signal.SIGKILL)
        self._await_last_process(_STOP_SECONDS)
        os.waitpid(self._pid, 0)
        self._close()

    def _await_last_process(self, seconds: float) -> None:
        # Every process of the group holds the other end of this pipe.
        deadline = time.monotonic() + seconds
        while select.select([self.pulses], [], [], max(0, deadline - time.monotonic()))[0]:
            if not os.read(self.pulses, 4096):
                return

    def _close(self) -> None:
        os.close(self._lifeline)
        os.close(self.pulses)


def _be_service(service: Service, lifeline: int, pulses: int) -> NoReturn:
    def pulse() -> None:
        with suppress(OSError):
            os.write(pulses, b".")

    try:
        os.setpgid(0, 0)
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        _die_with(lifeline)
        os.set_blocking(pulses, False)
        service.run(pulse)
    except BaseException:
        logger.exception("The %s failed.", service.name)
    finally:
        os._exit(1)


def _die_with(lifeline: int) -> None:
    """Has the kernel signal this whole group when the pipe's other end closes, however the supervisor ended."""
    signal.signal(signal.SIGIO, lambda *_: os._exit(1))
    if hasattr(fcntl, "F_SETSIG"):  # Linux can send a signal that reaches a frozen process too.
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([lifeline], [], [], 0)[0]:
        os._exit(1)


def stop_everything() -> None:
    """For any process of a service, when starting that service again would not help."""
    os.kill(_supervisor, signal.SIGTERM)


def supervise(services: Sequence[Service], on_ready: Callable[[], None]) -> None:
    """Starts each service once the one before it is ready, and keeps them going until a signal says to stop."""
    global _supervisor
    _supervisor = os.getpid()
    stop: list[int] = []
    for number in _STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup keeps working
            signal.signal(number, lambda number, _: stop.append(number))
    waiting, groups, announced = list(services), list[_Group](), False
    try:
        while not stop:
            for group in list(groups):
                if (fault := group.fault()) and time.monotonic() > group.started_at + _RESTART_SECONDS:
                    logger.error("The %s %s, and is being started again.", group.service.name, fault)
                    groups.remove(group)
                    group.end()
                    groups.append(_Group(group.service, groups))
            if all(group.is_ready for group in groups):
                if waiting:
                    groups.append(_Group(waiting.pop(0), groups))
                elif not announced:
                    on_ready()
                    announced = True
            time.sleep(_LOOK_SECONDS if announced else _LOOK_SECONDS / 10)
    finally:
        for group in groups:
            group.signal(signal.SIGTERM)
        for group in groups:
            group.end(grace=_STOP_SECONDS)
