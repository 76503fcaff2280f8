"""What happened in a run, in words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, Min, QuerySet

from runs import events
from runs.engine.stop import NOTHING_TO_ASK
from runs.models import Execution, RunEvent

# Each is filled in from the event's data. `producer` is its source or action.
_EVENTS = {
    "run.queued": "Queued with {priority} priority.",
    "run.started": "Started.",
    "run.cancelling": "Asked to stop. {error}",
    "run.cancelled": "Cancelled. {error}",
    "run.completed": "Ended. Its evidence is {evidence_status}.",
    "run.failed": "Failed. {error}",
    "run.held": "Held until {source} can be asked again.",
    "run.released": "Released: the allowance of {source} has room.",
    "record.skipped": "Skipped {place}: {reason}.",
    "execution.started": "{producer} started.",
    "execution.finished": "{producer} ended: {status}. {detail}",
    "findings.stored": "{producer} reported findings: {count}.",
    "request.failed": "{producer}, attempt {attempt}: {detail}",
    "page.fetched": "{recipe}: fetched {url} (HTTP {status}).",
    "page.rendered": "{recipe}: rendered {url}.",
    "page.extracted": "{recipe}: read {url} (records: {records}, links: {links}).",
    "page.failed": "{recipe}: {url} failed ({cause}). {detail}",
    "screenshot.failed": "No screenshot of {hostname} ({cause}). {detail}",
    "dns.reversed": "{address} is named {names}.",
    "dns.wildcard": "Any name beneath {beneath} resolves. Matches set aside: {set_aside}.",
    "dns.labels-refused": "Labels that are not valid were left out: {count}, starting with {first}.",
    "vhost.untried": "Names that were not tried at every address ({count}): {names}. Unfinished: {endpoints}.",
}


class Step(NamedTuple):
    event: RunEvent
    words: str


def step(event: RunEvent, executions: Iterable[Execution]) -> Step:
    data = {name: _text(value) for name, value in events.current(event).data.items()}
    if event.type not in _EVENTS:
        return Step(event, ", ".join(f"{name}: {value}" for name, value in data.items()))
    producer = data.get("source") or data.get("action", "")
    if event.type == "execution.finished":
        data["status"] = next((each.outcome for each in executions if data.get(each.kind) == each.name), data["status"])
    return Step(event, _EVENTS[event.type].format_map(defaultdict(str, data, producer=producer)))


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def shortfalls(run_ids: Iterable[UUID]) -> dict[UUID, list[Execution]]:
    """For each of these runs that has any, the executions that ended without a whole answer."""
    found = defaultdict(list)
    for execution in _fell_short(run_ids):
        found[execution.run_id].append(execution)
    return dict(found)


def common_causes(run_ids: Iterable[UUID]) -> list[Mapping[str, Any]]:
    """The commonest ways in which these runs fell short, each with its count and one run's words for it."""
    causes = _fell_short(run_ids).values("name", "stop_reason").annotate(count=Count("*"), example=Min("detail"))
    return list(causes.order_by("-count", "name")[:5])


def _fell_short(run_ids: Iterable[UUID]) -> QuerySet[Execution]:
    executions = Execution.objects.filter(run__in=list(run_ids)).exclude(run__evidence_status="complete")
    # Of those that had nothing to ask, only a source that cannot take the target can leave a run partial.
    executions = executions.exclude(stop_reason__in=NOTHING_TO_ASK - {"unsupported-target"})
    return executions.exclude(status__in=[Execution.Status.COMPLETED, *Execution.UNFINISHED])
