from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.sources.paging import note_cap
from runs.engine.sources.source import Source


def _check(reply: Reply) -> None:
    # A bad key is a 403 here, and 401 is a quota that has expired.
    if reply.status in (401, 429):
        raise reply.out_of_quota()


def _collect(execution: Execution) -> None:
    reply = execution.http.get(
        f"/dnsdb/v2/lookup/rrset/name/*.{execution.target}",
        # A limit of 0 asks for as many as the plan allows.
        params={"limit": 0, "offset": execution.job.start or None},
        headers={"X-API-Key": execution.key, "Accept": "application/x-ndjson"},
        check=_check,
    )
    lines = [line for line in reply.json_lines() if line]
    records = [line["obj"] for line in lines if "obj" in line]
    # The status was sent before the search began. Only the last line says how it went.
    ending = lines[-1].get("cond") if lines else None
    # A name has many records, and a part of the answer may lack its oldest.
    is_whole = ending == "succeeded" and not execution.job.start
    for record in records:
        if not str(name := dig(record, "rrname")).upper().startswith("_WILDCARD_."):
            execution.add("hostname", name, dated=dig(record, "time_first") if is_whole else None)
    if ending == "limited":
        note_cap(execution, reply, len(records))
    elif ending != "succeeded":
        raise reply.invalid("a search that failed or was cut off")


SOURCE = Source(
    name="dnsdb",
    title="DNSDB",
    description="Names from DomainTools' passive DNS history.",
    url="https://api.dnsdb.info",
    collect=_collect,
    credentials=("api-key",),
)
