"""dns-brute: tries common labels beneath the target, and keeps the names that no wildcard explains."""

from pydantic import BaseModel, Field

from harvestview.lib.targets import is_address
from runs.engine.actions.action import Action
from runs.engine.actions.guessing import Search, read_labels
from runs.engine.dns.resolver import Resolver
from runs.engine.dns.wildcards import made_up_name
from runs.engine.execution import Execution
from runs.engine.messages import Resolution
from runs.engine.names import normalise_hostname
from runs.engine.stop import Stop

# Names that tend to have hosts of their own beneath them.
_BRANCHES = ("corp", "dev", "internal", "prod", "qa", "stage", "staging", "test", "uat")


def run(execution: Execution) -> None:
    job = execution.job
    if is_address(job.target):
        raise Stop("unsupported-target", "An IP address has no names beneath it.")
    labels = read_labels(job)
    search = Search(execution, job.inputs.get("guessed_hostnames", ()))
    with search.trust:
        outcomes = search.try_labels(labels, job.target)
        # An operator's list is tried exactly as it is written.
        if not job.config.dns_labels_file:
            for branch in _BRANCHES:
                outcome = outcomes.get(f"{branch}.{job.target}")
                if outcome and _may_have_names_beneath(search.resolver, outcome, job.target):
                    search.try_labels(labels, outcome.name)
        untried = sorted(search.guessed - search.tried)
        search.try_labels([name.removesuffix(f".{job.target}") for name in untried], job.target)
    # A complete answer without a name that it found before would testify that the name is gone.
    search.resolver.report_failures(search.tried, needed=[*search.guessed, *search.uncompared])


def _may_have_names_beneath(resolver: Resolver, branch: Resolution, target: str) -> bool:
    if branch.status in ("resolved", "error"):
        return branch.status == "resolved" and not branch.wildcard
    beneath, beside = made_up_name(branch.name), made_up_name(target)
    if normalise_hostname(beneath) and resolver.resolve(beneath).status == "resolved":
        return True
    # An empty answer shows that a name has children, except in zones that give one for every name.
    return branch.status == "no-data" and resolver.resolve(beside).status != "no-data"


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
