"""However a real child ends, its browser and the browser's files go with it."""

import re
import signal
import threading
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from runs.engine.forkserver import Child
from tests.support.engine import Transcript, listen, make_job
from tests.support.installation import wait_for
from tests.support.pages import LOOPBACK, logging_browser, needs_chromium, recipe

pytestmark = needs_chromium


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


# The child's alarm kills its whole group, as a worker does when asking has not helped.
ENDINGS = {
    "cancel": lambda child, process: child.ask_to_stop(),
    "deadline": lambda child, process: process.send_signal(signal.SIGALRM),
    "SIGKILL": lambda child, process: process.kill(),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_nothing_of_the_browser_outlives_the_child(ending, site, tmp_path):
    asked, released = threading.Event(), threading.Event()
    site.pages["/"] = lambda request: asked.set() or str(released.wait(60))
    program, launches = logging_browser(tmp_path)
    environment = LOOPBACK | {"HARVESTVIEW_BROWSER": str(program)}
    with Child() as child:
        child.pipe.send(make_job(environment, target=site.address, pages=[recipe(site.url(), render=True)]))
        transcript = Transcript()
        while not asked.is_set():
            if child.pipe.poll(0.02):
                listen(child.pipe, transcript, until=lambda message: True)
            assert not transcript.finished
        browser = psutil.Process(int(launches.read_text()))
        process = browser.parent().parent()
        started = [process, *process.children(recursive=True)]
        folder = Path(re.search(r"--user-data-dir=(\S+)", " ".join(browser.cmdline()))[1]).parent
        assert folder.name.startswith("harvestview-")
        assert folder.exists()

        ENDINGS[ending](child, process)
        wait_for(lambda: not any(map(is_alive, started)), "the browser to end")
        assert not folder.exists()
    released.set()
