"""When a name first had a certificate, told apart from when it last had one renewed."""

from datetime import UTC, datetime, timedelta

from runs.engine.execution import Execution
from runs.engine.names import normalise_hostname

# Automatic renewal leaves the old certificate about a third of its life, and for so long it is still listed.
_OVERLAP_SHARE = 0.25
_LONGEST_OVERLAP = timedelta(days=14)
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Certificates:
    """Adds the names on certificates at once, and dates them when the older ones are known to have been read."""

    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        # The start of each name's oldest certificate, and for how long one that it renewed would outlive that.
        self._oldest: dict[str, tuple[datetime, timedelta]] = {}

    def add(self, names: object, not_before: object, not_after: object = None) -> None:
        start, end = _moment(not_before), _moment(not_after)
        overlap = min((end - start) * _OVERLAP_SHARE, _LONGEST_OVERLAP) if start and end else _LONGEST_OVERLAP
        # A certificate without a readable date may be of any age.
        dates = (start or _LONG_AGO, overlap)
        for name in names if isinstance(names, list) else [names]:
            self._execution.add("hostname", name)
            if isinstance(name, str) and (hostname := normalise_hostname(name)):
                self._oldest[hostname] = min(dates, self._oldest.get(hostname, dates))

    def date_names(self, *, expired_included: bool) -> None:
        """Without expired certificates, a name's oldest is its first only if it is too young to be a renewal."""
        now = datetime.now(UTC)
        for name, (start, overlap) in self._oldest.items():
            if start != _LONG_AGO and (expired_included or now - start < overlap) and self._is_finding(name):
                self._execution.add("hostname", name, dated=start)

    def _is_finding(self, name: str) -> bool:
        """Any other name has been counted as turned down already."""
        return name.endswith(f".{self._execution.target}")


def _moment(text: object) -> datetime | None:
    try:
        moment = datetime.fromisoformat(str(text))
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC)
