"""Reads the JSON in which Route 53, Cloudflare, Azure and Google Cloud list a zone's records."""

import re
from collections.abc import Iterator
from typing import Any

from harvestview.lib.bounded_json import parse_json
from harvestview.lib.errors import BadFile
from runs.exchange.zones.records import Record, Skipped

_LISTS = ("resourcerecordsets", "result", "value", "rrsets")
_MORE_TO_COME = ("istruncated", "nexttoken", "nextrecordname", "nextlink", "nextpagetoken")


def read(text: str) -> Iterator[Record | Skipped]:
    try:
        document = parse_json(text)
    except ValueError as error:
        raise BadFile(f"The file starts as JSON, but cannot be read: {error}.") from None
    for number, item in enumerate(document if isinstance(document, list) else _listed(_lower(document)), 1):
        fields = _lower(item)
        # Azure's `name` is relative, and its type is a path.
        owner = (_lower(fields.get("properties")) | fields).get("fqdn") or fields.get("name")
        if isinstance(owner, str) and isinstance(kind := fields.get("type"), str):
            # Route 53's escapes are octal.
            owner = re.sub(r"\\([0-7]{3})", lambda match: chr(int(match[1], 8)), owner)
            kind = kind.rpartition("/")[2].strip().upper()
            yield Record(f"record {number}", owner.strip().lower().removesuffix("."), kind)
        else:
            yield Skipped(f"record {number}", "it lacks a name or a type")


def _lower(data: object) -> dict[str, Any]:
    return {key.lower(): value for key, value in data.items()} if isinstance(data, dict) else {}


def _listed(document: dict[str, Any]) -> list[Any]:
    if "changes" in document or "changebatch" in document:
        raise BadFile("This is a request to change a zone. Upload the listing of the zone's records.")
    records: list[Any] = next((document[key] for key in _LISTS if isinstance(document.get(key), list)), [])
    paging = _lower(document.get("result_info"))
    pages, total = (count if isinstance(count := paging.get(key), int) else 0 for key in ("total_pages", "total_count"))
    if any(map(document.get, _MORE_TO_COME)) or total > len(records) or (pages > 1 and not total):
        raise BadFile(
            "The listing says that it is truncated, so names would seem to be missing. "
            "Fetch all of its pages and join their records into one list, or upload the provider's zone file."
        )
    return records
