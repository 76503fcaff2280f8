"""What an action can ask of the inventory, by naming it in its `needs`."""

from collections.abc import Callable
from typing import Any

from runs.engine.messages import Job
from runs.inventory.models import Asset


def _hostnames(job: Job, **conditions: Any) -> list[str]:
    assets = Asset.objects.filter(target=job.target, type="hostname", **conditions)
    return list(assets.order_by("value").values_list("value", flat=True))


INPUTS: dict[str, Callable[[Job], Any]] = {
    # Only DNS can say that a name which the sources have dropped still exists.
    "known_hostnames": lambda job: [] if job.no_hosts else _hostnames(job),
    # dns-brute reports these while they resolve, or a new wildcard or another list of labels would make them gone.
    "guessed_hostnames": lambda job: _hostnames(
        job, sightings__has_key="dns-brute", state__in=("present", "unconfirmed")
    ),
}
