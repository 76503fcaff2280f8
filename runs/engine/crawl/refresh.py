"""Pages that send their reader on with a `Refresh` header or its meta tag."""

import re
from collections.abc import Callable

from runs.engine.crawl import links
from runs.engine.crawl.document import Page, parse
from runs.engine.crawl.failure import PageFailure
from runs.engine.crawl.fetching import MAX_REDIRECTS, too_many_redirects
from runs.engine.crawl.reading import Reader
from runs.engine.crawl.recipe import Recipe

_MENTION = re.compile(r"""=[\s"']*refresh""", re.IGNORECASE)
_CONTENT = re.compile(r"""\s*(\d{1,9})[\d.]*(?:[\s;,]+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*)))?""", re.I | re.DOTALL)
# A longer wait ends an idle session, and does not say that the page has moved.
_LONGEST_WAIT = 60


def load_where_it_ends(load: Callable[[str], Page], recipe: Recipe, first: str) -> Page:
    url = first
    for _ in range(MAX_REDIRECTS + 1):
        page = load(url)
        if (destination := _moved_to(page, recipe)) is None:
            return page._replace(interpreted=page.interpreted or url != first)
        url = destination
    raise too_many_redirects(first)


def _moved_to(page: Page, recipe: Recipe) -> str | None:
    for content, needs_no_script in _refreshes(page):
        if not (match := _CONTENT.fullmatch(content.strip().rstrip("'\""))) or (needs_no_script and recipe.render):
            continue
        wait, link = int(match[1]), match[2] or match[3] or match[4] or ""
        destination = links.canonical(links.absolute(page.url, link), keep_route=recipe.render)
        if wait > _LONGEST_WAIT or (wait and destination == page.url):
            return None
        # A reader has time to see what this page lists, and most readers run scripts.
        if (needs_no_script or (wait and recipe.item)) and Reader(recipe).read(page).extraction.items:
            return None
        if destination is None:
            raise PageFailure("out-of-scope", f"{page.url} redirects to something that is not a web page.")
        return destination
    return None


def _refreshes(page: Page) -> list[tuple[str, bool]]:
    """What each says, and whether it is only for readers without scripts."""
    found = [(page.refresh, False)] if page.refresh else []
    for tag in parse(page.html).iter("meta") if _MENTION.search(page.html) else ():
        if tag.get("http-equiv", "").strip().lower() == "refresh":
            found.append((tag.get("content", ""), next(tag.iterancestors("noscript"), None) is not None))
    return found
