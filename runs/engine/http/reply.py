"""An HTTP reply, read to its end, and the ways of reading it that never take an error for no results."""

import json
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Any

from runs.engine.stop import Stop

_MAX_RETRY_AFTER = 86400.0
_MAX_VALUES = 4_000_000


@dataclass(frozen=True)
class Reply:
    # Who answered, as the operator knows them: "crt.sh".
    sender: str
    # May hold a key, so it is for resolving links and never for messages.
    url: str = field(repr=False)
    status: int
    # Names match in any letter case.
    headers: Mapping[str, str] = field(repr=False)
    body: bytes = field(repr=False)

    @property
    def text(self) -> str:
        return self.body.decode("utf-8-sig", "replace")

    @property
    def retry_after(self) -> float | None:
        """Seconds to wait, from either form of `Retry-After`."""
        value = self.headers.get("Retry-After", "")
        if (seconds := wait_seconds(value)) is not None:
            return seconds
        try:
            moment = parsedate_to_datetime(value)
            return wait_seconds(max(0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time()))
        except (ValueError, OverflowError):
            return None

    def mentions(self, phrase: str) -> bool:
        """Whether the start of the body holds the phrase, in any letter case. For telling errors apart."""
        return phrase.lower().encode() in self.body[:2048].lower()

    def json(self) -> Any:
        return self._parse(self._text_to_split(b",[{"))

    def json_lines(self) -> list[dict[str, Any]]:
        rows = [self._parse(line) for line in self._text_to_split(b",[{\n").split("\n") if line.strip()]
        if not all(isinstance(row, dict) for row in rows):
            raise self.invalid("lines that are not JSON objects")
        return rows

    def lines(self) -> list[str]:
        """The lines of a plain-text answer in which each line starts with a name or a URL."""
        lines = [line for raw in self._text_to_split(b"\n").splitlines() if (line := raw.strip())]
        if lines and (lines[0][0] in "<{[" or not any(map(_is_entry, lines))):
            raise self.invalid("a web page or an error message")
        return lines

    def listing(self, *path: str, beside: str | None = None) -> tuple[Any, list[Any]]:
        """The JSON body, and the list that `path` leads to in it.

        Providers write an empty list as null, or leave it out. That is believed only when the body is
        otherwise bare or has the field `beside`, by which a real answer is known.
        """
        body = rows = self.json()
        if isinstance(body, dict) and (body.get("error") or body.get("errors")):
            raise self.invalid("an error message")
        for name in path:
            if rows is None:
                break
            if not isinstance(rows, dict) or (rows and name not in rows and beside not in body):
                raise self.invalid("JSON of an unknown shape")
            rows = rows.get(name)
        if rows is not None and not isinstance(rows, list):
            raise self.invalid("JSON of an unknown shape")
        return body, rows or []

    def invalid(self, what: str) -> Stop:
        return Stop("invalid-response", f"{self.sender} sent {what} in place of its usual answer.")

    def throttled(self, retry_after: float | None = None) -> Stop:
        wait = self.retry_after if retry_after is None else retry_after
        return Stop("http-429", f"{self.sender} is being asked too often (HTTP {self.status}).", wait)

    def out_of_quota(self) -> Stop:
        detail = f"{self.sender} says that the quota of this key or address is used up."
        return Stop("quota-exhausted", detail, self.retry_after)

    def denied(self) -> Stop:
        detail = f"{self.sender} denied access (HTTP {self.status}). If it takes a key, check the key."
        return Stop("access-denied", detail)

    def _text_to_split(self, separators: bytes) -> str:
        """A reply of tiny values would take thirty times its size in memory, so they are counted first."""
        if len(self.body) > _MAX_VALUES and sum(map(self.body.count, separators)) > _MAX_VALUES:
            raise Stop("response-limit", f"{self.sender} sent more than the limit of {_MAX_VALUES:,} values at once.")
        return self.text

    def _parse(self, text: str) -> Any:
        try:
            return json.loads(text)
        except RecursionError:
            raise self.invalid("JSON that is nested too deeply") from None
        except ValueError:
            what = "a web page" if text.lstrip().startswith("<") else "broken or incomplete JSON"
            raise self.invalid(what) from None


def _is_entry(line: str) -> bool:
    """A name alone, a row of values or a URL, and not a sentence, which may well start with the provider's name."""
    first, *rest = line.split(maxsplit=1)
    return "." in first.strip(".") and (not rest or "," in first or "://" in first)


def dig(data: object, *path: str) -> Any:
    """The value at `path` in nested JSON objects, or None if any step is missing."""
    for name in path:
        data = data.get(name) if isinstance(data, dict) else None
    return data


def dig_list(data: object, *path: str) -> list[Any]:
    value = dig(data, *path)
    return value if isinstance(value, list) else []


def wait_seconds(value: object) -> float | None:
    """A wait that a provider asks for, as seconds and at most a day. None if it is no such number."""
    text = f"{value:f}" if isinstance(value, float) else str(value).strip()
    return min(float(text), _MAX_RETRY_AFTER) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) else None
