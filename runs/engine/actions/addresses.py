"""What the actions share that ask a third party about each of a run's addresses."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from ipaddress import ip_address

from harvestview.lib.targets import is_address
from runs.engine.actions.budget import Spent
from runs.engine.execution import Execution
from runs.engine.http.addresses import is_internal
from runs.engine.stop import THROTTLED, Stop

# After one of these, every further request would end the same way.
_FINAL = THROTTLED | {"access-denied", "provider-failing"}


def to_ask_about(execution: Execution) -> list[str]:
    """Without the internal ones, of which a third party knows nothing and should learn nothing."""
    found = {*execution.found("ip"), *filter(is_address, [execution.target])}
    if addresses := sorted(address for address in found if not is_internal(ip_address(address))):
        return addresses
    raise Stop("no-input", "The run found no public address to ask about.")


def ask_about_each(subjects: Sequence[str], ask: Callable[[str], None]) -> list[Stop]:
    """Goes on after a failure that concerns one subject, and gives those failures. Raises any other."""
    failures = []
    for done, subject in enumerate(subjects):
        try:
            ask(subject)
        except Stop as stop:
            if isinstance(stop, Spent) or stop.reason in _FINAL:
                stop.detail += f" That left {len(subjects) - done:,} of {len(subjects):,} without an answer."
                raise
            failures.append(stop)
    return failures


def written(moment: datetime) -> str:
    """The time of an observation, in the one spelling that theHarvester's importer takes."""
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")
