"""A process that outlives the child, to end its browser and remove the browser's files.

Playwright starts Chromium in a process group of its own, which killing the child's group does not reach, and
a killed child cleans up nothing. The janitor has its own session too. It prints the path of a new folder,
waits for its standard input to close, which happens however the child ends, and then clears up.
"""

import os
import shutil
import signal
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path


def _browser_processes(folder: str) -> list[int]:
    """The processes that were told to keep their profile or their crash reports in the folder."""
    marks = [os.fsencode(f"{option}={folder}/") for option in ("--user-data-dir", "--database")]
    found = []
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            command = (path / "cmdline").read_bytes()
            if any(mark in command for mark in marks):
                found.append(int(path.name))
    return found


def _clear_up(folder: str) -> None:
    give_up_at = time.monotonic() + 10
    while (processes := _browser_processes(folder)) and time.monotonic() < give_up_at:
        for process in processes:
            with suppress(OSError):
                (os.killpg if os.getpgid(process) == process else os.kill)(process, signal.SIGKILL)
        time.sleep(0.05)
    shutil.rmtree(folder, ignore_errors=True)


def _serve() -> None:
    # A service manager signals every process of the service at once; this one has to go last.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    folder = tempfile.mkdtemp(prefix="harvestview-")
    try:
        print(folder, flush=True)
        sys.stdin.read()
    finally:
        _clear_up(folder)


if __name__ == "__main__":
    _serve()
