"""The action `page:<name>`: follow one recipe through a site and report its records."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from functools import partial
from queue import SimpleQueue
from typing import Any

from harvestview.lib.text import storable
from runs.engine.crawl import links
from runs.engine.crawl.document import Page
from runs.engine.crawl.extraction import Extraction
from runs.engine.crawl.failure import PageFailure
from runs.engine.crawl.fetching import Fetcher
from runs.engine.crawl.frontier import Frontier, Place
from runs.engine.crawl.installation import check_browser
from runs.engine.crawl.reading import Reader
from runs.engine.crawl.recipe import MASK, Recipe
from runs.engine.crawl.records import Records
from runs.engine.crawl.refresh import load_where_it_ends
from runs.engine.crawl.unreached import Unreached
from runs.engine.crawl.volatile import PROTECTED, without_session
from runs.engine.execution import Execution
from runs.engine.messages import Checkpointed, PageCaptured
from runs.engine.stop import THROTTLED, Interrupted

_IN_FLIGHT = 4
# Of the pages that worked, and again of those that did not.
_MAX_CAPTURES = 20
_MIN_SECRET_LENGTH = 8
# After one of these, the next page would fare no better.
_HALTING = THROTTLED | {"provider-failing", "browser-unavailable"}
_NO_PAGE = ("http-404", "http-410", "out-of-scope")

_Outcome = SimpleQueue[Page | BaseException]


def run(execution: Execution) -> None:
    data = next(recipe for recipe in execution.job.pages if f"page:{recipe['name']}" == execution.producer.name)
    if data.get("render"):
        check_browser(execution.job.config)
    recipe = Recipe.model_validate(data)
    start = links.canonical(recipe.url_for(execution.target), keep_route=recipe.render)
    if start is None:
        raise PageFailure("out-of-scope", f"The recipe's URL is not a web address for {execution.target}.")
    fetcher = Fetcher(execution, start, recipe.headers)
    with ExitStack() as stack:
        load = fetcher.load
        if recipe.render:
            from runs.engine.crawl.rendering import Renderer

            load = stack.enter_context(closing(Renderer(execution, fetcher, recipe))).load
        _Crawl(execution, recipe, start, fetcher).run(partial(load_where_it_ends, load, recipe))


class _Crawl:
    """Pages load in threads but are read in the order asked for, so one site always gives one result."""

    def __init__(self, execution: Execution, recipe: Recipe, start: str, fetcher: Fetcher) -> None:
        self._execution = execution
        self._recipe = recipe
        self._fetcher = fetcher
        self._reader = Reader(recipe)
        self._records = Records(execution, recipe.name)
        self._frontier = Frontier(start, recipe.max_pages, recipe.max_depth)
        self._frontier.restore(execution.checkpoints)
        known = execution.job.inputs.get("record_pages", {}).get(recipe.fingerprint, {})
        self._unreached = Unreached(recipe, self._frontier, known)
        self._captures: Counter[bool] = Counter()
        self._failures: dict[str, PageFailure] = {}
        self._halt: PageFailure | None = None

    def run(self, load: Callable[[str], Page]) -> None:
        with closing(self._pages(load)) as pages:
            for place, page in pages:
                if isinstance(page, Page):
                    self._read(place, page)
                elif page.cause == "not-html" and place.depth:
                    self._checkpoint(place, place.url, [], finished=True)
                else:
                    self._fail(place.url, page)
        if not self._shortfall():
            self._look_for_unreached(load)
        if shortfall := self._shortfall():
            raise shortfall

    def _look_for_unreached(self, load: Callable[[str], Page]) -> None:
        """A record is not gone while its page still shows it and only the way there is lost."""
        for url, lacking, dead_end in self._unreached.pages(set(self._execution.found("record"))):
            try:
                items = self._reader.read(load(url)).extraction.items
            except PageFailure as failure:
                if failure.reason in _NO_PAGE or failure.cause == "not-html":
                    continue
                return self._fail(url, failure)
            if lacking.intersection(self._records.value_of(item.key) for item in items):
                detail = f"The follow selector {self._recipe.follow!r} no longer matches on {dead_end.url}."
                lost = PageFailure("selector-missing", f"{detail} {url} is still there, with its records.")
                lost.html = dead_end.html
                return self._fail(dead_end.url, lost)
        return None

    def _pages(self, load: Callable[[str], Page]) -> Generator[tuple[Place, Page | PageFailure]]:
        wanted: SimpleQueue[tuple[str, _Outcome] | None] = SimpleQueue()
        in_flight: deque[tuple[Place, _Outcome]] = deque()
        threads = 0
        try:
            while True:
                room = 1 if self._recipe.render or self._fetcher.has_crawl_delay else _IN_FLIGHT
                while len(in_flight) < room and not self._halt and (place := self._frontier.take()):
                    outcome: _Outcome = SimpleQueue()
                    in_flight.append((place, outcome))
                    wanted.put((place.url, outcome))
                    if threads < len(in_flight):
                        # Not a ThreadPoolExecutor, which would hold up a cancelled child's exit.
                        threading.Thread(target=_load_each, args=(load, wanted), daemon=True).start()
                        threads += 1
                if not in_flight:
                    return
                place, outcome = in_flight.popleft()
                page = outcome.get()
                if self._execution.stopping.is_set():
                    raise Interrupted
                if not isinstance(page, Page | PageFailure):
                    raise page
                yield place, page
        finally:
            for _ in range(threads):
                wanted.put(None)

    def _read(self, place: Place, page: Page) -> None:
        url = without_session(page.url)
        self._event("page.fetched", url, status=page.status, depth=place.depth)
        if self._frontier.has_visited(url):
            self._checkpoint(place, place.url, [], finished=url != without_session(place.url))
            return
        try:
            reading = self._reader.read(page)
        except PageFailure as mistake:
            self._fail(url, mistake)
            return
        extraction = reading.extraction
        failure = self._records.add(url, extraction.items)
        self._execution.add_text(_mentions(page.html, self._execution.target))
        self._execution.add_text(" ".join(reading.addresses))
        if extraction.missing:
            failure = PageFailure("selector-missing", " ".join(extraction.missing))
        onward = self._onward(extraction)
        if extraction.items or not failure:
            counts = {"records": len(extraction.items), "links": len(onward)}
            self._event("page.extracted", url, **counts, interpreted=reading.interpreted or page.interpreted)
        is_dead_end = all(without_session(link) == url for link in onward)
        in_doubt = is_dead_end and self._unreached.note_dead_end(page._replace(url=url), place.depth, reading)
        if failure or not in_doubt:
            self._capture(url, page.html, worked=failure is None)
        if failure:
            self._fail(url, failure)
        self._checkpoint(place, url, onward, finished=not (failure or in_doubt))

    def _onward(self, extraction: Extraction) -> list[str]:
        urls = dict.fromkeys(links.canonical(link, keep_route=self._recipe.render) for link in extraction.links)
        return [url for url in urls if url and links.within(url, self._execution.target) and PROTECTED not in url]

    def _checkpoint(self, place: Place, url: str, onward: list[str], *, finished: bool) -> None:
        if checkpoint := self._frontier.visit(place, url, onward, finished=finished):
            self._execution.post(Checkpointed(self._execution.producer, checkpoint))

    def _capture(self, url: str, html: str, *, worked: bool) -> None:
        self._captures[worked] += 1
        if self._captures[worked] <= _MAX_CAPTURES:
            # A site may echo a credential. Short values are not credentials, and would match by chance.
            for value in self._recipe.headers.values():
                if len(secret := value.rpartition(" ")[2]) >= _MIN_SECRET_LENGTH:
                    html = html.replace(secret, MASK)
            self._execution.send(PageCaptured(self._recipe.name, url, storable(html), worked))

    def _fail(self, url: str, failure: PageFailure) -> None:
        url = without_session(url)
        self._event("page.failed", url, cause=failure.cause, detail=failure.detail)
        if failure.html is not None:
            self._capture(url, failure.html, worked=False)
        # A traceback would keep the page's body in memory.
        failure.html = failure.__traceback__ = failure.__context__ = None
        self._failures[url] = failure
        if failure.reason in _HALTING:
            self._halt = self._halt or failure

    def _event(self, type: str, url: str, **data: Any) -> None:
        self._execution.event(type, recipe=self._recipe.name, url=url, **data)

    def _shortfall(self) -> PageFailure | None:
        """What most needs the operator's attention. A link that leads off the site needs the least."""
        failures = list(self._failures.values())
        worst = self._halt or next((failure for failure in failures if failure.cause != "out-of-scope"), None)
        if not worst and (limit := self._frontier.limit):
            detail = f"Links were left unfollowed at the recipe's {limit} of {getattr(self._recipe, limit):,}."
            return PageFailure("page-limit", detail)
        if not failures:
            return None
        worst = worst or failures[0]
        detail = worst.detail + (f" In all, {len(failures):,} pages failed." if len(failures) > 1 else "")
        return PageFailure(worst.cause, detail, reason=worst.reason, retry_after=worst.retry_after)


def _load_each(load: Callable[[str], Page], wanted: SimpleQueue[tuple[str, _Outcome] | None]) -> None:
    for url, outcome in iter(wanted.get, None):
        try:
            outcome.put(load(url))
        except BaseException as error:
            outcome.put(error)


def _mentions(html: str, target: str) -> str:
    """The pieces of a page that might name the target. Searching all of it costs more than parsing it."""
    if "xn--" in target:
        return html
    label = target.partition(".")[0]
    return "<".join(piece for piece in html.lower().split("<") if label in piece or "&#" in piece)
