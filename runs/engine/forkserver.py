"""Starts a child process for each run in about a millisecond, by forking a process that has the engine loaded.

The standard library's fork server belongs to one process and does not kill what it started. This one is shared by
all workers of a cluster, and holds each child on a leash: when the worker lets go of it, by choice or by dying, the
child's whole process group is killed.
"""

import os
import selectors
import signal
import socket
import struct
import subprocess
import sys
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from multiprocessing.connection import Connection
from typing import NoReturn

from runs.engine import child

# A child that freezes half-way through a message must not freeze its worker.
_PIPE_TIMEOUT = struct.pack("ll", 10, 0)
_FORK, _LOAD_ACTIONS = b"+", b"a"

_control: socket.socket | None = None
_process: "subprocess.Popen[bytes]"


@contextmanager
def running() -> Iterator[None]:
    """A fork server for this process and those that it forks. The block's end waits for it to clear up."""
    control = _start()
    try:
        yield
    finally:
        control.shutdown(socket.SHUT_WR)
        with suppress(subprocess.TimeoutExpired):
            _process.wait(5)


def _start() -> socket.socket:
    """Without `running`, the first child starts one, which exits after the last process that could use it."""
    global _control, _process
    _control, theirs = socket.socketpair()
    with theirs:
        _process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            # Out of reach of signals to the cluster's group, so that it lives to clear up afterwards.
            start_new_session=True,
        )
    return _control


def expect_actions() -> None:
    """Has the fork server load the actions' code, so that later children need not each load it."""
    with suppress(OSError):
        if _control:
            _control.send(_LOAD_ACTIONS)


class Child(AbstractContextManager["Child"]):
    """A worker's end of one child process. Leaving the `with` block kills whatever is left of it."""

    def __init__(self) -> None:
        pipe, child_pipe = socket.socketpair()
        self._leash, child_leash = socket.socketpair()
        with child_pipe, child_leash:
            ends = [child_pipe.fileno(), child_leash.fileno()]
            try:
                socket.send_fds(_control or _start(), [_FORK], ends)
            except OSError:  # The fork server has died.
                socket.send_fds(_start(), [_FORK], ends)
        for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
            pipe.setsockopt(socket.SOL_SOCKET, option, _PIPE_TIMEOUT)
        self.pipe = Connection(pipe.detach())

    def ask_to_stop(self) -> None:
        with suppress(OSError):
            self._leash.send(b"!")

    def kill(self) -> None:
        self._leash.close()
        self.pipe.close()

    def __exit__(self, *_: object) -> None:
        self.kill()


def _serve() -> None:
    child.preload()
    control = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    watched = selectors.PollSelector()
    watched.register(control, selectors.EVENT_READ)
    # A child is reaped only after its leash is gone. Until then its ID cannot pass to another process.
    killed: list[int] = []
    while watched.get_map():
        for key, _ in watched.select(timeout=0.05 if killed else None):
            if key.fileobj is control:
                _accept(control, watched)
            elif os.read(key.fd, 1):
                os.kill(key.data, signal.SIGTERM)
            else:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(key.data, signal.SIGKILL)
                watched.unregister(key.fd)
                os.close(key.fd)
                killed.append(key.data)
        killed = [pid for pid in killed if not os.waitpid(pid, os.WNOHANG)[0]]


def _accept(control: socket.socket, watched: selectors.BaseSelector) -> None:
    request, ends, _, _ = socket.recv_fds(control, 1, 2)
    if request == _FORK:
        _fork(*ends, watched=watched)
    elif request == _LOAD_ACTIONS:
        child.preload_actions()
    else:
        watched.unregister(control)


def _fork(pipe: int, leash: int, *, watched: selectors.BaseSelector) -> None:
    pid = os.fork()
    if pid == 0:
        _be_child(pipe, inherited=[leash, *(key.fd for key in watched.get_map().values())])
    # Both sides set the group, so that it exists whichever of them runs first.
    with suppress(OSError):
        os.setpgid(pid, pid)
    os.close(pipe)
    watched.register(leash, selectors.EVENT_READ, pid)


def _be_child(pipe: int, inherited: list[int]) -> NoReturn:
    try:
        os.setpgid(0, 0)
        for descriptor in inherited:
            os.close(descriptor)
        os.set_inheritable(pipe, False)
        child.serve(Connection(pipe))
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve()
