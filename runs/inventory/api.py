from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Status

from harvestview.lib.web.api import LongPaging, actor, needs
from runs.inventory.filters import AssetFilter, ChangeFilter, ProblemFilter, find_problem
from runs.inventory.schemas import AssetReply, ChangeReply, ProblemDetailReply, ProblemReply
from runs.triage import operations
from runs.triage.operations import AcceptRequest

router = Router(tags=["inventory"])

_READ = needs("runs.view_run")


@router.get("/assets", auth=_READ, response=list[AssetReply])
def list_assets(
    request: HttpRequest, response: HttpResponse, wanted: Query[AssetFilter], paging: Query[LongPaging]
) -> list[AssetReply]:
    """By target, type and value."""
    return [AssetReply.of(asset) for asset in paging.cut(wanted.assets(), response)]


@router.get("/changes", auth=_READ, response=list[ChangeReply])
def list_changes(
    request: HttpRequest, response: HttpResponse, wanted: Query[ChangeFilter], paging: Query[LongPaging]
) -> list[ChangeReply]:
    """Newest first."""
    return [ChangeReply.model_validate(change) for change in paging.cut(wanted.changes(), response)]


@router.get("/problems", auth=_READ, response=list[ProblemReply])
def list_problems(
    request: HttpRequest, response: HttpResponse, wanted: Query[ProblemFilter], paging: Query[LongPaging]
) -> list[ProblemReply]:
    """Worst first."""
    return [ProblemReply.of(problem) for problem in paging.cut(wanted.problems(), response)]


@router.get("/problems/{problem_id}", auth=_READ, response=ProblemDetailReply)
def get_problem(request: HttpRequest, problem_id: UUID) -> ProblemDetailReply:
    return ProblemDetailReply.with_history(find_problem(problem_id))


@router.post("/problems/{problem_id}/accept", auth=needs("triage.add_acceptance"), response=ProblemReply)
def accept_problem(request: HttpRequest, problem_id: UUID, body: AcceptRequest) -> ProblemReply:
    """The acceptance lapses at `until`, or when the problem resolves or gets worse."""
    operations.accept([find_problem(problem_id)], body, actor(request))
    return ProblemReply.of(find_problem(problem_id))


@router.delete("/problems/{problem_id}/accept", auth=needs("triage.delete_acceptance"), response={204: None})
def reopen_problem(request: HttpRequest, problem_id: UUID) -> Status[None]:
    operations.reopen([find_problem(problem_id)], actor(request))
    return Status(204, None)
