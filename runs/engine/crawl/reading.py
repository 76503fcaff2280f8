"""Reading a page with a recipe, in whichever form of the page its selectors were written for."""

import re
from typing import NamedTuple

from lxml import etree

from runs.engine.crawl import tables, volatile
from runs.engine.crawl.document import Page, parse
from runs.engine.crawl.extraction import Extraction, Extractor, Item
from runs.engine.crawl.feeds import parse_xml
from runs.engine.crawl.recipe import Recipe

_ROW_AS_CHILD = re.compile(r"[>/]\s*tr\b")
_HIDES = re.compile("/email-protection|data-cfemail")


class Reading(NamedTuple):
    extraction: Extraction
    root: etree._Element
    # E-mail addresses that the page's source does not spell out.
    addresses: list[str]
    # Whether the outcome differs from that of version 1.0.0, which took every source for plain HTML.
    interpreted: bool


class Reader:
    def __init__(self, recipe: Recipe) -> None:
        self._extractor = Extractor(recipe)
        fields = (field.css or field.xpath for field in recipe.fields.values())
        selectors = " ".join(filter(None, [recipe.item, recipe.follow, *fields])).lower()
        self._wants_mailto = "mailto" in selectors
        self._other_tables = None
        if recipe.render and _ROW_AS_CHILD.search(selectors):
            self._other_tables = tables.remove_bodies
        elif "tbody" in selectors:
            self._other_tables = tables.add_bodies

    def read(self, page: Page) -> Reading:
        """Raises `PageFailure` for a page that cannot be parsed, or a selector that cannot be applied to it."""
        root = parse(page.html)
        addresses = volatile.reveal_addresses(root, in_links=self._wants_mailto) if _HIDES.search(page.html) else []
        found = plain = self._extractor.extract(root, page.url)
        if (xml := parse_xml(page.html, page.content_type)) is not None:
            other = self._extractor.extract(xml, page.url)
            # A selector may have been fitted to what an HTML parser makes of the document.
            found = plain if _filled(plain) > _filled(other) else other
            found.links = other.links or plain.links
        elif self._other_tables:
            self._other_tables(root)
            other = self._extractor.extract(root, page.url)
            found = plain if _count(plain) >= _count(other) and (plain.items or not other.missing) else other
            found.links = plain.links + other.links
        items = [_steady(item) for item in found.items]
        interpreted = bool(addresses) or items != plain.items
        return Reading(Extraction(items, found.links, found.missing), root, addresses, interpreted)


def _steady(item: Item) -> Item:
    fields = {name: value and volatile.steady(value) for name, value in item.fields.items()}
    return Item(volatile.steady(item.key), fields)


def _filled(extraction: Extraction) -> set[str]:
    return {name for item in extraction.items for name, value in item.fields.items() if value}


def _count(extraction: Extraction) -> int:
    return sum(value is not None for item in extraction.items for value in item.fields.values())
