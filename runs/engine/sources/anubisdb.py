from runs.engine.execution import Execution
from runs.engine.http.reply import Reply
from runs.engine.messages import Rate
from runs.engine.sources.paging import note_cap
from runs.engine.sources.source import Source
from runs.engine.stop import Stop

_CAP = 10_000


def _check(reply: Reply) -> None:
    if reply.status == 403 and reply.mentions("Invalid domain"):
        raise Stop("unsupported-target", f"{reply.sender} does not take this name as a domain.")
    if reply.status == 403:
        raise Stop("access-denied", f"{reply.sender} turns programs away from this address (HTTP 403).")


def _collect(execution: Execution) -> None:
    # It answers 204 or 300 for a domain that it does not know. A POST to this path would publish names.
    reply = execution.http.get(f"/anubis/subdomains/{execution.target}", accept=(204, 300), check=_check)
    if reply.status == 200:
        _, names = reply.listing()
        execution.add_all("hostname", names)
        if len(names) >= _CAP:
            note_cap(execution, reply, _CAP)


SOURCE = Source(
    name="anubisdb",
    title="AnubisDB",
    description="Names that anyone may submit unchecked, so expect some that never existed.",
    url="https://anubisdb.com",
    collect=_collect,
    allowance=Rate(6, 1),
)
