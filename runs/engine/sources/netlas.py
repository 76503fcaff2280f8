from runs.engine.config import DAY
from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.messages import Rate
from runs.engine.sources.paging import note_cap
from runs.engine.sources.source import Source

_FREE_CAP = 200
# What is asked for after that, one after the other, when the run has no limit.
_LARGER_SIZES = (1000, 10_000, 100_000)


def _check(reply: Reply) -> None:
    if reply.mentions('"daily_request_limit_exceeded"'):
        raise reply.out_of_quota()
    if reply.status == 400 and reply.mentions("invalid authorization credentials"):
        raise reply.denied()


def _collect(execution: Execution) -> None:
    limit = execution.job.limit
    larger_sizes = _LARGER_SIZES if limit is None else (limit,) if limit > _FREE_CAP else ()
    # A size beyond the plan's is refused outright, so the size that every plan allows goes first.
    for size in (_FREE_CAP, *larger_sizes):
        reply = _download(execution, size)
        if reply.status == 402:
            break
        _, rows = reply.listing()
        execution.add_all("hostname", [dig(row, "data", "domain") for row in rows])
        if len(rows) < size:
            return
    note_cap(execution, reply, len(rows))


def _download(execution: Execution, size: int) -> Reply:
    return execution.http.post(
        "/api/domains/download/",
        headers={"Authorization": f"Bearer {execution.key}"},
        json={
            "q": f"domain:*.{execution.target}",
            "size": size,
            "fields": ["domain"],
            "source_type": "include",
        },
        # A 402 for the free size is a spent quota. For a larger one it is only the plan's cap.
        accept=() if size == _FREE_CAP else (402,),
        check=_check_quota if size == _FREE_CAP else _check,
    )


def _check_quota(reply: Reply) -> None:
    _check(reply)
    if reply.status == 402:
        raise reply.out_of_quota()


SOURCE = Source(
    name="netlas",
    title="Netlas",
    description="Subdomains from Netlas's DNS data.",
    url="https://app.netlas.io",
    collect=_collect,
    credentials=("api-key",),
    allowance=(Rate(1, 1), Rate(50, DAY)),
    witness=True,
)
