"""A run's one headless Chromium, driven from a thread of its own.

A cancel or a deadline raises in the child's main thread, which Playwright's synchronous API does not survive.
With the asynchronous API elsewhere, the main thread only ever waits, and every step can be given a time limit.
"""

import asyncio
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

from playwright import async_api as playwright

from runs.engine.crawl import janitor
from runs.engine.crawl.failure import PageFailure
from runs.engine.stop import Interrupted

_T = TypeVar("_T")

UNWANTED_FEATURES = "--disable-features=" + ",".join(
    (
        # Even headless, each window would spend a second on drawing its address bar's suggestions.
        *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "AimEnabled", "LensOverlay"),
        # This flag replaces Playwright's own, so it also names what upsets Playwright or contacts others unasked.
        *("AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync", "PaintHolding"),
        *("DestroyProfileOnBrowserClose", "ThirdPartyStoragePartitioning"),
        *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable"),
        *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch", "Translate"),
    )
)
_FLAGS = (
    UNWANTED_FEATURES,
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    # A tunnel carries TCP only, and UDP would go round it.
    "--disable-quic",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    # Each context has a tunnel. What Chromium asks for on its own account goes to a proxy it cannot find.
    "--proxy-server=socks5://nowhere.invalid",
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
# The browser runs other people's code, so it is not given the provider keys and database URLs.
_INHERITED = ("PATH", "HOME", "LANG", "TZ", "LD_LIBRARY_PATH", "FONTCONFIG_FILE", "FONTCONFIG_PATH")
_LAUNCH_MS = 60_000
_CLOSE_SECONDS = 1


class Browser:
    """Started by the first page that needs it, and again if it has crashed."""

    def __init__(self, program: str) -> None:
        self._program = program
        self._driver: playwright.Playwright | None = None
        self._chromium: playwright.Browser | None = None
        self.sandboxed = os.geteuid() != 0
        self._janitor = subprocess.Popen(
            [sys.executable, "-I", "-S", janitor.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            text=True,
        )
        assert self._janitor.stdout
        self._folder = self._janitor.stdout.readline().strip()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._turn, name="browser", daemon=True).start()

    def call(self, work: Coroutine[Any, Any, _T], stopping: threading.Event) -> _T:
        """Do the work in the browser's thread, and abandon it if the run is stopping."""
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        done = threading.Event()
        future.add_done_callback(lambda _: done.set())
        try:
            while not done.wait(0.1):
                if stopping.is_set():
                    raise Interrupted
            return future.result()
        finally:
            future.cancel()

    async def chromium(self) -> playwright.Browser:
        if self._chromium and self._chromium.is_connected():
            return self._chromium
        try:
            self._driver = self._driver or await self._start_driver()
            if self.sandboxed:
                # Most containers forbid the namespaces that Chromium's sandbox is made of.
                with suppress(playwright.Error):
                    return await self._launch(self._driver)
                self.sandboxed = False
            return await self._launch(self._driver)
        except (playwright.Error, OSError) as error:
            detail = f"{self._program} did not start: {first_line(error)}"
            raise PageFailure("browser-unavailable", detail) from None

    def close(self) -> None:
        try:
            with suppress(TimeoutError):
                asyncio.run_coroutine_threadsafe(self._stop_driver(), self._loop).result(_CLOSE_SECONDS)
        finally:
            self._janitor.communicate()
            self._loop.call_soon_threadsafe(self._loop.stop)

    def _turn(self) -> None:
        # Abandoned pages leave tasks that fail when the browser goes, and that is no news.
        self._loop.set_exception_handler(lambda loop, context: None)
        self._loop.run_forever()
        self._loop.close()

    async def _start_driver(self) -> playwright.Playwright:
        # The driver makes the browser's profile in its temporary folder, and takes no option for where.
        previous = os.environ.get("TMPDIR")
        os.environ["TMPDIR"] = self._folder
        try:
            return await playwright.async_playwright().start()
        finally:
            if previous is None:
                del os.environ["TMPDIR"]
            else:
                os.environ["TMPDIR"] = previous

    async def _launch(self, driver: playwright.Playwright) -> playwright.Browser:
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        folders = dict.fromkeys(("TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), self._folder)
        self._chromium = await driver.chromium.launch(
            executable_path=self._program,
            args=_FLAGS,
            ignore_default_args=["--disable-popup-blocking"],
            chromium_sandbox=self.sandboxed,
            env={**inherited, **folders},
            timeout=_LAUNCH_MS,
        )
        return self._chromium

    async def _stop_driver(self) -> None:
        if self._driver:
            await self._driver.stop()


async def in_thread(work: Callable[[], None]) -> None:
    """Like `asyncio.to_thread`, whose threads would hold up the exit of a cancelled child."""
    future: Future[None] = Future()
    future.set_running_or_notify_cancel()

    def do() -> None:
        try:
            work()
            future.set_result(None)
        except Interrupted:
            future.set_exception(asyncio.CancelledError())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=do, daemon=True).start()
    await asyncio.wrap_future(future)


def first_line(error: Exception) -> str:
    """Playwright's messages start with the method that failed and end with its log."""
    line = str(error).partition("\n")[0]
    return line.partition(": ")[2] or line
