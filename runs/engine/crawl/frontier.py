"""The pages that a crawl has yet to fetch, shallowest first, and the checkpoints that rebuild them."""

import heapq
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from runs.engine.crawl.volatile import without_session


class Place(NamedTuple):
    depth: int
    order: int
    url: str


class Frontier:
    """Takes in at most `max_pages` URLs over a run and all its retries, which also bounds its memory.

    A page is asked for as its link is written, since the site may need the session ID, but is known without it.
    """

    def __init__(self, start: str, max_pages: int, max_depth: int) -> None:
        self._max_pages = max_pages
        self._max_depth = max_depth
        self._waiting: list[Place] = []
        self._known: set[str] = set()
        self._visited: set[str] = set()
        # The recipe's limit that left a link unfollowed, if one did.
        self.limit: str | None = None
        self._admit(start, 0)

    def restore(self, checkpoints: Iterable[Mapping[str, Any]]) -> None:
        for checkpoint in checkpoints:
            self._visited.update(map(without_session, checkpoint.get("finished", ())))
            self.limit = checkpoint.get("limit", self.limit)
            for url in checkpoint.get("links", ()):
                self._admit(url, checkpoint["depth"])

    def take(self) -> Place | None:
        while self._waiting:
            place = heapq.heappop(self._waiting)
            if not self.has_visited(place.url):
                return place
        return None

    def has_visited(self, url: str) -> bool:
        return without_session(url) in self._visited

    def knows(self, url: str) -> bool:
        url = without_session(url)
        return url in self._known or url in self._visited

    def visit(self, place: Place, url: str, links: Iterable[str], *, finished: bool) -> dict[str, Any]:
        """Take in the links of the page at `url`, where `place` led, and return the checkpoint for it.

        A page that is not `finished` is fetched again by a retry.
        """
        spellings = sorted({without_session(place.url), without_session(url)})
        self._visited.update(spellings)
        checkpoint: dict[str, Any] = {"finished": spellings} if finished else {}
        depth = place.depth + 1
        for link in links:
            if self.knows(link):
                continue
            if depth > self._max_depth or len(self._known) >= self._max_pages:
                self.limit = checkpoint["limit"] = "max_depth" if depth > self._max_depth else "max_pages"
                break
            self._admit(link, depth)
            checkpoint["depth"] = depth
            checkpoint.setdefault("links", []).append(link)
        return checkpoint

    def _admit(self, url: str, depth: int) -> None:
        if (name := without_session(url)) not in self._known:
            heapq.heappush(self._waiting, Place(depth, len(self._known), url))
            self._known.add(name)
