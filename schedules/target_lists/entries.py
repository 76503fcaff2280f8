"""From one cell or line, as someone wrote it, to the targets that it names."""

import re
from typing import NamedTuple

from harvestview.lib.targets import InvalidTarget, has_public_ending, is_address, normalise_target
from schedules.target_lists.report import MAX_ENTRIES, TOO_MANY_ENTRIES, UnreadableList
from schedules.target_lists.rows import is_spreadsheet_error

_MAX_LENGTH = 4096
# Enough to tell what kind of cell it is.
_GLANCE_WORDS = 20
_PRIVATE_ENDINGS = (".example", ".test", ".invalid", ".internal", ".local", ".corp", ".lan", ".home")
_QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"

_PLAIN = re.compile(r"[a-z0-9][a-z0-9.-]*")
_BULLET = re.compile(
    r"^(?:[-*+>\u2013\u2014] +|[\u2022\u00b7\u25aa\u25e6\u25cf\uf0b7] *|\d+\. +|\(?\d+\) *)(?:\[[ xX]\] +)?"
)
_COMMENT = re.compile(r"(?:\s#|\s//\s|(?<=[,;])#).*")
_DEFANGED_DOT = re.compile(r" ?[\[({](?:\.|dot)[\])}] ?", re.IGNORECASE)
_LINK = re.compile(
    r"""=(?:hyperlink\()?"([^"]+)"(?:[,;] ?"[^"]*")?\)?|\[[^\]]*\]\(([^\s()]+)\)|<a href="([^"]+)".*</a>""",
    re.IGNORECASE,
)
_URL = re.compile(r"(?:[a-z][a-z0-9+-]*:)?//(?:[^/\\?#]*@)?([^/\\?#]*).*", re.IGNORECASE)
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^:/?#@\s]+))(?::\d{1,5})?(?:[/?#]\S*)?", re.IGNORECASE)
_NETWORK = re.compile(r"[\d.]+/[\d.]+")
# Commas and the like may be part of a URL's path, so only a space or the next URL ends one.
_WORD = re.compile(r"[^\s,;|]*//[^\s,;|/]*/(?:(?![,;|]\w+://)\S)*|[^\s,;|]+")
_WITH_BRACKETS = re.compile(r"(\S+) +\[(?!\.\]|dot\]).*\]")
_DOTTED = re.compile(r"[\w*-]\.{1,3}[^\W\d_]{2}|://|^\d+\.\d+\.\d+\.\d")


class Entry(NamedTuple):
    """`reason` says how `text` became `target` or, without one, why it did not."""

    text: str
    target: str | None
    reason: str = ""

    @property
    def is_certain(self) -> bool:
        """Whether it could be nothing else. `amy.jones` and `report.pdf` are well-formed targets too."""
        return self.target is not None and (
            self.target.endswith(_PRIVATE_ENDINGS) or is_address(self.target) or has_public_ending(self.target)
        )

    @property
    def is_attempt(self) -> bool:
        """Whether it was meant as a target, be it right or mistyped."""
        if self.target:
            return self.is_certain
        return bool(_DOTTED.search(self.text)) and not re.search(r"[\s@]", self.text)


def read_entry(text: str) -> Entry:
    """`text` as a single target."""
    host, changes = (text, []) if _PLAIN.fullmatch(text) else _find_host(text)
    try:
        target = normalise_target(host)
    except InvalidTarget as error:
        if is_spreadsheet_error(text):
            return Entry(text, None, "it is a formula's error")
        is_formula = text.startswith("=")
        return Entry(text, None, "it is a formula with no saved result" if is_formula else str(error))
    if target != host:
        is_encoded = not host.isascii() and "xn--" in target
        changes.append("written in its ASCII form" if is_encoded else "written in its standard form")
    return Entry(text, target, "; ".join(changes))


def read_cell(text: str) -> list[Entry]:
    """`text` as one target, several, or one with a remark after it."""
    if "\n" in text:
        return [entry for line in text.split("\n") if line.strip() for entry in read_cell(line.strip())]
    whole = read_entry(text)
    if _PLAIN.fullmatch(text):
        return [whole]
    # What httpx and dnsx put in brackets after a name, such as a title or a CNAME, may be someone else's.
    if (tool := _WITH_BRACKETS.fullmatch(text)) and (first := read_entry(tool[1])).is_certain:
        return [Entry(text, first.target, "; ".join(filter(None, [first.reason, "the words after it were left out"])))]
    words = _words(text)
    if len(words) < 2 or (whole.target and "//" not in text) or _LINK.fullmatch(text):
        return [whole]
    certain = sum(word.is_certain for word in words)
    is_list = all(word.is_attempt for word in words) or certain >= 0.75 * len(words)
    if certain and is_list:
        return words
    first, second = words[:2]
    if not first.is_certain or second.text.startswith("."):
        return [whole]
    if certain > 1 and second.text[0] not in "(-:\u2013\u2014":
        return [Entry(text, None, "it mixes several targets with other words; put one on each line")]
    reason = "; ".join(filter(None, [first.reason, "the words after it were left out"]))
    return [Entry(text, first.target, reason)]


def holds_targets(text: str) -> bool:
    """Whether a cell is made of targets, as opposed to mentioning one."""
    if "." not in text and ":" not in text and "dot" not in text and text.isascii():
        return False
    if read_entry(text).is_certain:
        return True
    words = _words(text[:_MAX_LENGTH], _GLANCE_WORDS)
    return any(word.is_certain for word in words) and all(word.is_attempt for word in words)


def count_targets(text: str) -> int:
    return sum(word.is_certain for word in _words(text[:_MAX_LENGTH], _GLANCE_WORDS))


def _words(text: str, limit: int | None = None) -> list[Entry]:
    words = _WORD.findall(_refang(_BULLET.sub("", _COMMENT.sub("", text))))
    if len(words) > MAX_ENTRIES:
        raise UnreadableList(TOO_MANY_ENTRIES)
    return [read_entry(word) for word in words[:limit]]


def _refang(text: str) -> str:
    return _DEFANGED_DOT.sub(".", text).replace("[:]", ":").replace("[://]", "://")


def _find_host(text: str) -> tuple[str, list[str]]:
    changes: list[str] = []
    if len(text) > _MAX_LENGTH:
        return text, changes
    for step, change in (
        (lambda text: _COMMENT.sub("", text).strip(), "the comment was left out"),
        (lambda text: _BULLET.sub("", text), "the list marker was left out"),
        (_refang, "the defanged spelling was restored"),
        (_link_address, "the link's address was used"),
        (_unwrap, "the punctuation around it was left out"),
        (_url_host, "only the host was kept"),
        (lambda text: re.sub(r"^\*?\.(?=\w)", "", text), "the wildcard was left out"),
    ):
        if (result := step(text)) != text:
            text = result
            changes.append(change)
    return text, changes


def _link_address(text: str) -> str:
    link = _LINK.fullmatch(text)
    return next(filter(None, link.groups())) if link else text


def _unwrap(text: str) -> str:
    text = text.lstrip(_QUOTES + "(< ").rstrip(_QUOTES + ")>,; ")
    if text.count(":") == 1:
        text = text.removesuffix(":")
    # Square brackets are a list's, unless they hold an IPv6 address.
    return text if re.search(r"\[[0-9a-fA-F.]*:", text) else text.strip(_QUOTES + "[] ")


def _url_host(text: str) -> str:
    if " " in text or _NETWORK.fullmatch(text):
        return text
    if url := _URL.fullmatch(text):
        text = url[1]
    host = _HOST.fullmatch(text)
    return host[1] or host[2] if host else text
