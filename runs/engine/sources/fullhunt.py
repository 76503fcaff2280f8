import re

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig, wait_seconds
from runs.engine.messages import Rate
from runs.engine.sources.paging import exceeds, note_cap
from runs.engine.sources.source import Source
from runs.engine.stop import Stop


def _check(reply: Reply) -> None:
    if reply.status == 429 and (wait := re.search(rb'"retry_after"\s*:\s*"?([0-9.]+)', reply.body)):
        raise reply.throttled(wait_seconds(wait[1].decode()))
    if reply.status == 400 and reply.mentions("credit_limit_reached"):
        raise reply.out_of_quota()
    if reply.status == 404 and reply.mentions("domain_not_found"):
        causes = "It says so of one that it does not know, has excluded, cannot resolve or finds too large."
        raise Stop("not-listed", f"{reply.sender} does not list this domain. {causes}")


def _collect(execution: Execution) -> None:
    path = f"/api/v1/domain/{execution.target}/subdomains"
    reply = execution.http.get(path, headers={"X-API-KEY": execution.key}, check=_check)
    body, names = reply.listing("hosts", beside="metadata")
    if dig(body, "status") not in (200, None):
        raise reply.invalid("an error message")
    execution.add_all("hostname", names)
    available = dig(body, "metadata", "available_results_for_user")
    size = available if isinstance(available, int) else len(names)
    if exceeds(dig(body, "metadata", "all_results_count"), size):
        note_cap(execution, reply, size)


SOURCE = Source(
    name="fullhunt",
    title="FullHunt",
    description="Subdomains from FullHunt's attack surface data.",
    url="https://fullhunt.io",
    collect=_collect,
    credentials=("api-key",),
    allowance=Rate(200, 3600),
    witness=True,
)
