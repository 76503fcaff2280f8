import re

from runs.engine.config import DAY
from runs.engine.execution import Execution
from runs.engine.http.reply import Reply
from runs.engine.messages import Rate
from runs.engine.sources.fields import add_host
from runs.engine.sources.paging import note_cap
from runs.engine.sources.source import Source

_ROW = re.compile(r"([^\s,]+),\s*([0-9a-fA-F.:, ]*)")
# Free answers stop at about fifty rows, without a word.
_FREE_CAP = range(49, 53)


def _check(reply: Reply) -> None:
    if reply.mentions("API count exceeded"):
        raise reply.out_of_quota()


def _collect(execution: Execution) -> None:
    params = {"q": execution.target, "apikey": execution.key}
    reply = execution.http.get("/hostsearch/", params=params, check=_check)
    if reply.text.lstrip().lower().startswith("no records found"):
        return
    lines = reply.lines()
    rows = [row for line in lines if (row := _ROW.fullmatch(line))]
    if not rows:
        raise reply.invalid("an error message" if lines else "nothing")
    for row in rows:
        add_host(execution, row[1], row[2].replace(",", " ").split())
    if len(rows) < len(lines):
        execution.cut_short("invalid-response", f"{reply.sender} sent lines that could not be read.")
    if not execution.key and len(rows) in _FREE_CAP:
        note_cap(execution, reply, len(rows))


SOURCE = Source(
    name="hackertarget",
    title="HackerTarget",
    description="Hosts and their addresses, from HackerTarget's DNS data.",
    url="https://api.hackertarget.com",
    collect=_collect,
    result_types=("hostname", "ip"),
    credentials=("api-key",),
    key_optional=True,
    # Fifty a day are documented, but users are cut off at about twenty.
    allowance=(Rate(20, DAY), Rate(2, 1)),
    witness=True,
)
