"""What a CNAME chain says about a name: whether a stranger could claim it, or whether it dangles harmlessly.

The services come from "Can I take over XYZ?" (CC BY 4.0). `takeover-services.json` holds the credit and explains
the fields.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from runs.engine.names import at_or_beneath

# The date of the list from which the services were taken.
REVISION = "2025-02-08"

# The provider chooses the names beneath these, so nobody can ask for one that was given up.
_UNCLAIMABLE = re.compile(
    r"(?:^|\.)(?:elb(?:\.[a-z0-9-]+)?\.amazonaws\.com|cloudfront\.net|online\.lync\.com"
    r"|incapdns\.net|impervadns\.net|demandware\.net|invalid)$"
)
# Spare DKIM selectors, and the names by which certificate authorities validate a domain.
_DANGLES_BY_DESIGN = re.compile(r"\._domainkey\.|^_(?:acme-challenge|dnsauth|[0-9a-f]{32})\.")


class Service(NamedTuple):
    id: str
    name: str
    # "vulnerable", or "edge case" if a name can be claimed only under some conditions.
    status: str
    # A chain that ends in NXDOMAIN shows that the name is free. Otherwise only the service's page can.
    nxdomain: bool
    # The signs on that page: any one of the texts, or the status.
    body: Sequence[str]
    http_status: int | None
    verified: bool
    # A site in use could show the same sign.
    weak: bool


def claimable_service(chain: Sequence[str]) -> Service | None:
    """The service behind a CNAME chain, if others can claim names there.

    Its `nxdomain` is true only if the chain ends at the service, because a name that leads further is in use.
    """
    if chain and (last := _service_at(chain[-1])) and last.nxdomain:
        return last
    return next(iter(services_with_a_page(chain)), None)


def services_with_a_page(chain: Sequence[str]) -> list[Service]:
    """Those along the chain whose page says when a name is free."""
    services = {service.id: service for name in chain if (service := _service_at(name))}
    return [service for service in services.values() if not service.nxdomain]


def is_harmless(name: str, chain: Sequence[str]) -> bool:
    """Whether a dangling name is of a kind that dangles by design, or ends where nobody can claim it."""
    return bool(_DANGLES_BY_DESIGN.search(name) or (chain and _UNCLAIMABLE.search(chain[-1])))


def _service_at(name: str) -> Service | None:
    service = next((service for suffix, service in _by_suffix() if at_or_beneath(name, suffix)), None)
    return service if service and service.status != "not vulnerable" and not _UNCLAIMABLE.search(name) else None


@cache
def _by_suffix() -> list[tuple[str, Service]]:
    """The longest first."""
    entries = json.loads(files(__package__).joinpath("takeover-services.json").read_bytes())["services"]
    pairs = [
        (suffix, Service(*(entry[field] for field in Service._fields)))
        for entry in entries
        for suffix in entry["cname_suffixes"]
    ]
    return sorted(pairs, key=lambda pair: -len(pair[0]))
