from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from harvestview.lib.web import views
from harvestview.lib.web.filters import FilterForm
from runs.inventory import export
from runs.inventory.forms import MuteForm
from runs.inventory.models import Change
from runs.inventory.schemas import MuteReply
from runs.triage import mutes
from runs.triage.filters import MuteFilter
from runs.triage.models import Mute

_MATCHES_SHOWN = 20


@views.shows("triage.view_mute")
def mute_list(request: HttpRequest) -> HttpResponse:
    filters = FilterForm(MuteFilter, request.GET)
    page = views.paginate(request, filters.apply(Mute.objects.order_by("-id")))
    context = {"filters": filters, "page": page, "now": timezone.now()}
    return views.render_page(request, "inventory/mutes.html", context, fragment="inventory/_mutes.html")


@views.shows("triage.view_mute")
def download_mutes(request: HttpRequest, extension: str) -> StreamingHttpResponse:
    rows = FilterForm(MuteFilter, request.GET).wanted_or_400().filter(Mute.objects.order_by("-id"))
    return views.download("mutes", extension, export.of_replies(MuteReply, map(MuteReply.of, rows), extension))


@permission_required("triage.add_mute", raise_exception=True)
def add_mute(request: HttpRequest) -> HttpResponse:
    """A link gives the `target`, and either a `pattern` or the `type` and `value` of a change to propose one from."""
    target, type, value = (request.GET.get(name, "") for name in ("target", "type", "value"))
    pattern = request.GET.get("pattern") or mutes.propose(target, type, value)
    form = MuteForm(request.POST or ({"pattern": pattern, "target": target} if pattern else None))
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        with views.refusal_as_form_errors(form):
            wanted = form.request()
            if "save" in request.POST:
                messages.success(request, f"Muted: {mutes.add(wanted, views.actor(request))}.")
                return redirect("inventory:mutes")
            matches = Change.objects.filter(mutes.covered_by([wanted.draft()])).only(
                "kind", "target", "type", "value", "at"
            )
            context["matches"] = views.paginate(request, matches.order_by("-id"), size=_MATCHES_SHOWN)
    return views.render_page(request, "inventory/mute_form.html", context, fragment="inventory/_mute_matches.html")


@views.acts("triage.delete_mute")
def remove_mute(request: HttpRequest, mute_id: int) -> HttpResponse:
    with views.refusal_as_message(request):
        messages.success(request, f"No longer muted: {mutes.remove(mute_id, views.actor(request))}.")
    return redirect("inventory:mutes")
