"""Loading a recipe's pages in the browser, for sites that are drawn by JavaScript."""

import asyncio
from collections.abc import Mapping

from playwright import async_api as playwright

from runs.engine.crawl import links
from runs.engine.crawl.browser import first_line
from runs.engine.crawl.document import Page
from runs.engine.crawl.failure import PageFailure
from runs.engine.crawl.feeds import is_xml_type
from runs.engine.crawl.fetching import MAX_PAGE_BYTES, Fetcher, check_is_page
from runs.engine.crawl.recipe import Recipe
from runs.engine.crawl.tab import Rules, Tab
from runs.engine.crawl.visit import Visit
from runs.engine.execution import Execution
from runs.engine.http.reply import wait_seconds

WAIT_FOR_SECONDS = 15.0
_READ_HTML = "limit => document.documentElement.outerHTML.slice(0, limit + 1)"


class Renderer:
    def __init__(self, execution: Execution, fetcher: Fetcher, recipe: Recipe) -> None:
        self._execution = execution
        self._fetcher = fetcher
        self._recipe = recipe
        rules = Rules(admit=fetcher.admit, headers_for=fetcher.headers_for, check_answer=_check_answer)
        self._tab = Tab(execution, rules)

    def load(self, url: str) -> Page:
        # The tab checks this too, but a page that is refused should not cost the start of a browser.
        self._fetcher.admit(url)
        page, refused = self._tab.visit(url, self._read)
        self._execution.event(
            "page.rendered",
            recipe=self._recipe.name,
            url=page.url,
            refused=sorted(refused)[:20],
            sandboxed=self._tab.browser.sandboxed,
        )
        # Of XML the browser shows only a view, and gives back its bytes in an encoding of its own choice.
        return self._fetcher.load(page.url) if is_xml_type(page.content_type) else page

    def close(self) -> None:
        self._tab.close()

    async def _read(self, visit: Visit) -> tuple[Page, set[str]]:
        if is_xml_type(content_type := visit.headers.get("content-type", "")):
            await visit.page.wait_for_load_state()
            # A style sheet may have made a web page of it.
            if not await visit.page.evaluate("document.contentType.includes('html')"):
                return Page(visit.url, 200, "", content_type), visit.refused
        if self._recipe.wait_for:
            await _wait_for(visit, self._recipe.wait_for)
        else:
            await visit.settle(self._sign_of_life())
        url = links.canonical(visit.page.url, keep_route=True) or visit.url
        return Page(
            url, visit.status or 200, await _html(visit), "text/html", visit.headers.get("refresh", "")
        ), visit.refused

    def _sign_of_life(self) -> str | None:
        """What a page that draws itself on a timer has to show before it is worth reading."""
        if self._recipe.allow_empty:
            return None
        selectors = (field.css for field in self._recipe.fields.values() if field.required and field.css)
        return self._recipe.item or next(selectors, None)


async def _wait_for(visit: Visit, selector: str) -> None:
    try:
        async with asyncio.timeout(WAIT_FOR_SECONDS):
            await visit.wait_for(selector)
    except TimeoutError:
        detail = f"Nothing matched wait_for {selector!r} within {WAIT_FOR_SECONDS:g} seconds."
        failure = PageFailure("render-timeout", detail)
        failure.html = await _html(visit)
        raise failure from None
    except playwright.Error as error:
        if "selector" not in first_line(error):
            raise
        detail = f"The browser cannot use wait_for {selector!r}: {first_line(error)}"
        raise PageFailure("selector-missing", detail) from None
    # The first item of a long list can be there before the last has arrived.
    await visit.page.wait_for_load_state("domcontentloaded")


async def _html(visit: Visit) -> str:
    html = str(await visit.page.evaluate(_READ_HTML, MAX_PAGE_BYTES))
    if len(html.encode(errors="replace")) > MAX_PAGE_BYTES:
        detail = f"{visit.url} grew past the limit of {MAX_PAGE_BYTES // 2**20} MiB."
        raise PageFailure("response-limit", detail)
    return html


def _check_answer(url: str, status: int, headers: Mapping[str, str]) -> None:
    if not 200 <= status < 300 and status != 304:
        raise PageFailure.status_of(url, status, wait_seconds(headers.get("retry-after")))
    check_is_page(url, headers.get("content-type", ""))
