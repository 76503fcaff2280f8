"""A recipe's items as findings, with no two different items passed off as one."""

from collections.abc import Mapping, Sequence
from typing import Any

from runs.engine.crawl.extraction import Item
from runs.engine.crawl.failure import PageFailure
from runs.engine.execution import Execution
from runs.engine.pipeline import MAX_VALUE_BYTES


class Records:
    def __init__(self, execution: Execution, recipe_name: str) -> None:
        self._execution = execution
        self._prefix = f"{recipe_name}: "
        # Each record's page, and a hash of its fields.
        self._known: dict[str, tuple[str, int]] = {}
        for finding in execution.job.carried_findings:
            if finding.type == "record" and finding.value.startswith(self._prefix) and finding.details:
                self._known[finding.value] = finding.details["url"], _hash(finding.details["fields"])
        if self._known:
            execution.note_results()

    def value_of(self, key: str) -> str:
        return self._prefix + key

    def add(self, url: str, items: Sequence[Item]) -> PageFailure | None:
        """Report one page's items. Of several with one key the first is kept, and the page has failed."""
        failure = None
        on_this_page = set()
        for key, fields in items:
            value = self.value_of(key)
            seen = url, _hash(fields)
            first_url, first_hash = self._known.get(value, seen)
            if len(value.encode()) > MAX_VALUE_BYTES:
                detail = f"The key that starts {key[:60]!r} is over the limit of {MAX_VALUE_BYTES:,} bytes."
                failure = failure or PageFailure("key-too-long", detail)
            elif value in on_this_page:
                failure = failure or _duplicate(key, "on this page")
            elif first_url != url and first_hash != seen[1]:
                failure = failure or _duplicate(key, f"at {first_url}")
            elif value not in self._known:
                self._known[value] = seen
                self._execution.add("record", value, {"url": url, "fields": fields})
            on_this_page.add(value)
        return failure


def _hash(fields: Mapping[str, Any]) -> int:
    return hash(frozenset(fields.items()))


def _duplicate(key: str, where: str) -> PageFailure:
    detail = f"Another item {where} has the key {key[:100]!r}, and only the first was kept."
    return PageFailure("duplicate-key", f"{detail} Choose a key that differs from item to item.")
