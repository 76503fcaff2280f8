from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.sources.fields import add_host
from runs.engine.sources.paging import exceeds, note_cap
from runs.engine.sources.source import Source


def _check(reply: Reply) -> None:
    # It turns away a caller that it does not know with a 429, which no waiting will cure.
    if reply.status == 429 and reply.mentions("authenticat"):
        raise reply.denied()


def _collect(execution: Execution) -> None:
    path = f"/api/v1/indicators/domain/{execution.target}/passive_dns"
    reply = execution.http.get(path, headers={"X-OTX-API-KEY": execution.key}, check=_check)
    body, records = reply.listing("passive_dns", beside="count")
    is_cut_off = exceeds(dig(body, "count"), len(records))
    for record in records:
        address = dig(record, "address") if dig(record, "record_type") in ("A", "AAAA", None) else None
        # A name has many records, and a part of the answer may lack its oldest.
        add_host(execution, dig(record, "hostname"), address, dated=None if is_cut_off else dig(record, "first"))
    if is_cut_off:
        note_cap(execution, reply, len(records))


SOURCE = Source(
    name="otx",
    title="AlienVault OTX",
    description="Hosts and addresses from passive DNS.",
    url="https://otx.alienvault.com",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "ip"),
)
