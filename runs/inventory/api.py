from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Status

from harvestview.lib.web.api import MIB, LongPaging, Paging, actor, needs
from runs.inventory import reviews
from runs.inventory.filters import AssetFilter, ChangeFilter, ProblemFilter, find_problem
from runs.inventory.schemas import AssetReply, ChangeReply, MuteReply, ProblemDetailReply, ProblemReply, ReviewedReply
from runs.triage import mutes, operations
from runs.triage.filters import MuteFilter
from runs.triage.models import Mute
from runs.triage.operations import AcceptRequest

router = Router(tags=["inventory"])

_READ = needs("runs.view_run")


@router.get("/assets", auth=_READ, response=list[AssetReply])
def list_assets(
    request: HttpRequest, response: HttpResponse, wanted: Query[AssetFilter], paging: Query[LongPaging]
) -> list[AssetReply]:
    """By target, type and value."""
    return [AssetReply.of(asset) for asset in paging.cut(wanted.assets(), response, wanted.total())]


@router.post("/assets/review", auth=needs("triage.add_review", body_limit=8 * MIB), response=ReviewedReply)
def review_assets(request: HttpRequest, body: reviews.ReviewRequest) -> ReviewedReply:
    """If one of the assets does not exist, none is changed."""
    return ReviewedReply(reviewed=reviews.review(body.keys(), body, actor(request)))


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


@router.get("/mutes", auth=needs("triage.view_mute"), response=list[MuteReply])
def list_mutes(
    request: HttpRequest, response: HttpResponse, wanted: Query[MuteFilter], paging: Query[Paging]
) -> list[MuteReply]:
    """Newest first."""
    return [MuteReply.of(mute) for mute in paging.cut(wanted.filter(Mute.objects.order_by("-id")), response)]


@router.post("/mutes", auth=needs("triage.add_mute"), response={201: MuteReply})
def add_mute(request: HttpRequest, body: mutes.MuteRequest) -> MuteReply:
    """If the pattern is muted already for that target, the new note and end replace the old."""
    return MuteReply.of(mutes.add(body, actor(request)))


@router.delete("/mutes/{int:mute_id}", auth=needs("triage.delete_mute"), response={204: None})
def remove_mute(request: HttpRequest, mute_id: int) -> Status[None]:
    mutes.remove(mute_id, actor(request))
    return Status(204, None)
