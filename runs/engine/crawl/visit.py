"""One page's stay in the browser."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from playwright import async_api as playwright

from runs.engine.crawl.failure import PageFailure
from runs.engine.crawl.selectors import is_xpath

_SETTLE_SECONDS = 5.0


@dataclass
class Visit:
    page: playwright.Page
    frame_id: str
    limit: asyncio.Timeout
    # The latest of the URLs that the page has been at, by redirect or by script.
    url: str
    navigations: int = 0
    asked_at: float = 0
    status: int | None = None
    headers: dict[str, str] = field(default_factory=dict)
    # Hosts from which the page was not allowed to load something.
    refused: set[str] = field(default_factory=set)
    failure: PageFailure | None = None
    is_over: bool = False

    def fail(self, failure: PageFailure) -> None:
        self.failure = self.failure or failure
        self.allow(0)

    def allow(self, seconds: float | None) -> None:
        """Start the time limit afresh, or with None suspend it. A visit that has failed ends at once."""
        if not (self.is_over or self.limit.expired()):
            when = 0 if self.failure else seconds and asyncio.get_running_loop().time() + seconds
            self.limit.reschedule(when)

    async def wait_for(self, selector: str) -> None:
        engine = "xpath" if is_xpath(selector) else "css"
        await self.page.wait_for_selector(f"{engine}={selector}", state="attached")

    async def settle(self, selector: str | None = None) -> None:
        """Give the page a few seconds to finish loading. Some never stop, and are taken as they are."""
        await self.page.wait_for_load_state("domcontentloaded")
        with suppress(TimeoutError, playwright.Error):
            async with asyncio.timeout(_SETTLE_SECONDS):
                await self.page.wait_for_load_state("networkidle")
                if selector:
                    await self.wait_for(selector)
