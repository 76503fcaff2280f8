"""What can be done to targets that needs to know of their schedules."""

from collections.abc import Callable, Sequence

from harvestview.lib import audit
from harvestview.lib.errors import Conflict, Invalid
from harvestview.lib.messages import listed
from runs.authorization import Authorization
from runs.forms.confirmation import assumed
from runs.triage import profiles
from runs.triage.profiles import ProfileRequest
from schedules import operations
from schedules.estate.listing import Estate
from schedules.files import definitions
from schedules.models import Schedule
from schedules.request import MAX_TARGETS, ScheduleRequest


def describe(names: Sequence[str], request: ProfileRequest, actor: audit.Actor) -> list[str]:
    """Changes all of the targets or none, and gives their names as they are stored."""
    estate = Estate()
    targets = estate.find(names)
    if request.archived and (in_use := [target for target in targets if target in estate.schedules]):
        schedules = sorted({each.name for target in in_use for each in estate.schedules[target]})
        raise Conflict(
            f"Nothing was changed, because a schedule still lists {listed(in_use, 5)}. "
            f"Take {'it' if len(in_use) == 1 else 'them'} off {listed(schedules, 5)} first."
        )
    profiles.describe(dict.fromkeys(targets, request), actor)
    return targets


def relist(
    schedule: Schedule,
    targets: list[str],
    authorize: Callable[[str, list[str]], Authorization | None],
    actor: audit.Actor,
) -> bool:
    """Gives the schedule these targets. False if they need an authorization, and `authorize` gives none."""
    if not targets:
        raise Invalid(f"That would leave {schedule} without a target. Pause or delete the schedule instead.")
    if len(targets) > MAX_TARGETS:
        raise Invalid(f"That would make {len(targets):,} targets. A schedule takes {MAX_TARGETS:,}.")
    changes = operations.changes_since_revision(schedule)
    body = definitions.without_state(definitions.export([schedule])[0]) | {"targets": targets}
    activity = max(ScheduleRequest.model_validate(body | {"authorization": assumed(targets)}).run.activities)
    if (authorization := authorize(activity, targets)) is None and activity != "P0":
        return False
    request = ScheduleRequest.model_validate(body | {"authorization": authorization})
    operations.replace_schedule(
        schedule.id, request, actor, expected_revision=schedule.revision.number, expected_changes=changes
    )
    return True
