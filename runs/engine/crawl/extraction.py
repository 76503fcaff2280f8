"""Applying a recipe to one page: its items, the links to follow, and what did not match."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lxml import etree

from runs.engine.crawl import links
from runs.engine.crawl.failure import PageFailure
from runs.engine.crawl.recipe import Recipe, RecipeField
from runs.engine.crawl.selectors import compile_css, compile_either, compile_xpath

_LINK_ATTRIBUTES = frozenset({"href", "src", "action", "formaction", "poster", "cite", "data-href", "data-src"})
_UNSEEN = frozenset({"script", "style", "template"})
_BLOCKS = frozenset(
    "address article aside blockquote br caption dd details div dl dt fieldset figcaption figure "  # noqa: SIM905
    "footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol option p pre section summary table td th "
    "title tr ul".split()
)


class Item(NamedTuple):
    key: str
    fields: dict[str, str | None]


@dataclass
class Extraction:
    items: list[Item] = field(default_factory=list)
    # Absolute, but not yet canonical or known to be in scope.
    links: list[str] = field(default_factory=list)
    # One sentence for each selector that had to match and did not.
    missing: list[str] = field(default_factory=list)


class Extractor:
    """A recipe's selectors, compiled once for a whole crawl."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._item = compile_either(recipe.item) if recipe.item else None
        self._follow = compile_either(recipe.follow) if recipe.follow else None
        self._paths = {
            name: compile_css(wanted.css) if wanted.css else compile_xpath(wanted.xpath or "")
            for name, wanted in recipe.fields.items()
        }
        self._required = [name for name, wanted in recipe.fields.items() if wanted.required]

    def extract(self, root: etree._Element, url: str) -> Extraction:
        """Raises `PageFailure` for a mistake in a selector that only this page brings to light."""
        try:
            return self._extract(root, url)
        except etree.XPathError as error:
            raise PageFailure("selector-invalid", f"An XPath of the recipe fails on {url}: {error}.") from None

    def _extract(self, root: etree._Element, url: str) -> Extraction:
        base = next((links.absolute(url, href) for tag in root.iter("base") if (href := tag.get("href"))), url)
        extraction = Extraction(links=self._links(root, base))
        recipe = self._recipe
        nodes = [node for node in self._item(root) if _is_tag(node)] if self._item else [root]
        if not nodes and not recipe.allow_empty:
            extraction.missing.append(f"The item selector {recipe.item!r} matched nothing.")
        lacking: Counter[str] = Counter()
        for node in nodes:
            fields = {
                name: _value(self._paths[name](node), node, wanted, base) for name, wanted in recipe.fields.items()
            }
            if not self._item and not any(fields[name] for name in self._required or fields):
                if recipe.allow_empty:
                    continue
                lacking.update(self._required or list(fields))
            elif absent := [name for name in self._required if fields[name] is None]:
                lacking.update(absent)
            else:
                key = _collapsed(fields[recipe.key] or "") if recipe.key else url
                extraction.items.append(Item(key, fields))
        for name, count in lacking.items():
            selector = recipe.fields[name].css or recipe.fields[name].xpath
            where = f" in {count} of {len(nodes)} items" if self._item else ""
            extraction.missing.append(f"The selector {selector!r} found no {name}{where}.")
        return extraction

    def _links(self, root: etree._Element, base: str) -> list[str]:
        found: list[str] = []
        for match in self._follow(root) if self._follow else ():
            if isinstance(match, str):
                found.append(match)
            elif _is_tag(match) and (href := match.get("href")) is not None:
                found.append(href)
            elif _is_tag(match):
                found += [anchor.get("href", "") for anchor in match.iterfind(".//a[@href]")]
        return [links.absolute(base, href) for href in dict.fromkeys(found)]


def _is_tag(node: Any) -> bool:
    """To lxml a comment is an element too."""
    return etree.iselement(node) and isinstance(node.tag, str)


def _value(result: Any, item: etree._Element, wanted: RecipeField, base: str) -> str | None:
    """The first value that is not blank. A page that has lost its text must not pass for a working one."""
    matches = result if isinstance(result, list) else [result]
    # A CSS selector can match the item itself, which is meant only if nothing inside it matches.
    if wanted.css and len(matches) > 1 and matches[0] is item:
        del matches[0]
    for match in matches:
        attribute = getattr(match, "attrname", None)
        if not etree.iselement(match):
            text = _plain(match)
        elif wanted.attribute:
            attribute = wanted.attribute.lower()
            text = _attribute(match, attribute)
        else:
            text = _text(match)
        if not text.strip():
            continue
        if attribute in _LINK_ATTRIBUTES:
            return links.absolute(base, text)
        return text if attribute else _collapsed(text)
    return None


def _attribute(element: etree._Element, name: str) -> str:
    """In XML only XPath knows an attribute by its prefix."""
    return str(element.xpath("string(@*[name()=$name])", name=name)) if ":" in name else element.get(name, "")


def _plain(value: object) -> str:
    """An XPath string, number or truth value as XPath itself would write it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "" if value != value else repr(value).removesuffix(".0")
    return str(value)


def _text(element: etree._Element) -> str:
    """What a reader sees: no scripts or styles, and a space wherever a line would break."""
    if not len(element):
        return element.text or ""
    pieces = []
    walk = etree.iterwalk(element, events=("start", "end", "comment", "pi"))
    for event, node in walk:
        if node.tag in _BLOCKS:
            pieces.append(" ")
        if event != "start":
            pieces.append("" if node is element else node.tail or "")
        elif node.tag in _UNSEEN and node is not element:
            walk.skip_subtree()
        else:
            pieces.append(node.text or "")
    return "".join(pieces)


def _collapsed(text: str) -> str:
    return " ".join(text.split())
