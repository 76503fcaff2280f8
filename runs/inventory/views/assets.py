from datetime import UTC, datetime
from typing import NamedTuple

from django.contrib.auth.decorators import permission_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from harvestview.lib.bulk import chunks
from harvestview.lib.text import storable
from harvestview.lib.web.views import paginate, render_page
from runs.inventory import export
from runs.inventory.forms import AssetFilters
from runs.inventory.models import Asset, Change, Target
from runs.inventory.schemas import AssetReply
from runs.inventory.state import DNS_RESOLVE, ENOUGH_MISSES, IMPORTED, Kind, ProducerState, Sighting
from runs.inventory.store import decode_producers
from runs.inventory.views.changes import kept_runs

_EXPORTS = {"csv": (export.as_csv, "text/csv"), "json": (export.as_json, "application/json")}


@require_safe
@permission_required("runs.view_run", raise_exception=True)
def asset_list(request: HttpRequest) -> HttpResponse:
    filters = AssetFilters(request.GET)
    page = paginate(request, filters.wanted.assets() if filters.wanted else Asset.objects.none())
    context = {"filters": filters, "page": page}
    return render_page(request, "inventory/assets.html", context, fragment="inventory/_assets.html")


@require_safe
@permission_required("runs.view_run", raise_exception=True)
def download_assets(request: HttpRequest, extension: str) -> StreamingHttpResponse:
    """All that the filters let through, and not just one page of it."""
    filters = AssetFilters(request.GET)
    if not (wanted := filters.wanted):
        raise BadRequest(f"These filters cannot be read: {', '.join(filters.errors)}.")
    write, content_type = _EXPORTS[extension]
    return StreamingHttpResponse(
        map("".join, chunks(write(wanted.assets()))),
        content_type=f"{content_type}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="assets-{timezone.localdate()}.{extension}"'},
    )


class _Testimony(NamedTuple):
    name: str
    at: datetime
    tone: str
    text: str


@require_safe
@permission_required("runs.view_run", raise_exception=True)
def asset_detail(request: HttpRequest) -> HttpResponse:
    """Found by what it is and not by its ID, so that a change can link to it and a link outlives a rebuild."""
    identity = {name: storable(request.GET.get(name, "")) for name in ("target", "type", "value")}
    asset = get_object_or_404(Asset, **identity)
    producers = decode_producers(get_object_or_404(Target, name=asset.target).producers)
    page = paginate(request, Change.objects.filter(**identity).order_by("-at", "-id"))
    context = {
        "asset": AssetReply.of(asset),
        "fields": sorted(asset.details["fields"].items()) if asset.details else [],
        "testimonies": [
            _testimony(name, asset.type, Sighting(*asset.sightings[name]), producers.get(name))
            for name in asset.sources
        ],
        "page": page,
        "kept_runs": kept_runs(page),
        "began_unannounced": not any(
            change.kind in (Kind.NEW, Kind.LATE) and change.at == asset.first_seen for change in page
        ),
    }
    return render(request, "inventory/asset.html", context)


def _testimony(name: str, asset_type: str, sighting: Sighting, producer: ProducerState | None) -> _Testimony:
    if sighting.edition == IMPORTED or producer is None:
        tone, text = "quiet", "Only in imported or earlier evidence."
    elif sighting.edition != producer.edition:
        tone, text = "quiet", "Not reported since its recipe was edited."
    elif (name, asset_type) == (DNS_RESOLVE, "hostname"):
        tone, text = "quiet", "See its latest DNS check."
    elif not producer.is_witness(asset_type, sighting):
        tone, text = "quiet", "Not a witness: its silence says nothing."
    elif producer.has_lapsed(sighting, int(timezone.now().timestamp())):
        tone, text = "quiet", "No complete answer in 90 days, so it no longer counts."
    elif sighting.misses >= ENOUGH_MISSES:
        tone, text = "bad", f"Missing from its last {ENOUGH_MISSES} complete answers."
    elif producer.doubted_since > sighting.at:
        tone, text = "warn", "Missing from its latest answer, which is in doubt."
    elif sighting.misses:
        tone, text = "warn", "Missing from its last complete answer."
    else:
        tone, text = "ok", "Vouches for it."
    return _Testimony(name, datetime.fromtimestamp(sighting.at, UTC), tone, text)
