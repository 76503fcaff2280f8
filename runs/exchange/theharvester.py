"""What theHarvester's importers take. They refuse a whole file for one type or key that they do not know."""

from django.db.models import Count, QuerySet

from runs import models
from runs.engine.actions import portable_types
from runs.exchange.evidence import Finding

# Every prefix has it, so a database does not store it.
PREFIX_SCOPE = "external-relationship"
_KEYS = {
    "takeover": ("details",),
    "shodan-host": ("details",),
    "hostname": ("observations",),
    "asn": ("observations",),
    "prefix": ("observations", "scope"),
}


def with_known_keys(finding: Finding) -> Finding:
    if not finding.rest:
        return finding
    return finding._replace(rest={key: finding.rest[key] for key in _KEYS.get(finding.type, ()) if key in finding.rest})


def left_out(findings: QuerySet[models.Finding]) -> dict[str, int]:
    """Counts, by type, those that it cannot take."""
    others = findings.exclude(type__in=portable_types())
    return dict(others.order_by("type").values_list("type").annotate(n=Count("*")))
