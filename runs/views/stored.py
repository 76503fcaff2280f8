"""Screenshots and HTML that runs have kept. The HTML is someone else's, so it is never served as a page."""

from uuid import UUID

from django.db.models.functions import Left, Length
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control

from harvestview.lib.web.views import shows
from runs.models import PageSnapshot, Screenshot

_SHOWN_CHARACTERS = 200_000


@shows("runs.view_run")
@cache_control(private=True, max_age=3600)
def screenshot(request: HttpRequest, run_id: UUID, screenshot_id: int) -> HttpResponse:
    picture = get_object_or_404(Screenshot, id=screenshot_id, run=run_id)
    return HttpResponse(bytes(picture.png), content_type="image/png")


@shows("runs.view_run")
def snapshot(request: HttpRequest, snapshot_id: int) -> HttpResponse:
    """A page on which a recipe broke, beside the last on which it worked."""
    snapshots = PageSnapshot.objects.defer("html").annotate(
        beginning=Left("html", _SHOWN_CHARACTERS), length=Length("html")
    )
    broken = get_object_or_404(snapshots, id=snapshot_id, worked=False)
    worked = snapshots.filter(target=broken.target, recipe=broken.recipe, worked=True)
    # A page that has moved, or never worked, is best read beside another of the same recipe.
    before = worked.filter(url_digest=broken.url_digest).first() or worked.order_by("-captured_at").first()
    execution = broken.run and broken.run.executions.filter(name=f"page:{broken.recipe}").first()
    context = {"broken": broken, "before": before, "execution": execution, "limit": _SHOWN_CHARACTERS}
    return render(request, "runs/snapshot.html", context)


@shows("runs.view_run")
@cache_control(private=True, no_cache=True)
def snapshot_text(request: HttpRequest, snapshot_id: int) -> HttpResponse:
    html = get_object_or_404(PageSnapshot, id=snapshot_id).html
    headers = {"Content-Disposition": f'attachment; filename="page-{snapshot_id}.txt"'}
    return HttpResponse(html, content_type="text/plain; charset=utf-8", headers=headers)
