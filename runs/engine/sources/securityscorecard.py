from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.messages import Rate
from runs.engine.sources.fields import ours
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source
from runs.engine.stop import Stop

_PAGE_SIZE = 50


def _check(reply: Reply) -> None:
    if reply.status == 404 and reply.body.lstrip().startswith(b"{"):
        raise Stop("not-listed", f"{reply.sender} seems to have no scorecard for this domain (HTTP 404).")


def _collect(execution: Execution) -> None:
    Pages(execution, first=0).read(_read_page, ("domains", "ips"))


def _read_page(execution: Execution, pages: Pages, page: int) -> None:
    reply = execution.http.post(
        f"/parent-domains/{execution.target}/{pages.part}",
        json={"page": page, "page_size": _PAGE_SIZE},
        headers={"Authorization": f"Token {execution.key}"},
        check=_check,
    )
    body, entries = reply.listing("entries", beside="size")
    for entry in entries:
        if dig(entry, "status") == "REFUTED":
            continue
        if pages.part == "domains":
            execution.add("hostname", dig(entry, "domain"), dated=dig(entry, "first_observed_at"))
        # The addresses are those of the whole company.
        elif ours(execution, dig(entry, "domains"), dig(entry, "hostnames")):
            execution.add("ip", dig(entry, "ip"))
    # `size` may be the total or only the length of the page, so a full page is never taken for the last.
    if len(entries) >= _PAGE_SIZE:
        pages.tally(entries, dig(body, "size"))
        pages.continue_at(page + 1, reply)
    else:
        pages.continue_to_total(entries, dig(body, "size"), page + 1, reply)


SOURCE = Source(
    name="securityscorecard",
    title="SecurityScorecard",
    description="Hosts and addresses that it attributes to the company, without those that the company has disowned.",
    url="https://api.securityscorecard.io",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "ip"),
    allowance=Rate(5000, 3600),
    requests_per_answer=2,
    witness=True,
)
