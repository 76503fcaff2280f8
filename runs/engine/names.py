"""Hostnames and e-mail addresses: what is valid, what is in scope, and finding them in free text."""

import html
import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

import idna

DEFAULT_PORTS = {"http": 80, "https": 443}

_LABEL = r"(?!-)[a-z0-9_-]{1,63}(?<!-)"
_HOSTNAME = re.compile(rf"{_LABEL}(?:\.{_LABEL})*")
_MAILBOX = re.compile(r"[\w%+'=&-]+(?:\.[\w%+'=&-]+)*")

_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|[nrt])")
_ENTITY = re.compile(r"&#?\w{1,32};")
_URL_CREDENTIALS = re.compile(r"(?<=://)[^/\s\"<>?#]{1,256}@")
# Chinese, Japanese and Korean text puts no space around a name, so its letters end a word.
_WORD = re.compile(r"(?:[^\W\u2e80-\ud7ff\uff00-\uffef]|[\u0300-\u036f.+'@-])++")
_NAME_BREAK = re.compile(r"[+']|\.{2,}")
_DECODING_ROUNDS = 5


def normalise_hostname(text: str) -> str | None:
    """The name in lower-case ASCII, without a final dot or a leading `*.`. None if it is no hostname."""
    name = text.strip().lower().removesuffix(".").removeprefix("*.")
    if len(name) > 253:
        return None
    if not name.isascii():
        try:
            # Label by label, because IDNA refuses the underscores that DNS allows.
            name = ".".join(
                label if label.isascii() else idna.encode(label, uts46=True).decode() for label in name.split(".")
            )
        except UnicodeError:
            return None
    return name if len(name) <= 253 and _HOSTNAME.fullmatch(name) else None


def normalise_email(text: str) -> str | None:
    mailbox, _, domain = text.strip().lower().rpartition("@")
    if len(mailbox) > 64 or not _MAILBOX.fullmatch(mailbox) or domain.startswith("*"):
        return None
    host = normalise_hostname(domain)
    return f"{mailbox}@{host}" if host else None


def is_host(name: str) -> bool:
    """Whether a machine can have the name, which rules out `*.example.com` and `_dmarc.example.com`."""
    return not any(label.startswith(("*", "_")) for label in name.split("."))


def beneath(name: str, target: str) -> bool:
    """Whether a normalised name is strictly beneath the target. Nothing is beneath an IP address."""
    return name.endswith(f".{target}") and not target.rpartition(".")[2].isdigit()


def at_or_beneath(name: str, target: str) -> bool:
    return name == target or beneath(name, target)


def url_host(url: str) -> str:
    """The host of a URL, which may lack its scheme. Empty if it has none."""
    url = url.strip()
    try:
        return urlsplit(url if "://" in url else f"//{url}").hostname or ""
    except ValueError:
        return ""


def extract(text: str, target: str) -> Iterator[tuple[str, str]]:
    """Each `("hostname", name)` and `("email", address)` in the text that is in the target's scope.

    Words are taken whole and then judged, so no part of a longer name can pass for one of ours.
    """
    # Otherwise the password in `https://user:password@host` would be stored as an e-mail address.
    text = _URL_CREDENTIALS.sub("", _decode(text))
    for match in _WORD.finditer(text):
        word = match[0].lower()
        if word.isascii() and target not in word:
            continue
        before, _, after = word.rpartition("@")
        names = [normalise_hostname(part.strip(".").rstrip("-")) for part in _NAME_BREAK.split(after)]
        if mailbox := before.rpartition("@")[2].rpartition("..")[2].lstrip(".'"):
            domain = names.pop(0)
            if domain and at_or_beneath(domain, target) and (email := normalise_email(f"{mailbox}@{domain}")):
                yield "email", email
        yield from (("hostname", name) for name in names if name and beneath(name, target))


def _decode(text: str) -> str:
    """Undoes nested percent, HTML and backslash escapes, whose tails would stick to the name after them."""
    for _ in range(_DECODING_ROUNDS):
        decoded = _ESCAPE.sub(_unescape, _ENTITY.sub(lambda match: html.unescape(match[0]), unquote(text)))
        if decoded == text:
            break
        text = decoded
    return text


def _unescape(match: re.Match[str]) -> str:
    code = match[1] or match[2]
    return chr(int(code, 16)) if code else " "
