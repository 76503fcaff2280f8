from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.messages import Rate
from runs.engine.sources.fields import add_prefixes, answered_domain
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source
from runs.engine.stop import Stop


def _check(reply: Reply) -> None:
    if reply.status == 401 and reply.mentions("Insufficient query credits"):
        raise reply.out_of_quota()


def _collect(execution: Execution) -> None:
    Pages(execution, first=1).read(_read_page)


def _read_page(execution: Execution, pages: Pages, page: int) -> None:
    params = {"key": execution.key, "page": page}
    reply = execution.http.get(f"/dns/domain/{execution.target}", params=params, check=_check, accept=(404,))
    if reply.status == 404:
        if page == 1 and reply.mentions("No information available"):
            return
        raise Stop("http-404", f"{reply.sender} answered with HTTP 404.")
    body, prefixes = reply.listing("subdomains", beside="domain")
    add_prefixes(execution, prefixes, answered_domain(execution, reply, dig(body, "domain")))
    if dig(body, "more"):
        pages.continue_at(page + 1, reply)


SOURCE = Source(
    name="shodan",
    title="Shodan",
    description="Subdomains from Shodan's DNS data.",
    url="https://api.shodan.io",
    collect=_collect,
    credentials=("api-key",),
    # As in theHarvester, so that no selector starts to spend query credits for a script written for it.
    activity="P1",
    allowance=Rate(1, 1),
    witness=True,
)
