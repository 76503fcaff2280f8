from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from harvestview.lib.web.api import LongPaging, needs
from runs.inventory.filters import AssetFilter, ChangeFilter
from runs.inventory.schemas import AssetReply, ChangeReply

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
