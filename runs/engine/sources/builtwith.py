import re

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig, dig_list
from runs.engine.sources.source import Source
from runs.engine.stop import Stop

_UNKNOWN_DOMAIN = -10
# In `Url`, it stands for the whole site.
_NO_PATH = "dd"


def _error_code(reply: Reply) -> int | None:
    match = re.search(rb'(?s)"Errors"\s*:\s*\[\s*\{.*?"Code"\s*:\s*(-[0-9]{1,9})', reply.body[:2048])
    return int(match[1]) if match else None


def _check(reply: Reply) -> None:
    code = _error_code(reply)
    if code in (-2, -5):
        raise reply.denied()
    if code == -3:
        raise reply.out_of_quota()
    if code == -8:
        raise Stop("unsupported-target", f"{reply.sender} does not take this name as a root domain.")


def _collect(execution: Execution) -> None:
    params = {"LOOKUP": execution.target, **dict.fromkeys(("NOPII", "NOMETA", "NOATTR", "HIDEDL"), "yes")}
    headers = {"Authorization": f"API {execution.key}"}
    reply = execution.http.get("/v23/api.json", params=params, headers=headers, check=_check)
    if _error_code(reply) == _UNKNOWN_DOMAIN:
        return
    body, results = reply.listing("Results", beside="Errors")
    if dig(body, "Errors"):
        raise reply.invalid("an error message")
    for profile in (profile for result in results for profile in dig_list(result, "Result", "Paths")):
        prefix, domain, path = (dig(profile, field) for field in ("SubDomain", "Domain", "Url"))
        host = f"{prefix}.{domain}" if prefix and domain else domain
        execution.add("hostname", host)
        if isinstance(path, str) and path not in ("", _NO_PATH):
            execution.add("url", path if "://" in path else f"https://{host}/{path.lstrip('/')}")


SOURCE = Source(
    name="builtwith",
    title="BuiltWith",
    description="Hosts and pages whose technology BuiltWith has profiled.",
    url="https://api.builtwith.com",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "url"),
)
