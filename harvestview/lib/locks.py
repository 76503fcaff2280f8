"""File locks among the processes of one machine. The kernel releases them when their process dies."""

import fcntl
import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from django.conf import settings


def _folder() -> Path:
    folder = Path(settings.HOME, "locks")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def exclusive(name: str, *, wait: bool = False) -> AbstractContextManager[bool]:
    """Holds the lock `name` for the block, and gives False if another process has it."""
    return _held(name, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))


def shared(name: str) -> AbstractContextManager[bool]:
    """As `exclusive`, but any number of processes may share it."""
    return _held(name, fcntl.LOCK_SH | fcntl.LOCK_NB)


@contextmanager
def _held(name: str, mode: int) -> Iterator[bool]:
    with os.fdopen(os.open(_folder() / name, os.O_CREAT | os.O_RDWR | os.O_NOFOLLOW, 0o600)) as file:
        try:
            fcntl.flock(file, mode)
            acquired = True
        except BlockingIOError:
            acquired = False
        yield acquired


@contextmanager
def lease_holder() -> Iterator[str]:
    """A name to take leases under. If the block fails or its process dies, `dead_holders` gives the name.

    That lets a machine free its own leases at once. Other machines wait for them to expire.
    """
    name = uuid.uuid4().hex
    with exclusive(f"{name}.new"):
        # Locked first and named afterwards, so that it is never seen unlocked while in use.
        path = (_folder() / f"{name}.new").rename(_folder() / f"{name}.holder")
        yield name
        path.unlink()


def dead_holders() -> list[str]:
    """This machine's lease holders that ended badly."""
    return [path.stem for path in _folder().glob("*.holder") if _is_abandoned(path)]


def live_holders() -> list[str]:
    return [path.stem for path in _folder().glob("*.holder") if not _is_abandoned(path) and path.exists()]


def forget(holders: Iterable[str]) -> None:
    """For dead holders, once every lease that they could have had is freed."""
    for name in holders:
        (_folder() / f"{name}.holder").unlink(missing_ok=True)


def _is_abandoned(path: Path) -> bool:
    try:
        with path.open() as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            return path.exists()
    except (BlockingIOError, FileNotFoundError):
        return False
