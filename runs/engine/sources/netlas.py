from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.messages import Rate
from runs.engine.sources.paging import note_cap
from runs.engine.sources.source import Source

_FREE_CAP = 200


def _collect(execution: Execution) -> None:
    # A size beyond the plan's is refused outright, so the size that every plan allows goes first.
    reply = _download(execution, _FREE_CAP)
    size = _add(execution, reply)
    if size < _FREE_CAP:
        return
    if execution.job.limit > size:
        reply = _download(execution, execution.job.limit)
        if reply.status == 200 and (size := _add(execution, reply)) < execution.job.limit:
            return
    note_cap(execution, reply, size)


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
        check=_check_quota if size == _FREE_CAP else None,
    )


def _check_quota(reply: Reply) -> None:
    if reply.status == 402:
        raise reply.out_of_quota()


def _add(execution: Execution, reply: Reply) -> int:
    _, rows = reply.listing()
    execution.add_all("hostname", [dig(row, "data", "domain") for row in rows])
    return len(rows)


SOURCE = Source(
    name="netlas",
    title="Netlas",
    description="Subdomains from Netlas's DNS data.",
    url="https://app.netlas.io",
    collect=_collect,
    credentials=("api-key",),
    allowance=Rate(1, 1),
    witness=True,
)
