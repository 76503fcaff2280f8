"""A page's bytes turned into text and a tree, as a browser would."""

import re
import threading
from typing import NamedTuple

from lxml import etree
from w3lib.encoding import html_to_unicode

from runs.engine.crawl.failure import PageFailure

# w3lib guesses an undeclared encoding with the help of a country. Without a Western one, "£5" reads as "Ł5".
_WESTERN_SITE = "https://example.uk/"
# Browsers read on after these, but libxml2 drops what follows.
_EARLY_END = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)
_parsers = threading.local()


class Page(NamedTuple):
    # Where the redirects ended.
    url: str
    status: int
    html: str
    content_type: str = ""
    # Its `Refresh` header.
    refresh: str = ""
    # Version 1.0.0 may have had other text: it followed no refresh, and guessed only UTF-8 and Windows-1252.
    interpreted: bool = False


def decode(body: bytes, content_type: str) -> tuple[str, str]:
    """The encoding and the text."""
    return html_to_unicode(content_type, body, url=_WESTERN_SITE)


def parse(html: str) -> etree._Element:
    """Parse HTML however broken. Raises `PageFailure` rather than give back part of a page."""
    if not hasattr(_parsers, "html"):
        _parsers.html = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
    source = _EARLY_END.sub(b"", html.replace("\0", "").encode(errors="replace"))
    root: etree._Element | None = etree.fromstring(source or b" ", _parsers.html)
    if _parsers.html.error_log.filter_from_fatals():
        raise PageFailure("invalid-response", "The page's elements are nested too deeply to read.")
    return etree.Element("html") if root is None else root
