"""The API's routes for runs. Import and export are in `runs.exchange`."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from ninja import Body, Query, Router
from pydantic import SkipValidation, ValidationError

from harvestview.lib.errors import Invalid, NotFound
from harvestview.lib.web.api import IdempotencyKey, LongPaging, Paging, actor, needs
from runs import events, operations
from runs.api import schemas
from runs.api.schemas import EventReply, FindingReply, ResolutionReply, RunDetail, RunSummary
from runs.filters import FindingFilter, RunFilter
from runs.models import Resolution, Run, RunEvent
from runs.request import RunRequest

router = Router(tags=["runs"])

_ABOUT_A_SOURCE = ("unknown_source", "left_out_source")
_READ = needs("runs.view_run")
_STREAM_ABOVE = 5000


def run_response(run: Run, status: int = 200) -> HttpResponseBase:
    """A reply with the run's `RunDetail`."""
    kind = StreamingHttpResponse if run.result_count > _STREAM_ABOVE else HttpResponse
    return kind(schemas.run_json(run), status=status, content_type="application/json; charset=utf-8")


@router.get("/runs", auth=_READ, response=list[RunSummary])
def list_runs(
    request: HttpRequest, response: HttpResponse, wanted: Query[RunFilter], paging: Query[Paging]
) -> list[RunSummary]:
    """Newest first."""
    return [RunSummary.of(run) for run in paging.cut(wanted.filter(schemas.newest_runs()), response)]


@router.post("/runs", auth=needs("runs.add_run"), response={201: RunDetail})
def create_run(request: HttpRequest, body: Body[SkipValidation[RunRequest]], key: IdempotencyKey = "") -> Any:
    """Queues one run. 503 if no worker is available."""
    # Validated here, to answer as theHarvester does on this one route: `loc` starts at the field, and an unknown
    # source is a sentence.
    try:
        wanted = RunRequest.model_validate(body)
    except ValidationError as error:
        if error.error_count() == 1 and (problem := error.errors()[0])["type"] in _ABOUT_A_SOURCE:
            raise Invalid(f"{problem['msg']}. GET /api/v1/sources lists them all.") from None
        raise
    return run_response(operations.submit_run(wanted, actor(request), idempotency_key=key), 201)


@router.get("/runs/{uuid:run_id}", auth=_READ, response=RunDetail)
def get_run(request: HttpRequest, run_id: UUID) -> Any:
    """The run with all of its findings so far, by type and then value."""
    return run_response(operations.get_run(run_id))


@router.post("/runs/{uuid:run_id}/cancel", auth=needs("runs.change_run"), response=RunDetail)
def cancel_run(request: HttpRequest, run_id: UUID) -> Any:
    """Its evidence so far is kept. 409 if it has already completed or failed."""
    return run_response(operations.cancel_run(run_id, actor(request)))


@router.post("/runs/{uuid:run_id}/retry", auth=needs("runs.add_run"), response={201: RunDetail})
def retry_run(request: HttpRequest, run_id: UUID) -> Any:
    """Queues a new run that does what this one left incomplete."""
    return run_response(operations.retry_run(run_id, actor(request)), 201)


@router.get("/runs/{uuid:run_id}/results", auth=_READ, response=list[FindingReply], exclude_unset=True)
def list_results(
    request: HttpRequest, response: HttpResponse, run_id: UUID, wanted: Query[FindingFilter], paging: Query[LongPaging]
) -> list[dict[str, Any]]:
    """The run's findings, by type and then value."""
    findings = wanted.filter(operations.get_run(run_id).findings.all())
    return [schemas.finding_data(row) for row in paging.cut(schemas.finding_rows(findings), response)]


@router.get("/runs/{uuid:run_id}/resolutions", auth=_READ, response=list[ResolutionReply])
def list_resolutions(
    request: HttpRequest, response: HttpResponse, run_id: UUID, paging: Query[LongPaging]
) -> list[Resolution]:
    """What DNS said about each name."""
    return paging.cut(operations.get_run(run_id).resolutions.order_by("name"), response)


@router.get("/runs/{uuid:run_id}/events", auth=_READ, response=list[EventReply])
def list_events(
    request: HttpRequest, response: HttpResponse, run_id: UUID, paging: Query[LongPaging]
) -> list[RunEvent]:
    """Oldest first."""
    return [events.current(event) for event in paging.cut(operations.get_run(run_id).events.all(), response)]


@router.get(
    "/runs/{uuid:run_id}/screenshots/{name}",
    auth=_READ,
    openapi_extra={"responses": {200: {"content": {"image/png": {"schema": {"type": "string", "format": "binary"}}}}}},
)
def get_screenshot(request: HttpRequest, run_id: UUID, name: str) -> HttpResponse:
    """`name` is one of those in the run's `screenshots`."""
    screenshot = operations.get_run(run_id).screenshots.filter(hostname=name.removesuffix(".png")).first()
    if screenshot is None:
        raise NotFound("This run has no screenshot of that name.")
    return HttpResponse(bytes(screenshot.png), content_type="image/png")
