"""dns-brute: tries common labels beneath the target, and keeps the names that no wildcard explains."""

import re
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, Field

from harvestview.lib.decoding import decode
from harvestview.lib.targets import is_address
from runs.engine.actions.action import Action
from runs.engine.dns.resolver import NoAnswer, Resolver
from runs.engine.dns.trust import Trust
from runs.engine.dns.wildcards import Wildcards, made_up_name
from runs.engine.execution import Execution
from runs.engine.messages import Job, Resolution
from runs.engine.names import normalise_hostname
from runs.engine.stop import Stop

_OUR_LABELS = Path(__file__).with_name("dns_labels.txt")
# Names that tend to have hosts of their own beneath them.
_BRANCHES = ("corp", "dev", "internal", "prod", "qa", "stage", "staging", "test", "uat")
_MAX_FILE_BYTES = 8 * 2**20


def run(execution: Execution) -> None:
    job = execution.job
    if is_address(job.target):
        raise Stop("unsupported-target", "An IP address has no names beneath it.")
    labels = _read_labels(job)
    search = _Search(execution)
    with search.trust:
        outcomes = search.try_labels(labels, job.target)
        # An operator's list is tried exactly as it is written.
        if not job.config.dns_labels_file:
            for branch in _BRANCHES:
                if (outcome := outcomes.get(f"{branch}.{job.target}")) and search.may_have_names_beneath(outcome):
                    search.try_labels(labels, outcome.name)
        untried = sorted(search.guessed - search.tried)
        search.try_labels([name.removesuffix(f".{job.target}") for name in untried], job.target)
    # A complete answer without a name that it found before would testify that the name is gone.
    search.resolver.report_failures(search.tried, needed=[*search.guessed, *search.uncompared])


class _Search:
    def __init__(self, execution: Execution) -> None:
        self.resolver = Resolver(execution)
        self.trust = Trust(execution, self.resolver, self._record)
        self.tried: set[str] = set()
        self.uncompared: list[str] = []
        self.guessed = frozenset(execution.job.inputs.get("guessed_hostnames", ()))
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

    def may_have_names_beneath(self, branch: Resolution) -> bool:
        if branch.status in ("resolved", "error"):
            return branch.status == "resolved" and not branch.wildcard
        beneath, beside = made_up_name(branch.name), made_up_name(self._execution.target)
        if normalise_hostname(beneath) and self.resolver.resolve(beneath).status == "resolved":
            return True
        # An empty answer shows that a name has children, except in zones that give one for every name.
        return branch.status == "no-data" and self.resolver.resolve(beside).status != "no-data"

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


def _read_labels(job: Job) -> list[str]:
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


class Options(BaseModel):
    dns_brute: bool = Field(False, title="Try common names", description="Asks DNS for labels such as vpn and mail.")


ACTION = Action(
    name="dns-brute",
    activity="P1",
    run=run,
    options=Options,
    needs=("guessed_hostnames", "last_answers"),
    witness_of=("hostname", "ip"),
)
