"""What a site writes differently at each visit though nothing has changed: session IDs and scrambled addresses."""

import re

from lxml import etree

# Only names that never stand for content. `sid` often does, so its value must look like a forum's session ID too.
_SESSION = (
    r"""(?:(?:jsessionid|phpsessid|aspsessionid[a-z]*|cfid|cftoken|oscsid|zenid)=[^\s"'<>/?#&;]*"""
    r"|sid=[0-9a-f]{32}(?![\w-]))"
)
_SESSION_IN_URL = re.compile(
    rf"\?{_SESSION}(?:&{_SESSION})*(&)?|[;&]{_SESSION}|/\(S\([a-z0-9]{{24}}\)\)(?=/)", re.IGNORECASE
)
PROTECTED = "/cdn-cgi/l/email-protection"


def steady(value: str) -> str:
    return _revealed(without_session(value))


def without_session(text: str) -> str:
    return _SESSION_IN_URL.sub(lambda match: "?" if match[1] else "", text)


def reveal_addresses(root: etree._Element, *, in_links: bool) -> list[str]:
    """Write out the addresses that Cloudflare hid on the page, as its script does in a browser, and list them.

    Links are rewritten only on request, since a selector may know them by their hidden form.
    """
    addresses = []
    for element in root.iter(etree.Element):
        if address := _unscrambled(digits := element.get("data-cfemail", "")):
            element.text = address
            element.set("data-cfemail", address)
            addresses.append(address)
            if element.get("href", "").endswith(PROTECTED):
                element.set("href", f"{PROTECTED}#{digits}")
        if (link := _revealed(href := element.get("href", ""))) != href:
            element.set("href", link if in_links else href)
            addresses.append(link)
    return addresses


def _revealed(link: str) -> str:
    address = _unscrambled(link.partition(f"{PROTECTED}#")[2])
    return f"mailto:{address}" if address else link


def _unscrambled(digits: str) -> str:
    """The first byte is the key with which each of the others was XORed. Empty if that gives no text."""
    try:
        data = bytes.fromhex(digits)
        text = bytes(byte ^ data[0] for byte in data[1:]).decode()
    except ValueError:
        return ""
    return text if text.isprintable() else ""
