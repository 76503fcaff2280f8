from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from harvestview.lib.text import storable
from harvestview.lib.web.views import Page, download, paginate, render_page, shows
from runs.inventory import counts, export, search
from runs.inventory.filters import AssetFilter, every_problem
from runs.inventory.forms import AssetFilters
from runs.inventory.models import Asset, Change, Target
from runs.inventory.schemas import AssetReply
from runs.inventory.state import DNS_RESOLVE, ENOUGH_MISSES, IMPORTED, Kind, ProducerState, Sighting, State
from runs.inventory.store import decode_producers
from runs.inventory.views.changes import kept_runs
from runs.triage.models import Review

_MOST_MATCHES_COUNTED = 5000


@shows("runs.view_run")
def asset_list(request: HttpRequest) -> HttpResponse:
    filters = AssetFilters(request.GET)
    wanted, hostnames = filters.wanted, {}
    # The summary is by target, so it would be wrong beside any other filter.
    others = wanted and wanted.model_dump(exclude={"target", "type", "liveness"}, exclude_none=True)
    if wanted and not others and wanted.type in (None, "hostname"):
        hostnames = counts.of_hostnames(Target.objects.filter(name=wanted.target) if wanted.target else None)
    page = _page_of(request, wanted, hostnames) if wanted else paginate(request, Asset.objects.none())
    context = {"filters": filters, "page": page, "hostnames": hostnames if any(hostnames.values()) else None}
    return render_page(request, "inventory/assets.html", context, fragment="inventory/_assets.html")


def _page_of(request: HttpRequest, wanted: AssetFilter, hostnames: dict[str, int]) -> Page[Asset]:
    """Counting by a text or a liveness would read every row that might match, which can be a million."""
    if wanted.q and wanted.q.strip():
        return paginate(request, wanted.assets(), count_ahead=_MOST_MATCHES_COUNTED)
    total = hostnames[wanted.liveness] if wanted.liveness and hostnames else wanted.total()
    return paginate(request, wanted.assets(), total=total)


@shows("runs.view_run")
def download_assets(request: HttpRequest, extension: str) -> StreamingHttpResponse:
    """All that the filters let through, and not just one page of it."""
    assets = AssetFilters(request.GET).wanted_or_400().assets()
    return download("assets", extension, export.of_assets(assets, extension))


class _Testimony(NamedTuple):
    name: str
    at: datetime
    tone: str
    text: str


@shows("runs.view_run")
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
        "timeline": _timeline(page, Change.objects.filter(**identity), Review.objects.filter(**identity)),
        "kept_runs": kept_runs(page),
        "began_unannounced": not any(
            change.kind in (Kind.NEW, Kind.LATE) and change.at == asset.first_seen for change in page
        ),
    }
    if asset.type == "hostname":
        context["problems"] = every_problem().filter(target=asset.target, subject=asset.value)
    if asset.type == "ip":
        hosts = search.at_address(asset.value).exclude(state=State.GONE).order_by("target", "value")
        context["hosts"] = paginate(request, hosts, parameter="hosts")
    return render(request, "inventory/asset.html", context)


def _timeline(page: Page[Change], changes: QuerySet[Change], reviews: QuerySet[Review]) -> list[Change | Review]:
    """A page of changes, and the reviews from its oldest one up to the page before."""
    if page.next_url:
        reviews = reviews.filter(reviewed_at__gte=page.rows[-1].at)
    if page.previous_url:
        reviews = reviews.filter(reviewed_at__lt=changes.order_by("-at", "-id")[page.first - 2].at)
    entries: list[Any] = [*reviews.annotate(at=F("reviewed_at")).order_by("-id"), *page]
    return sorted(entries, key=lambda entry: entry.at, reverse=True)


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
