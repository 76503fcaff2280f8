from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from harvestview.lib.web.api import Paging, actor, needs
from runs.triage.profiles import ProfileRequest
from schedules.alerts.messages.report import Report
from schedules.estate import operations
from schedules.estate.listing import Estate, TargetFilter, TargetReply
from schedules.filters import ReportFilter

router = Router(tags=["targets"])

_READ = needs("triage.view_profile")


@router.get("/targets", auth=_READ, response=list[TargetReply])
def list_targets(
    request: HttpRequest, response: HttpResponse, wanted: Query[TargetFilter], paging: Query[Paging]
) -> list[TargetReply]:
    """Every target that a schedule lists, a run has checked or someone has described."""
    names = wanted.names(estate := Estate())
    response["X-Total-Count"] = len(names)
    return list(estate.rows(names[paging.offset : paging.offset + paging.limit]))


@router.get("/targets/{name}", auth=_READ, response=TargetReply)
def get_target(request: HttpRequest, name: str) -> TargetReply:
    return Estate().row(name)


@router.patch("/targets/{name}", auth=needs("triage.change_profile"), response=TargetReply)
def describe_target(request: HttpRequest, name: str, body: ProfileRequest) -> TargetReply:
    """What is left out stays as it is. A target that a schedule still lists cannot be archived."""
    operations.describe([name], body, actor(request))
    return Estate().row(name)


@router.get("/report", auth=needs("schedules.view_schedule"), response=Report)
def get_report(request: HttpRequest, wanted: Query[ReportFilter]) -> Report:
    """What a week, or any other period, came to."""
    return wanted.report()
