"""Room on disk for work that is too large for memory."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

_ABANDONED_AFTER_SECONDS = 24 * 3600


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A private folder for the block. It is in the data folder, because /tmp is often held in memory."""
    parent = Path(settings.HOME, "scratch")
    parent.mkdir(mode=0o700, exist_ok=True)
    for other in parent.iterdir():
        with suppress(OSError):
            if other.stat().st_mtime < time.time() - _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(other)
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        yield Path(folder)
