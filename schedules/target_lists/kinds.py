"""Files that are no plain lists, and that name other people's hosts beside one's own: zones, scopes and JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any

from harvestview.lib.bounded_json import parse_json
from schedules.target_lists.entries import read_entry
from schedules.target_lists.report import MAX_ENTRIES, TOO_MANY_ENTRIES, Line, UnreadableList
from schedules.target_lists.rows import Row, clean

_TTL_AND_CLASS = r"(?:(?:\d+[\dsmhdw]*|IN)[ \t]+){0,2}"
_RECORD = re.compile(rf"(?im)^(?:[\w@*.-]+)?[ \t]+{_TTL_AND_CLASS}(?:SOA|NS|CNAME|MX|TXT|AAAA|A)[ \t]+\S")
_ZONE_MARK = re.compile(r"(?im)^\$(?:ORIGIN|TTL)[ \t]|^[^;#\n,]{0,300}[ \t](?:IN[ \t]+(?:NS|CNAME|MX|A)|SOA)[ \t]")
# Best first. `$ORIGIN` may change midway, and Cloudflare writes the owner of the SOA without its final dot.
_ZONE_NAMES = (
    rf"(?im)^([\w-]+\.[\w.-]+)[ \t]+{_TTL_AND_CLASS}SOA[ \t]",
    r"(?im)^\$ORIGIN[ \t]+(\w\S*)",
    r"(?im)^;+ *(?:Domain:|Zone file for)[ \t]*(\S+)",
)
_SCOPE_TYPES = ("", "url", "wildcard", "domain", "ip_address", "api", "other", "website")
_MOST_KEYS = 200


def zone_line(text: str) -> Line | None:
    """The one target of a zone file. None if the text is no zone."""
    if not (_ZONE_MARK.search(text) and _RECORD.search(text)):
        return None
    for pattern in _ZONE_NAMES:
        if (found := re.search(pattern, text)) and (target := read_entry(found[1]).target):
            number = text.count("\n", 0, found.start()) + 1
            return Line(number, found[0].strip(), "changed", target, "it is the domain of this zone")
    raise UnreadableList("This is a zone file that does not say whose it is. Give its domain as the target instead.")


def json_rows(text: str) -> list[Row] | None:
    """Objects, in a list or one on each line, as a table whose columns are their keys. None for any other text."""
    text = re.sub(r"(?m)^(?:```|#|//).*", "", text)
    if not re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        return None
    objects = list(_objects(text))
    if any("ResourceRecordSets" in each or {"rrdatas", "ResourceRecords"} & each.keys() for _, each in objects[:50]):
        raise UnreadableList("This is a listing of a zone. Give its domain as the target instead.")
    keys = list(dict.fromkeys(key for _, each in objects for key, value in each.items() if _cell(value)))
    if not keys or len(keys) > _MOST_KEYS:
        raise UnreadableList("This JSON is no table. Give a list of objects, or one object on each line.")
    header = [clean(key) for key in keys]
    rows = ((number, [_cell(each.get(key)) for key in keys]) for number, each in objects)
    return [Row(0, header, ", ".join(header)), *(Row(n, cells, ", ".join(filter(None, cells))) for n, cells in rows)]


def _objects(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each with its line, or its place in the list."""
    try:
        whole = parse_json(text)
        items = list(enumerate(whole if isinstance(whole, list) else [whole], 1))
    except ValueError:
        items = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(items) > MAX_ENTRIES:
        raise UnreadableList(TOO_MANY_ENTRIES)
    for number, item in items:
        try:
            item = parse_json(item) if isinstance(item, str) else item
        except ValueError:
            item = None
        if not isinstance(item, dict):
            raise UnreadableList(f"This looks like JSON, but entry or line {number} is no whole object.")
        yield number, item


def _cell(value: object) -> str:
    """What is nested is left out, but for a list of words."""
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = ", ".join(value)
    if value is None or isinstance(value, dict | list):
        return ""
    return clean(value).strip() if isinstance(value, str) else json.dumps(value)


def scope_column(header: Row | None) -> int | None:
    """The targets' column, if this is the header of a bug bounty's scope."""
    names = _names(header) if header else []
    is_scope = "identifier" in names and {"asset_type", "eligible_for_submission"} & {*names}
    return names.index("identifier") if is_scope else None


def _names(header: Row) -> list[str]:
    return ["_".join(re.findall("[a-z]+", cell.lower())) for cell in header.cells]


def out_of_scope(header: Row, row: Row) -> str:
    """Why a row of a scope gives no target, or nothing if it does."""
    cells = dict(zip(_names(header), row.cells, strict=False))
    if cells.get("eligible_for_submission", "").lower() in ("false", "no", "0"):
        return "it is out of scope"
    if cells.get("asset_type", "").lower() not in _SCOPE_TYPES:
        return f"it is of the type {cells['asset_type'][:40]}, and no domain"
    return ""
