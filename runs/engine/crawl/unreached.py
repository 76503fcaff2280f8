"""Pages that held records in earlier runs and that `follow` does not lead to. Either it or they may have gone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set

from runs.engine.crawl import links, volatile
from runs.engine.crawl.document import Page
from runs.engine.crawl.frontier import Frontier
from runs.engine.crawl.reading import Reading
from runs.engine.crawl.recipe import Recipe


class Unreached:
    def __init__(self, recipe: Recipe, frontier: Frontier, pages_by_record: Mapping[str, str]) -> None:
        self._recipe = recipe
        self._frontier = frontier
        self._records: dict[str, set[str]] = defaultdict(set)
        for record, url in pages_by_record.items() if recipe.follow else ():
            self._records[volatile.without_session(url)].add(record)
        # For each such page, the one at which the crawl stopped short of it.
        self._dead_ends: dict[str, Page] = {}

    def note_dead_end(self, page: Page, depth: int, reading: Reading) -> bool:
        """Take note of a page from which `follow` leads nowhere. True if it perhaps should.

        The first page should lead to all the others. On a later one the list may simply end, unless it still
        links to a page that had a part of it.
        """
        urls: Iterable[str] = self._records
        if depth:
            anchors = reading.root.iter("a") if self._recipe.item and self._records else ()
            hrefs = (links.absolute(page.url, anchor.get("href", "")) for anchor in anchors)
            urls = (volatile.without_session(links.canonical(href, keep_route=True) or "") for href in hrefs)
        suspects = [url for url in urls if url in self._records and url != page.url and not self._frontier.knows(url)]
        for url in suspects:
            self._dead_ends.setdefault(url, page)
        return bool(suspects)

    def pages(self, found: Set[str]) -> Iterator[tuple[str, set[str], Page]]:
        """Each page to look at, with its records that were found nowhere else and the page that should lead to it."""
        for url, dead_end in self._dead_ends.items():
            if not self._frontier.knows(url) and (lacking := self._records[url] - found):
                yield url, lacking, dead_end
