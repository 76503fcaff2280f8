"""Reads a master file record by record. dnspython's own reader loses a whole file to one odd record."""

import io
import re
import textwrap
from collections.abc import Iterator
from ipaddress import ip_address

import dns.exception
import dns.rdatatype
from dns.tokenizer import Tokenizer

from harvestview.lib.errors import BadFile, TooLarge
from runs.exchange.zones.records import Record, Skipped

MOST_GENERATED = 65_536
# Past any valid name with its origin. Every record that follows may hold a copy of it.
_LONGEST_NAME = 600

# What Cloudflare, GoDaddy and cPanel write where others have $ORIGIN.
_STATED_DOMAIN = re.compile(r"^;+ *(?:Domain:|Zone file for)[ \t]*([\w.-]+)", re.IGNORECASE | re.MULTILINE)
# A class, a TTL, the class of cli53's aliases, or the age that Windows gives a dynamic record.
_BEFORE_THE_TYPE = re.compile(r"IN|CLASS1|(?:[0-9]++[SMHDW]?)++|AWS|\[AGE:[0-9]+\]")
_PSEUDO_TYPES = re.compile(r"ALIAS|ANAME|URL(?:30[12])?|FRAME|REDIRECT|LUA")
_PLACEHOLDERS = ("websitebuilder", "parked", "forwarded")
_RANGE = re.compile(r"([0-9]{1,10})-([0-9]{1,10})(?:/([1-9][0-9]{0,9}))?")
_COUNTER = re.compile(r"\$(?:\{([+-]?[0-9]{1,10})(?:,([0-9]{1,2})(?:,([doxX]))?)?\})?")


def read(text: str, target: str) -> Iterator[Record | Skipped]:
    text = textwrap.dedent(re.sub(r"\r\n?", "\n", text))
    stated = _STATED_DOMAIN.search(text)
    reader, soas = _Reader(stated[1].lower().removesuffix(".") if stated else target), 0
    for place, fields in _entries(text):
        try:
            for record in reader.records(place, fields):
                soas += record.type == "SOA"
                yield record
        except ValueError as error:
            yield Skipped(place, str(error))
    if re.search(r"^; Transfer failed", text, re.MULTILINE) or (soas < 2 and "; <<>> DiG" in text):
        raise BadFile("This output of dig is not a whole zone transfer, which begins and ends with the SOA record.")


def _entries(text: str) -> Iterator[tuple[str, list[str] | None]]:
    """The fields of each record or directive, or None if they cannot be told apart. A blank owner is a field."""
    file, line = io.StringIO(text), 1
    while (start := file.tell()) < len(text):
        tokenizer = Tokenizer(file)
        fields: list[str] = []
        try:
            while not (token := tokenizer.get(want_leading=not fields)).is_eol_or_eof():
                fields.append("" if token.is_whitespace() else token.value)
        except dns.exception.DNSException:
            if tokenizer.multiline and tokenizer.eof:
                raise BadFile(
                    f"The bracket on line {line} is never closed. The file may have been cut short."
                ) from None
            file.seek(max(start + 1, file.tell()) - 1)
            file.readline()
            yield f"line {line}", None
        else:
            if any(fields):
                yield f"line {line}", fields
        line += text.count("\n", start, file.tell())


class _Reader:
    def __init__(self, domain: str) -> None:
        self._domain = self._origin = self._owner = domain
        self._has_origin = False
        self._generated = 0

    def records(self, place: str, fields: list[str] | None) -> Iterator[Record]:
        """Raises ValueError, with a clause that says why the entry is skipped."""
        if fields is None:
            raise ValueError("its quotes or brackets do not match")
        match fields[0].upper(), fields[1:]:
            case "$TTL", _:
                pass
            case "$ORIGIN", [origin]:
                self._origin, self._has_origin = self._whole(origin), True
            case "$INCLUDE", _:
                raise ValueError("$INCLUDE is never followed, so paste that file's records in")
            case "$GENERATE", [numbers, owner, *rest]:
                kind = _type_in(rest, is_checked=False)
                for number in self._range(place, numbers):
                    yield Record(place, self._whole(_counted(owner, number)), kind)
            case _, rest:
                if fields[0]:
                    self._owner = self._whole(fields[0])
                kind = _type_in(rest)
                if kind == "SOA" and not self._has_origin:
                    # Otherwise the short names in another domain's file would pass for the target's.
                    is_dotless = "." in fields[0] and not fields[0].endswith(".")
                    self._origin = self._owner = fields[0].lower() if is_dotless else self._owner
                yield Record(place, self._owner, kind)

    def _whole(self, name: str) -> str:
        if len(name) + len(self._origin) > _LONGEST_NAME:
            raise ValueError("its name is too long")
        # Route 53 writes the star in octal.
        name = name.lower().replace("\\052", "*").replace("\\042", "*")
        if name == "@" or name.endswith(".@"):
            return name[:-1] + (self._origin or self._domain)
        # Some exports leave the final dot off a whole name.
        if name.endswith(".") or not self._origin or f".{name}".endswith(f".{self._origin}"):
            return name.removesuffix(".")
        return f"{name}.{self._origin}"

    def _range(self, place: str, text: str) -> range:
        if not (match := _RANGE.fullmatch(text)) or int(match[1]) > int(match[2]):
            raise ValueError(f"{text[:40]!r} is not a range such as 1-20")
        numbers = range(int(match[1]), int(match[2]) + 1, int(match[3] or 1))
        self._generated += len(numbers)
        if self._generated > MOST_GENERATED:
            raise TooLarge(f"With {place}, $GENERATE makes more than the limit of {MOST_GENERATED:,} records.")
        return numbers


def _counted(template: str, number: int) -> str:
    return _COUNTER.sub(lambda match: f"{number + int(match[1] or 0):0{match[2] or 1}{match[3] or 'd'}}", template)


def _type_in(fields: list[str], *, is_checked: bool = True) -> str:
    """`fields` follow the owner."""
    at = next((at for at, field in enumerate(fields) if not _BEFORE_THE_TYPE.fullmatch(field.upper())), len(fields))
    if len(fields) < at + 2:
        raise ValueError("it lacks a type or data")
    kind, data = fields[at].upper(), fields[at + 1]
    try:
        if not _PSEUDO_TYPES.fullmatch(kind):
            dns.rdatatype.from_text(kind)
    except (dns.exception.DNSException, ValueError):
        raise ValueError(f"{fields[at][:40]!r} is not a type of record") from None
    if is_checked and kind in ("A", "AAAA") and data.lower() not in _PLACEHOLDERS:
        try:
            ip_address(data)
        except ValueError:
            raise ValueError(f"{data[:40]!r} is not an address") from None
    return kind
