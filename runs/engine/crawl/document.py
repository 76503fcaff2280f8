"""A page's bytes turned into text and a tree, as a browser would."""

import codecs
import re
import threading

import webencodings
from lxml import etree

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16le",
    codecs.BOM_UTF16_BE: "utf-16be",
}
_CHARSET = re.compile(r"""charset\s*=\s*["']?\s*([^\s"';/>]+)""", re.IGNORECASE)
# Comments and scripts are matched only so that a meta tag quoted inside one is passed over.
_DECLARATION = re.compile(r"<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)|(<meta\s[^>]*)", re.IGNORECASE | re.DOTALL)
_XML_DECLARATION = re.compile(r"""<\?xml[^>]*encoding\s*=\s*["']([^"']+)""")
_DECLARATION_WINDOW = 64 * 1024
# Browsers read on after these, but libxml2 drops what follows.
_EARLY_END = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)
_parsers = threading.local()


def decode(body: bytes, content_type: str) -> str:
    """Believe a byte-order mark, then the header, then the page; else UTF-8 if it fits, else Windows-1252."""
    for mark, name in _BYTE_ORDER_MARKS.items():
        if body.startswith(mark):
            return body[len(mark) :].decode(name, "replace")
    if codec := _codec(_CHARSET.search(content_type)) or _declared_codec(body):
        return codec.decode(body, "replace")[0]
    try:
        return body.decode()
    except UnicodeDecodeError:
        return body.decode("cp1252", "replace")


def parse(html: str) -> etree._Element:
    """Parse HTML however broken. Raises ValueError rather than give back part of a page."""
    if not hasattr(_parsers, "html"):
        _parsers.html = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
    source = _EARLY_END.sub(b"", html.replace("\0", "").encode(errors="replace"))
    root: etree._Element | None = etree.fromstring(source or b" ", _parsers.html)
    if _parsers.html.error_log.filter_from_fatals():
        raise ValueError("its elements are nested too deeply to read")
    return etree.Element("html") if root is None else root


def _codec(label: re.Match[str] | None) -> codecs.CodecInfo | None:
    encoding = webencodings.lookup(label[1]) if label and label[1].isascii() else None
    return encoding.codec_info if encoding and encoding.name != "replacement" else None


def _declared_codec(body: bytes) -> codecs.CodecInfo | None:
    head = body[:_DECLARATION_WINDOW].decode("latin-1")
    declared = (_codec(_CHARSET.search(tag[1])) for tag in _DECLARATION.finditer(head) if tag[1])
    codec = next(filter(None, declared), None) or _codec(_XML_DECLARATION.match(head))
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return codecs.lookup("utf-8") if codec and codec.name.startswith("utf-16") else codec
