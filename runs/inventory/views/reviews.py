from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from harvestview.lib.errors import Conflict, Invalid
from harvestview.lib.messages import counted
from harvestview.lib.text import storable
from harvestview.lib.web import views
from runs.inventory import reviews
from runs.inventory.forms import AssetFilters
from runs.inventory.models import Asset
from runs.inventory.reviews import KEY, MOST_AT_ONCE, ReviewTerms
from runs.triage.models import Verdict


def _filters(query: QueryDict) -> AssetFilters:
    data = query.copy()
    data["review"] = query.get("review") or Verdict.UNREVIEWED.value
    filters = AssetFilters(data)
    filters.fields["review"].widget.choices = Verdict.choices
    return filters


@views.shows("runs.view_run")
def inbox(request: HttpRequest) -> HttpResponse:
    filters = _filters(request.GET)
    page = views.paginate(request, filters.wanted.assets() if filters.wanted else Asset.objects.none())
    context = {"filters": filters, "page": page, "is_filtered": any(request.GET.values())}
    return views.render_page(request, "inventory/inbox.html", context, fragment="inventory/_inbox.html")


@views.acts("triage.add_review")
def review_many(request: HttpRequest) -> HttpResponse:
    with views.refusal_as_message(request):
        _review(request, _chosen(request))
    return redirect(reverse("inventory:inbox", query=request.GET))


@views.acts("triage.add_review")
def review_one(request: HttpRequest) -> HttpResponse:
    with views.refusal_as_message(request):
        _review(request, [_key(request.GET)])
    return redirect(reverse("inventory:asset", query=request.GET))


def _key(query: QueryDict) -> tuple[str, str, str]:
    target, type, value = (storable(query.get(name, "")) for name in KEY)
    return target, type, value


def _chosen(request: HttpRequest) -> list[tuple[str, str, str]]:
    if "all" not in request.POST:
        if not (ticked := [_key(QueryDict(text)) for text in request.POST.getlist("asset")]):
            raise Invalid("Select at least one asset first.")
        return ticked
    chosen = list(_filters(request.GET).wanted_or_400().assets().values_list(*KEY)[: MOST_AT_ONCE + 1])
    if len(chosen) > MOST_AT_ONCE:
        raise Invalid(f"At most {MOST_AT_ONCE:,} assets can be reviewed at once. Narrow the filters.")
    # What has turned up since the page was drawn must not be called expected unseen.
    if request.POST["all"] != str(len(chosen)):
        raise Conflict("Nothing was changed, because the list is no longer the one that you saw. Look over it again.")
    return chosen


def _review(request: HttpRequest, keys: list[tuple[str, str, str]]) -> None:
    if request.POST.get("verdict") not in Verdict.values:
        raise BadRequest("There is no such verdict.")
    terms = ReviewTerms(verdict=Verdict(request.POST["verdict"]), note=request.POST.get("note", ""))
    count = reviews.review(keys, terms, views.actor(request))
    messages.success(request, f"Marked as {terms.verdict.label}: {counted(count, 'asset')}.")
