"""The action `web`: what answers at the target and each live hostname, and with which certificate."""

from __future__ import annotations

import html
import re
from datetime import UTC, datetime
from functools import partial
from typing import Any
from urllib.parse import urljoin

from pydantic import BaseModel, Field

from harvestview.lib.targets import is_address
from runs.engine.actions import hosts
from runs.engine.actions.action import Action
from runs.engine.crawl.document import decode
from runs.engine.dns.resolver import Resolver
from runs.engine.execution import Execution
from runs.engine.finding_types import FindingType
from runs.engine.http.client import REDIRECTS
from runs.engine.http.front_page import FrontPage, fetch
from runs.engine.http.reply import Reply
from runs.engine.names import at_or_beneath
from runs.engine.stop import Stop

_MAX_TEXT = 300
_MAX_URL = 2048
_MAX_NAMES = 100
_TITLE = re.compile(r"<title(?:\s[^<>]{0,200})?>([^<]{0,2000})", re.IGNORECASE)


def run(execution: Execution) -> None:
    hosts.visit(execution, partial(_look_at, execution), _live_hosts(execution))


def _live_hosts(execution: Execution) -> list[str]:
    if is_address(execution.target):
        return [execution.target]
    resolutions = hosts.resolve(execution, Resolver(execution), [execution.target, *hosts.hostnames(execution)])
    if all(each.status == "error" for each in resolutions):
        raise Stop("dns-error", "DNS gave no usable answer for any name, so no site was contacted.")
    live = [each.name for each in resolutions if (each.a or each.aaaa) and not each.wildcard]
    # Without dns-resolve, nothing else would show that a host with a bad certificate has been taken down.
    without_address = {each.name for each in resolutions if each.status != "error"}.difference(live)
    for name in sorted(without_address.intersection(execution.job.inputs.get("failing_certificates", ()))):
        execution.add("site", name, {"answered": False, "certificate": None, "cause": "no-address"})
    return live


def _look_at(execution: Execution, host: str) -> None:
    config = execution.job.config
    page = secure = fetch(execution.connect, config, host, "https")
    if not secure.reply:
        page = fetch(execution.connect, config, host, "http")
    if fault := secure.own_fault or page.own_fault:
        execution.cut_short(fault.reason, fault.detail)

    certificate = _certificate(secure)
    if certificate:
        # Anyone can write any date into a certificate that no authority has signed.
        dated = certificate["not_before"] if secure.trust != "untrusted" else None
        names = [name for name in certificate["names"] if at_or_beneath(name, execution.target)]
        execution.add_all("hostname", names, dated=dated)
        del certificate["names"][_MAX_NAMES:]

    details: dict[str, Any] = {"answered": bool(page.reply), "certificate": certificate}
    if page.reply:
        details |= {"scheme": page.scheme, **_describe(page.reply)}
        if page is not secure:
            details["https_cause"] = secure.cause
    else:
        details["cause"] = page.cause if secure.cause == "refused" else secure.cause
    execution.add("site", host, details)


def _describe(reply: Reply) -> dict[str, Any]:
    title = _TITLE.search(decode(reply.body, reply.headers.get("Content-Type", ""))[1])
    return {
        "status": reply.status,
        "title": _short(html.unescape(title[1])) if title else None,
        "server": _short(reply.headers.get("Server", "")),
        "redirect": _redirect(reply),
    }


def _redirect(reply: Reply) -> str | None:
    if reply.status not in REDIRECTS or not (location := reply.headers.get("Location")):
        return None
    try:
        return urljoin(reply.url, location)[:_MAX_URL]
    except ValueError:
        return location[:_MAX_URL]


def _short(text: str) -> str | None:
    return " ".join(text.split())[:_MAX_TEXT] or None


def _certificate(page: FrontPage) -> dict[str, Any] | None:
    # Only here, because the web process reads this module for its declaration.
    from cryptography import x509

    if not page.certificate:
        return None
    try:
        certificate = x509.load_der_x509_certificate(page.certificate)
        issuer = certificate.issuer
        labels = [
            str(attribute.value)
            for oid in (x509.NameOID.ORGANIZATION_NAME, x509.NameOID.COMMON_NAME)
            for attribute in issuer.get_attributes_for_oid(oid)
        ]
        names = {
            str(name.value).lower()[:_MAX_TEXT]
            for extension in certificate.extensions
            if isinstance(extension.value, x509.SubjectAlternativeName)
            for name in extension.value
            if isinstance(name, x509.DNSName | x509.IPAddress)
        }
        return {
            "issuer": _short(", ".join(labels) or issuer.rfc4514_string()) or "",
            "names": sorted(names),
            "not_before": certificate.not_valid_before_utc.isoformat(),
            "not_after": certificate.not_valid_after_utc.isoformat(),
            "verdict": "expired" if certificate.not_valid_after_utc < datetime.now(UTC) else page.trust,
        }
    except (ValueError, TypeError, x509.InvalidVersion, x509.DuplicateExtension, x509.UnsupportedGeneralNameType):
        # OpenSSL takes some malformed certificates that this library refuses.
        return None


class Options(BaseModel):
    web: bool = Field(
        False, title="Check web sites", description="Reads the front page and the certificate of each live host."
    )


ACTION = Action(
    name="web",
    activity="P2",
    run=run,
    options=Options,
    after=("dns-resolve", "dns-lookup"),
    needs=("known_hostnames", "failing_certificates"),
    finding_types=(FindingType(name="site", label="Sites", in_scope=at_or_beneath, is_asset=False),),
    lifts_deadline=True,
)
