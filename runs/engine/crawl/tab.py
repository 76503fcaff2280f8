"""A browser context in which pages are opened one at a time, under the rules of a plain fetch."""

import asyncio
import random
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urlsplit

from playwright import async_api as playwright

from runs.engine.crawl import links
from runs.engine.crawl.browser import Browser, first_line, in_thread
from runs.engine.crawl.failure import PageFailure
from runs.engine.crawl.fetching import MAX_REDIRECTS, too_many_redirects
from runs.engine.crawl.installation import check_browser
from runs.engine.crawl.tunnel import Tunnel
from runs.engine.crawl.visit import Visit
from runs.engine.execution import Execution
from runs.engine.http.addresses import dial
from runs.engine.http.client import REDIRECTS, refusal
from runs.engine.http.reply import wait_seconds
from runs.engine.messages import Rate, RequestReport
from runs.engine.names import DEFAULT_PORTS

_T = TypeVar("_T")

RENDER_SECONDS = 20.0
_CLOSE_SECONDS = 5
# Each request starts afresh the half second that Chromium gives a frozen page.
_ASK_AGAIN_SECONDS = 1


@dataclass(frozen=True, kw_only=True)
class Rules:
    # Raises `PageFailure` for a URL that the page may not go to, and otherwise gives the pace.
    admit: Callable[[str], Rate | None]
    headers_for: Callable[[str], Mapping[str, str]] = lambda url: {}
    # Raises `PageFailure` for an answer that is not worth drawing, given its URL, status and headers.
    check_answer: Callable[[str, int, Mapping[str, str]], None] = lambda url, status, headers: None
    verify_certificates: bool = True


class Tab:
    def __init__(self, execution: Execution, rules: Rules) -> None:
        job = execution.job
        program = check_browser(job.config)
        self.browser = execution.run_resources.get("browser", lambda: closing(Browser(program)))
        self._execution = execution
        self._rules = rules
        proxy = random.choice(job.config.proxies) if job.proxies else None
        self._tunnel = Tunnel(partial(dial, lookup=execution.lookup, allowed=job.config.allow_networks, proxy=proxy))
        self._context: playwright.BrowserContext | None = None
        self._session: playwright.CDPSession | None = None
        self._visit: Visit | None = None

    def visit(self, url: str, read: Callable[[Visit], Awaitable[_T]]) -> _T:
        """Open the URL and return what `read` makes of it. Raises `PageFailure`."""
        return self.browser.call(self._open(url, read), self._execution.stopping)

    def close(self) -> None:
        try:
            if not self._execution.stopping.is_set():
                self.browser.call(self._close_context(), self._execution.stopping)
        finally:
            self._tunnel.close()

    async def _open(self, url: str, read: Callable[[Visit], Awaitable[_T]]) -> _T:
        chromium = await self.browser.chromium()
        self._tunnel.failures.clear()
        visit = None
        try:
            async with asyncio.timeout(RENDER_SECONDS) as limit:
                visit = self._visit = await self._new_visit(chromium, url, limit)
                try:
                    await visit.page.goto(url, wait_until="commit")
                    return await self._read_where_it_ends(visit, read)
                finally:
                    visit.is_over = True
        except TimeoutError:
            failure = PageFailure("render-timeout", f"{url} was not drawn within {RENDER_SECONDS:g} seconds.")
            if visit and visit.navigations and not visit.status:
                failure = PageFailure("timeout", f"{links.host_of(visit.url)} timed out.")
        except playwright.Error as error:
            failure = self._explain(visit.url if visit else url, first_line(error))
        finally:
            self._visit = None
            if visit:
                await _briefly(self._close_page(visit))
        raise (visit and visit.failure) or failure

    async def _new_visit(self, chromium: playwright.Browser, url: str, limit: asyncio.Timeout) -> Visit:
        if not self._context or self._context.browser is not chromium:
            self._context = await self._new_context(chromium)
        page = await self._context.new_page()
        session = await self._context.new_cdp_session(page)
        frame_id = (await session.send("Target.getTargetInfo"))["targetInfo"]["targetId"]
        visit = Visit(page, frame_id, limit, url)
        page.on("response", lambda response: self._on_response(visit, response))
        page.on("requestfailed", lambda request: self._on_request_failed(visit, request))
        return visit

    async def _new_context(self, chromium: playwright.Browser) -> playwright.BrowserContext:
        # Playwright's own routing is not shown redirects, and carries added headers through them.
        session = self._session = await chromium.new_browser_cdp_session()
        session.on("Fetch.requestPaused", lambda event: self._on_request(session, event))
        await session.send("Fetch.enable")
        context = await chromium.new_context(
            proxy={"server": self._tunnel.url, "bypass": "<-loopback>"},
            user_agent=random.choice(self._execution.job.config.user_agents),
            viewport={"width": 1280, "height": 800},
            ignore_https_errors=not self._rules.verify_certificates,
            service_workers="block",
            accept_downloads=False,
        )
        context.set_default_timeout(0)
        return context

    async def _close_page(self, visit: Visit) -> None:
        """Chromium forgets a request to close that meets a navigation, and Playwright asks only once."""
        closed = asyncio.ensure_future(visit.page.close())
        while self._session and not (await asyncio.wait([closed], timeout=_ASK_AGAIN_SECONDS))[0]:
            await self._session.send("Target.closeTarget", {"targetId": visit.frame_id})

    async def _close_context(self) -> None:
        if self._context and self._session:
            await _briefly(self._context.close())
            await _briefly(self._session.detach())

    async def _read_where_it_ends(self, visit: Visit, read: Callable[[Visit], Awaitable[_T]]) -> _T:
        while True:
            navigations = visit.navigations
            try:
                result = await read(visit)
            except playwright.Error as error:
                if visit.navigations == navigations and "navigat" not in first_line(error):
                    raise
                continue
            if visit.failure:
                raise visit.failure
            if visit.navigations == navigations:
                return result

    async def _on_request(self, session: playwright.CDPSession, event: dict[str, Any]) -> None:
        reply: dict[str, Any] = {"requestId": event["requestId"]}
        url = links.canonical(event["request"]["url"])
        visit = self._visit
        with suppress(playwright.Error):
            if not visit or not await self._may_load(visit, url, event):
                await session.send("Fetch.failRequest", reply | {"errorReason": "Aborted"})
                return
            if url and (extra := self._rules.headers_for(url)):
                headers = {
                    name.lower(): value for name, value in [*event["request"]["headers"].items(), *extra.items()]
                }
                reply["headers"] = [{"name": name, "value": value} for name, value in headers.items()]
            await session.send("Fetch.continueRequest", reply)

    async def _may_load(self, visit: Visit, url: str | None, event: dict[str, Any]) -> bool:
        if event["resourceType"] != "Document":
            return True
        if event["frameId"] != visit.frame_id:
            if url and not links.within(url, self._execution.target):
                visit.refused.add(links.host_of(url))
                return False
            return url is not None
        visit.navigations += 1
        visit.status = None
        # Waiting for its turn is not the page's fault.
        visit.allow(None)
        try:
            if url is None:
                raise PageFailure("out-of-scope", f"{visit.url} leads to something that is not a web page.")
            if visit.navigations > MAX_REDIRECTS + 1:
                raise too_many_redirects(visit.url)
            await in_thread(partial(self._take_turn, url))
        except PageFailure as failure:
            visit.fail(failure)
            return False
        finally:
            visit.allow(RENDER_SECONDS)
        visit.url, visit.asked_at = url, time.monotonic()
        return True

    def _take_turn(self, url: str) -> None:
        host = links.host_of(url)
        permit = self._execution.ask_permit(f"host:{host}", self._rules.admit(url))
        if permit.refusal:
            raise PageFailure.of(refusal(permit, host))
        self._execution.sleep(permit.wait)

    def _on_response(self, visit: Visit, response: playwright.Response) -> None:
        if not _is_the_page(visit, response.request) or not (url := links.canonical(response.url)):
            return
        status = response.status
        self._execution.send(
            RequestReport(
                f"host:{links.host_of(url)}",
                "throttled" if status == 429 else "failed" if status >= 500 else "answered",
                (time.monotonic() - visit.asked_at) * 1000,
                status,
                wait_seconds(response.headers.get("retry-after")),
            )
        )
        if status not in REDIRECTS:
            visit.status, visit.headers = status, response.headers
            try:
                self._rules.check_answer(url, status, response.headers)
            except PageFailure as failure:
                visit.fail(failure)

    def _on_request_failed(self, visit: Visit, request: playwright.Request) -> None:
        if not (url := links.canonical(request.url)) or request.failure == "net::ERR_ABORTED":
            return
        failure = self._explain(url, request.failure or "")
        if _is_the_page(visit, request):
            visit.fail(failure)
        elif failure.cause == "address-refused":
            visit.refused.add(links.host_of(url))

    def _explain(self, url: str, message: str) -> PageFailure:
        host, parts = links.host_of(url), urlsplit(url)
        if failure := self._tunnel.failures.get((host, parts.port or DEFAULT_PORTS[parts.scheme])):
            return failure
        if code := re.search(r"net::(ERR_\w+)", message):
            cause = "tls" if re.search("CERT|SSL", code[1]) else "connection"
            return PageFailure(cause, f"The browser could not load {url} ({code[1]}).")
        return PageFailure("render-failed", f"The browser could not draw {url}: {message[:300]}")


def _is_the_page(visit: Visit, request: playwright.Request) -> bool:
    return request.is_navigation_request() and request.frame is visit.page.main_frame


async def _briefly(closing: Awaitable[None]) -> None:
    with suppress(playwright.Error, TimeoutError):
        await asyncio.wait_for(closing, _CLOSE_SECONDS)
