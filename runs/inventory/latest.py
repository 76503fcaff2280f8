"""Spares an asset's row from being written only because a run has seen it again.

The row names a second, `as_of`. Each of its times that falls in that second stands for the end of the target's latest
run, `Target.latest_at`. So a row is written when the asset changes, and when a run first passes it over.
"""

from datetime import datetime
from typing import Any

from runs.inventory.state import KnownAsset


def second(moment: datetime) -> int:
    return int(moment.timestamp())


def as_of(asset: KnownAsset, latest: datetime | None) -> int | None:
    """For a row that is being written. None if an earlier run saw it last within the same second."""
    if latest and (asset.last_seen == latest or second(asset.last_seen) != second(latest)):
        return second(latest)
    return None


def moved(asset: KnownAsset, since: int | None, latest: datetime | None) -> KnownAsset:
    """With its times of the second `since` moved on to `latest`."""
    if since is None or latest is None or (now := second(latest)) < since:
        return asset

    def visit(facts: Any) -> Any:
        return facts | {"checked_at": now} if facts and facts["checked_at"] == since else facts

    return asset._replace(
        last_seen=latest if second(asset.last_seen) == since else asset.last_seen,
        sightings={name: it._replace(at=now) if it.at == since else it for name, it in asset.sightings.items()},
        dns=asset.dns._replace(at=now) if asset.dns and asset.dns.at == since else asset.dns,
        web=visit(asset.web),
        shodan=visit(asset.shodan),
    )
