"""The action `shodan`: the ports, network and organisation that Shodan lists for each of the run's addresses.

The findings have theHarvester's form, whose importer refuses empty values, repeats and any other order.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, Field

from runs.engine.actions import addresses
from runs.engine.actions.action import Action
from runs.engine.actions.budget import Budget
from runs.engine.execution import Execution
from runs.engine.finding_types import BUILT_IN, FindingType
from runs.engine.http.reply import dig, dig_list
from runs.engine.names import normalise_hostname
from runs.engine.sources.shodan import SOURCE
from runs.engine.stop import Stop

_MOST_REQUESTS = 1000
_MOST_SECONDS = 1200
_MAX_BYTES = 16 * 2**20
_LONGEST_TEXT = 255


def run(execution: Execution) -> None:
    subjects = addresses.to_ask_about(execution)
    if not execution.key:
        raise Stop("missing-credentials", f"No key is set. {SOURCE.how_to_make_ready}")
    budget = Budget(execution, _MOST_REQUESTS, _MOST_SECONDS)
    attributions: dict[str, list[dict[str, Any]]] = defaultdict(list)

    def ask(address: str) -> None:
        budget.spend()
        if host := _host(execution, address):
            execution.add("shodan-host", address, host)
            if "asn" in host and "organization" in host:
                execution.add("ip", address)
                attributions[host["asn"]].append(_attribution(address, host["organization"]))

    try:
        failures = addresses.ask_about_each(subjects, ask)
    finally:
        for asn, seen in attributions.items():
            seen.sort(key=lambda each: (each["organization_label"], each["subject"]["value"]))
            execution.add("asn", asn, beside={"observations": seen})
    if failures:
        first = failures[0]
        status = re.fullmatch(r"http-(\d+)", first.reason)
        detail = f"There is no answer for {len(failures):,} of {len(subjects):,} addresses. {first.detail}"
        raise Stop("target-errors", detail, error_type=f"HTTP{status[1]}Error" if status else first.error_type)


def _host(execution: Execution, address: str) -> dict[str, Any] | None:
    params = {"key": execution.key}
    reply = execution.http.get(f"/shodan/host/{address}", params=params, accept=(404,), max_bytes=_MAX_BYTES)
    if reply.status == 404:
        return None
    body, banners = reply.listing("data", beside="ip_str")
    services = {json.dumps(service): service for service in map(_service, banners) if service}
    if not services:
        if banners:
            raise reply.invalid("services without a port")
        return None
    return _filled(
        asn=BUILT_IN["asn"].normalise(_text(dig(body, "asn"))),
        organization=_text(dig(body, "org")),
        isp=_text(dig(body, "isp")),
        hostnames=_names(dig_list(body, "hostnames")),
        domains=_names(dig_list(body, "domains")),
        services=sorted(services.values(), key=_place),
    )


def _service(banner: object) -> dict[str, Any] | None:
    port, transport = dig(banner, "port"), _text(dig(banner, "transport")).lower()
    if type(port) is not int or not 0 < port < 65536 or transport not in ("tcp", "udp"):
        return None
    components = dig(banner, "http", "components")
    return _filled(
        port=port,
        transport=transport,
        product=_text(dig(banner, "product")),
        version=_text(dig(banner, "version")),
        observed_at=_text(dig(banner, "timestamp")),
        cpes=_texts(dig_list(banner, "cpe")),
        http=_filled(
            title=_text(dig(banner, "http", "title")),
            server=_text(dig(banner, "http", "server")),
            components=_texts(components if isinstance(components, dict) else ()),
        ),
        tls=_tls(dig(banner, "ssl")),
    )


def _tls(ssl: object) -> dict[str, Any]:
    subject = _text(dig(ssl, "cert", "subject", "CN"))
    extensions = [each for each in dig_list(ssl, "cert", "extensions") if dig(each, "name") == "subjectAltName"]
    # The text is DER with escapes, in which a name follows the tag \x82 and one byte for its length.
    data = " ".join(str(dig(each, "data")) for each in extensions)
    data = re.sub(r"\\x82(?:\\x..|\\.|.)|\\x..|\\.", " ", data)
    names = {name for name in re.findall(r"[*\w.-]+", data.lower(), re.ASCII) if "." in name.strip(".")}
    return _filled(
        subject_cn=subject,
        subject_alt_names=sorted(filter(normalise_hostname, names - {subject.lower()})),
        issuer_cn=_text(dig(ssl, "cert", "issuer", "CN")),
        expires_at=_text(dig(ssl, "cert", "expires")),
        sha256=_text(dig(ssl, "cert", "fingerprint", "sha256")),
        jarm=_text(dig(ssl, "jarm")),
    )


def _place(service: dict[str, Any]) -> list[Any]:
    texts = [service.get(name, "") for name in ("transport", "observed_at", "product", "version")]
    return [service["port"], *texts, *(json.dumps(service.get(name, "")) for name in ("http", "tls"))]


def _attribution(address: str, organization: str) -> dict[str, Any]:
    return {
        "type": "organization-attribution",
        "producer_kind": "action",
        "producer": "shodan",
        "organization_label": organization,
        "subject": {"type": "ip", "value": address},
        "collected_at": addresses.written(datetime.now(UTC)),
    }


def _filled(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}


def _text(value: object) -> str:
    text = " ".join(value.split())[:_LONGEST_TEXT] if isinstance(value, str) else ""
    return "".join(filter(str.isprintable, text)).strip()


def _texts(values: Iterable[object]) -> list[str]:
    return sorted(set(map(_text, values)) - {""})


def _names(values: Iterable[object]) -> list[str]:
    return _texts(map(normalise_hostname, _texts(values)))


class Options(BaseModel):
    shodan: bool = Field(
        False, title="Ask Shodan for open ports", description="For each address that the run finds. It needs a key."
    )


ACTION = Action(
    name="shodan",
    activity="P0",
    run=run,
    options=Options,
    after=("dns-resolve",),
    finding_types=(
        FindingType(
            name="shodan-host",
            label="Shodan hosts",
            normalise=BUILT_IN["ip"].normalise,
            is_portable=True,
            is_asset=False,
        ),
    ),
    allows_no_hosts=False,
    is_specialised=True,
    provider=SOURCE,
)
