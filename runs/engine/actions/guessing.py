"""Trying labels beneath a name, and keeping the names that no wildcard explains."""

import re
from collections.abc import Iterable
from pathlib import Path

from harvestview.lib.decoding import decode
from runs.engine.dns.resolver import NoAnswer, Resolver
from runs.engine.dns.trust import Trust
from runs.engine.dns.wildcards import Wildcards
from runs.engine.execution import Execution
from runs.engine.messages import Job, Resolution
from runs.engine.names import normalise_hostname
from runs.engine.stop import Stop

_OUR_LABELS = Path(__file__).with_name("dns_labels.txt")
_MAX_FILE_BYTES = 8 * 2**20


class Search:
    """Use it inside `with search.trust`. A `guessed` name is kept even if a wildcard would explain it."""

    def __init__(self, execution: Execution, guessed: Iterable[str] = (), resolver: Resolver | None = None) -> None:
        checking = Resolver(execution)
        # The resolvers are checked apart from the search, so that this can still be done when its budget is spent.
        self.resolver = resolver or checking
        checking.failures = self.resolver.failures
        self.trust = Trust(execution, checking, self._record)
        self.tried: set[str] = set()
        self.uncompared: list[str] = []
        self.guessed = frozenset(guessed)
        self._execution = execution
        self._wildcards = Wildcards(self.resolver)

    def try_labels(self, labels: Iterable[str], parent: str) -> dict[str, Resolution]:
        names = {label: normalise_hostname(f"{label}.{parent}") for label in labels}
        if invalid := [label[:80] for label, name in names.items() if name is None]:
            self._execution.event("dns.labels-refused", count=len(invalid), first=invalid[0])
        outcomes = {}
        for resolution in self.resolver.each(self._check, dict.fromkeys(filter(None, names.values()))):
            outcomes[resolution.name] = resolution
            self.trust.note(resolution)
            self.trust.hold(resolution)
        self.tried.update(outcomes)
        if set_aside := sum(resolution.wildcard for resolution in outcomes.values()):
            self._execution.event("dns.wildcard", beneath=parent, set_aside=set_aside)
        return outcomes

    def _record(self, resolutions: list[Resolution]) -> None:
        for resolution in resolutions:
            if resolution.status == "resolved" and not resolution.wildcard:
                self._execution.add("hostname", resolution.name)
                self._execution.add_all("ip", [*resolution.a, *resolution.aaaa])

    def _check(self, name: str) -> Resolution:
        resolution = self.resolver.resolve(name)
        if resolution.status != "resolved" or name in self.guessed:
            return resolution
        try:
            return resolution._replace(wildcard=self._wildcards.explain(resolution))
        except NoAnswer as failure:
            self.resolver.note_failure(name, failure)
            self.uncompared.append(name)
            return Resolution(name, "error")


def read_labels(job: Job) -> list[str]:
    path = Path(job.config.dns_labels_file or _OUR_LABELS)
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _bad_labels(f"cannot be read ({error.strerror})") from None
    if len(data) > _MAX_FILE_BYTES:
        raise _bad_labels("is larger than 8 MiB")
    text = decode(data)
    if labels := re.findall(r"[^\s,;\"']+", re.sub(r"#[^\r\n]*", "", text)):
        return labels
    raise _bad_labels("holds no labels")


def _bad_labels(fault: str) -> Stop:
    return Stop("invalid-labels", f"The file that HARVESTVIEW_DNS_LABELS_FILE names {fault}.")
