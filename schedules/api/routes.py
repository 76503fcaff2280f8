"""The API's routes for schedules, occurrences and dispatches."""

import re
from uuid import UUID

import pydantic_core
from django.http import HttpRequest, HttpResponse
from ninja import HeaderEx, P, Query, Router

from harvestview.lib.errors import NotFound
from harvestview.lib.search import stored_spelling
from harvestview.lib.web.api import MIB, IdempotencyKey, LongPaging, Paging, Reply, actor, needs
from harvestview.lib.web.filters import Filter, TargetName
from runs import authorization
from runs.queue.health import health
from schedules import operations
from schedules.api.schemas import (
    BatchReply,
    CoverageReply,
    DispatchReply,
    DispatchState,
    OccurrenceReply,
    ScheduleReply,
    UnansweredReply,
)
from schedules.filters import CoverageFilter, OccurrenceFilter, ScheduleFilter, UnansweredFilter
from schedules.models import Schedule
from schedules.reports import history
from schedules.request import ScheduleRequest

router = Router(tags=["schedules"])

_SCHEDULE = "/schedules/{uuid:schedule_id}"
_OCCURRENCE = _SCHEDULE + "/occurrences/{uuid:occurrence_id}"
_READ = needs("schedules.view_schedule")
_CHANGE = needs("schedules.change_schedule", body_limit=8 * MIB)

IfMatch = HeaderEx[str, P(alias="If-Match", description="The ETag that the schedule had when it was read.")]


class HealthReply(Reply):
    scheduler_enabled: bool
    scheduler_available: bool
    worker_enabled: bool
    worker_available: bool


class DispatchFilter(Filter):
    occurrence_id: UUID | None = None
    state: DispatchState | None = None
    target: TargetName | None = None


@router.get("/schedules/health", auth=_READ, response=HealthReply)
def get_health(request: HttpRequest) -> dict[str, bool]:
    """From the heartbeats of every machine of the installation."""
    return health()._asdict()


@router.get("/schedules", auth=_READ, response=list[ScheduleReply])
def list_schedules(
    request: HttpRequest, response: HttpResponse, wanted: Query[ScheduleFilter], paging: Query[Paging]
) -> list[ScheduleReply]:
    """Newest first."""
    schedules = wanted.filter(Schedule.objects.select_related("revision"))
    return ScheduleReply.of_each(paging.cut(schedules.order_by("-created_at", "-id"), response))


@router.post("/schedules", auth=needs("schedules.add_schedule", body_limit=8 * MIB), response={201: ScheduleReply})
def create_schedule(request: HttpRequest, response: HttpResponse, body: ScheduleRequest) -> ScheduleReply:
    return _tagged(operations.create_schedule(body, actor(request)), response)


@router.get(_SCHEDULE, auth=_READ, response=ScheduleReply)
def get_schedule(request: HttpRequest, response: HttpResponse, schedule_id: UUID) -> ScheduleReply:
    return _tagged(operations.get_schedule(schedule_id), response)


@router.put(_SCHEDULE, auth=_CHANGE, response=ScheduleReply)
def replace_schedule(
    request: HttpRequest, response: HttpResponse, schedule_id: UUID, body: ScheduleRequest, if_match: IfMatch = "*"
) -> ScheduleReply:
    """Makes a new revision and keeps the history.

    409 if `If-Match` names an older revision, or is from before a pause, resumption or withdrawal that this would undo.
    """
    revision = changes = None
    if if_match.strip() != "*":
        tags = re.findall(r'(?:^|,)\s*(?:W/)?"?([0-9]{1,9})(?:\.([0-9]{1,9}))?"?\s*(?=,|$)', if_match)
        # Both numbers count up, so only the highest can be current. No revision is 0.
        revision, changes = max(((int(first), int(second or 0)) for first, second in tags), default=(0, 0))
    replaced = operations.replace_schedule(
        schedule_id, body, actor(request), expected_revision=revision, expected_changes=changes
    )
    return _tagged(replaced, response)


@router.delete(_SCHEDULE, auth=needs("schedules.delete_schedule"), response={204: None})
def delete_schedule(request: HttpRequest, schedule_id: UUID) -> None:
    """Removes its history too, and withdraws its authorization. Its runs and their evidence stay."""
    operations.delete_schedule(schedule_id, actor(request))


@router.post(f"{_SCHEDULE}/pause", auth=_CHANGE, response=ScheduleReply)
def pause_schedule(request: HttpRequest, response: HttpResponse, schedule_id: UUID) -> ScheduleReply:
    return _tagged(operations.pause_schedule(schedule_id, actor(request)), response)


@router.post(f"{_SCHEDULE}/resume", auth=_CHANGE, response=ScheduleReply)
def resume_schedule(request: HttpRequest, response: HttpResponse, schedule_id: UUID) -> ScheduleReply:
    return _tagged(operations.resume_schedule(schedule_id, actor(request)), response)


@router.post(f"{_SCHEDULE}/run-now", auth=_CHANGE, response={202: BatchReply})
def run_now(request: HttpRequest, schedule_id: UUID, key: IdempotencyKey = "") -> BatchReply:
    """Queues a run for every target, paused or not, whatever the overlap policy. 503 if no worker is available."""
    return BatchReply.of(operations.run_now(schedule_id, actor(request), idempotency_key=key))


@router.delete(f"{_SCHEDULE}/authorization", auth=needs("runs.change_grant"), response={204: None})
def withdraw_authorization(request: HttpRequest, schedule_id: UUID, target: str | None = None) -> None:
    """For one target, or for all. Their runs that have not started then fail as not authorized."""
    grants = authorization.current_grants(operations.get_schedule(schedule_id, with_revision=False).series)
    if not authorization.withdraw(
        grants if target is None else grants.filter(target=stored_spelling(target)), actor(request)
    ):
        raise NotFound("There is no such authorization to withdraw.")


@router.get(f"{_SCHEDULE}/dispatches", auth=_READ, response=list[DispatchReply])
def list_dispatches(
    request: HttpRequest,
    response: HttpResponse,
    schedule_id: UUID,
    wanted: Query[DispatchFilter],
    paging: Query[LongPaging],
) -> HttpResponse:
    """Newest occurrence first, then by target."""
    operations.get_schedule(schedule_id, with_revision=False)
    filters = wanted.model_dump(include={"state", "target"}, exclude_none=True)
    if wanted.occurrence_id:
        filters["scheduled_for"] = operations.get_occurrence(schedule_id, wanted.occurrence_id).scheduled_for
    total = None if filters else history.dispatch_total(schedule_id)
    rows = paging.cut(DispatchReply.rows(history.dispatches(schedule_id).filter(**filters)), response, total)
    # Scripts poll this list, and ninja's encoder would call back into Python for each of its IDs and times.
    response.content = pydantic_core.to_json([DispatchReply.of(schedule_id, row) for row in rows])
    return response


@router.get(f"{_SCHEDULE}/occurrences", auth=_READ, response=list[OccurrenceReply])
def list_occurrences(
    request: HttpRequest,
    response: HttpResponse,
    schedule_id: UUID,
    wanted: Query[OccurrenceFilter],
    paging: Query[Paging],
) -> list[OccurrenceReply]:
    """Newest first, skipped and failed ones too."""
    schedule = operations.get_schedule(schedule_id, with_revision=False)
    occurrences = wanted.filter(schedule.occurrences.order_by("-scheduled_for"))
    return OccurrenceReply.of_each(paging.cut(occurrences, response))


@router.get(_OCCURRENCE, auth=_READ, response=OccurrenceReply)
def get_occurrence(request: HttpRequest, schedule_id: UUID, occurrence_id: UUID) -> OccurrenceReply:
    return OccurrenceReply.of_each([operations.get_occurrence(schedule_id, occurrence_id)])[0]


@router.post(f"{_OCCURRENCE}/cancel", auth=_CHANGE, response=OccurrenceReply)
def cancel_occurrence(request: HttpRequest, schedule_id: UUID, occurrence_id: UUID) -> OccurrenceReply:
    """Cancels all of the batch that has not ended."""
    return OccurrenceReply.of_each([operations.cancel_occurrence(schedule_id, occurrence_id, actor(request))])[0]


@router.post(f"{_OCCURRENCE}/retry", auth=_CHANGE, response={202: BatchReply})
def retry_occurrence(request: HttpRequest, schedule_id: UUID, occurrence_id: UUID) -> BatchReply:
    """Makes a new occurrence that asks again only for what was incomplete. 409 if nothing was."""
    return BatchReply.of(operations.retry_occurrence(schedule_id, occurrence_id, actor(request)))


@router.get("/coverage", auth=_READ, response=list[CoverageReply])
def list_coverage(
    request: HttpRequest, response: HttpResponse, wanted: Query[CoverageFilter], paging: Query[Paging]
) -> list[CoverageReply]:
    """For each target, by name: how many checks were planned in the period, and what came of them."""
    coverage = wanted.coverage()
    targets = wanted.targets_of(coverage)
    response["X-Total-Count"] = len(targets)
    return [CoverageReply.of(row) for row in coverage.rows(targets[paging.offset : paging.offset + paging.limit])]


@router.get("/unanswered", auth=_READ, response=list[UnansweredReply])
def list_unanswered(
    request: HttpRequest, response: HttpResponse, wanted: Query[UnansweredFilter], paging: Query[Paging]
) -> list[UnansweredReply]:
    """The targets without a good answer. Those that have gone without for longest come first."""
    rows = wanted.rows()
    response["X-Total-Count"] = len(rows)
    return [UnansweredReply.from_row(row) for row in rows[paging.offset : paging.offset + paging.limit]]


def _tagged(schedule: Schedule, response: HttpResponse) -> ScheduleReply:
    number, changes = schedule.revision.number, operations.changes_since_revision(schedule)
    response["ETag"] = f'"{number}.{changes}"' if changes else f'"{number}"'
    return ScheduleReply.of_each([schedule])[0]
