"""Feeds, sitemaps and other XML as a tree that takes the same selectors as HTML does."""

import html
import re
from contextlib import suppress

from lxml import etree

from runs.engine.crawl.failure import PageFailure

_ROOT = re.compile(r"<!--.*?(?:-->|\Z)|<([^\W\d][\w:.-]*)", re.DOTALL)
_FEEDS = frozenset({"rss", "feed", "rdf:rdf", "urlset", "sitemapindex"})
# Feeds made from templates are full of bare ampersands, HTML's entities and control characters.
_SLIP = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?:#?\w{1,32};)?", re.DOTALL)
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def is_xml_type(content_type: str) -> bool:
    kind = content_type.partition(";")[0].strip().lower()
    return kind.endswith("xml") and "html" not in kind


def parse_xml(text: str, content_type: str) -> etree._Element | None:
    """None for a page that is not XML. Raises `PageFailure` rather than give back part of a document."""
    first = next((tag[1].lower() for tag in _ROOT.finditer(text) if tag[1]), "html")
    says_so = first in _FEEDS or ("html" not in content_type.lower() and text.lstrip().startswith("<?xml"))
    if first == "html" or not (says_so or is_xml_type(content_type)):
        return None
    source = _SLIP.sub(lambda slip: slip[1] or html.escape(html.unescape(slip[0])), text)
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, huge_tree=True, recover=True)
    root = etree.fromstring(_CONTROL.sub("", source).lstrip().encode(errors="replace"), parser)
    if errors := parser.error_log.filter_from_fatals():
        if not says_so:
            return None
        raise PageFailure("invalid-response", f"The XML is damaged at line {errors[0].line}: {errors[0].message}.")
    for element in root.iter(etree.Element):
        _rename(element)
    return root


def _rename(element: etree._Element) -> None:
    """Put its names in lower case, as HTML's are, and take it out of a default namespace."""
    # lxml refuses to write a name whose prefix was never declared, so that one stays as it is.
    with suppress(ValueError):
        name = etree.QName(element)
        element.tag = _lowered(name.text if element.prefix else name.localname)
    for attribute, value in element.items():
        if attribute != _lowered(attribute):
            with suppress(ValueError):
                element.set(_lowered(attribute), value)


def _lowered(name: str) -> str:
    namespace, brace, local = name.rpartition("}")
    return namespace + brace + local.lower()
