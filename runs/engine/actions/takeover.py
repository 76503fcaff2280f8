"""The action `takeover`: signs that a name points at a service where a stranger could claim it. It only detects.

The findings have theHarvester's form, whose importer checks every rule that docs/actions.md lists for them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from pydantic import BaseModel, Field

from runs.engine.actions import hosts
from runs.engine.actions.action import Action
from runs.engine.dns.resolver import Resolver
from runs.engine.dns.services import REVISION, Service, claimable_service, services_with_a_page
from runs.engine.dns.wildcards import made_up_name
from runs.engine.execution import Execution
from runs.engine.finding_types import FindingType
from runs.engine.http.front_page import FrontPage, Scheme, fetch
from runs.engine.messages import Resolution, Status
from runs.engine.names import at_or_beneath, normalise_hostname
from runs.engine.stop import Stop

_SCHEMES: tuple[Scheme, ...] = ("http", "https")
_MAX_LOCATION = 2048
_WILDCARD = "WildcardIndistinguishableError"
# These come from how the zone is set up, so another try would end the same way.
_LASTING = {_WILDCARD, "InvalidCNAMEError"}


class _NothingLearnt(Stop):
    def status(self, has_findings: bool) -> Status:
        return "failed"


def run(execution: Execution) -> None:
    names = [name for name in hosts.hostnames(execution) if "_" not in name]
    if not names:
        raise Stop("no-input", "There is no hostname to check.")
    resolver = Resolver(execution)
    resolutions = hosts.resolve(execution, resolver, names)

    def check(resolution: Resolution) -> bool:
        details = _examine(execution, resolver, resolution)
        execution.add("takeover", resolution.name, details)
        return bool(details["indicators"]) or _LASTING.issuperset(details["error_types"])

    results = hosts.visit(execution, check, resolutions)
    if failed := [name for name, is_judged in zip(names, results, strict=True) if not is_judged]:
        detail = f"{len(failed):,} of {len(names):,} names could not be checked, such as {failed[0]}."
        raise (Stop if any(results) else _NothingLearnt)("incomplete-candidates", detail)


def _examine(execution: Execution, resolver: Resolver, resolution: Resolution) -> dict[str, Any]:
    answer = _dns_item(resolver, resolution)
    details: dict[str, Any] = {"dns": [answer], "wildcard_dns": [], "http": [], "indicators": []}
    errors = set()
    service = claimable_service(resolution.cname)
    is_free = bool(service and service.nxdomain and resolution.dangling)
    with_a_page = services_with_a_page(resolution.cname) if resolution.a or resolution.aaaa else []
    if (is_free or with_a_page) and "error_type" not in answer:
        control = _dns_item(resolver, resolver.resolve(made_up_name(resolution.name.partition(".")[2])))
        details["wildcard_dns"] = [control]
        if "error_type" in control:
            errors.add("WildcardControlError")
        elif resolution.wildcard or control == answer:
            errors.add(_WILDCARD)
        elif service and is_free:
            details["indicators"] = [_indicator(service, ["dns:terminal-rcode=NXDOMAIN"])]
        else:
            pages = _fetch(execution, resolution.name)
            details["http"] = list(map(_http_item, pages))
            found = (next(_indicators(each, pages), None) for each in sorted(with_a_page))
            details["indicators"] = list(filter(None, found))
    errors.update(item["error_type"] for items in details.values() for item in items if "error_type" in item)
    status = "indicator" if details["indicators"] else "inconclusive" if errors else "no-indicator"
    return details | {"status": status, "error_types": sorted(errors)}


def _dns_item(resolver: Resolver, resolution: Resolution) -> dict[str, Any]:
    chain = [name for name in dict.fromkeys(resolution.cname) if name != resolution.name]
    item = {"resolver": resolver.address, "cname_chain": chain}
    if resolution.status == "error":
        return item | {"terminal_rcode": "ERROR", "error_type": "DNSError"}
    if any("_" in name or normalise_hostname(name) != name for name in chain):
        return item | {"cname_chain": [], "terminal_rcode": "ERROR", "error_type": "InvalidCNAMEError"}
    if resolution.dangling or resolution.status == "nxdomain":
        return item | {"terminal_rcode": "NXDOMAIN"}
    return item | {"terminal_rcode": "NOERROR" if resolution.a or resolution.aaaa else "NODATA"}


def _fetch(execution: Execution, host: str) -> list[FrontPage]:
    pages = list(map(partial(fetch, execution.connect, execution.job.config, host), _SCHEMES))
    # A service need not offer both schemes, and turns TLS down for a name that it has no certificate for.
    offered = [page for page in pages if page.cause not in ("refused", "tls")]
    return offered if any(page.reply for page in offered) else pages


def _has_failed(page: FrontPage) -> bool:
    # A service's "no such site" page is small, so the beginning of a large page is enough to judge by.
    return page.cause not in (None, "response-limit")


def _http_item(page: FrontPage) -> dict[str, Any]:
    item: dict[str, Any] = {"scheme": page.scheme}
    if page.reply:
        item["status"] = page.reply.status
        if location := page.reply.headers.get("Location", "").strip():
            item["location"] = location[:_MAX_LOCATION]
    if _has_failed(page):
        item["error_type"] = "TransportError"
    return item


def _indicators(service: Service, pages: Sequence[FrontPage]) -> Iterator[dict[str, Any]]:
    statuses = {page.reply and page.reply.status for page in pages}
    for page in pages:
        if not page.reply or _has_failed(page):
            continue
        matched = []
        # A site in use may well mention "page not found", or redirect from HTTP to HTTPS.
        if not service.weak or page.reply.status >= 400:
            text = page.reply.text.casefold()
            matched += [f"body:{sign}" for sign in service.body if sign.casefold() in text]
        if statuses == {service.http_status}:
            matched.append(f"status:{service.http_status}")
        if matched:
            yield _indicator(service, matched) | {"scheme": page.scheme}


def _indicator(service: Service, matched: list[str]) -> dict[str, Any]:
    if service.status == "edge case":
        classification = "edge-case"
    else:
        classification = "vulnerable-indicator" if service.verified and not service.weak else "unverified-indicator"
    return {
        "classification": classification,
        "service": service.name,
        "rule_id": service.id,
        "rule_revision": REVISION,
        "matched": sorted(matched),
    }


class Options(BaseModel):
    takeover: bool = Field(
        False,
        title="Look for takeovers",
        description="Finds names that point at a service where a stranger could claim them.",
    )


ACTION = Action(
    name="takeover",
    activity="P2",
    run=run,
    options=Options,
    after=("dns-resolve", "web"),
    needs=("known_hostnames",),
    finding_types=(
        FindingType(name="takeover", label="Takeover checks", in_scope=at_or_beneath, is_portable=True, is_asset=False),
    ),
    lifts_deadline=True,
    allows_no_hosts=False,
)
