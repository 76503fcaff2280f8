from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import BadRequest
from django.core.files.base import ContentFile
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from harvestview.lib.web.views import actor, acts, refusal_as_form_errors, refusal_as_message, shows
from runs.authorization import checked_target
from runs.exchange import downloads, exporting, importing, theharvester
from runs.exchange.zones.importing import replace_zone
from runs.models import Run
from runs.operations import get_run


class ImportForm(forms.Form):
    file = forms.FileField(help_text="Text of up to 100 MiB, or a portable SQLite database of up to 1 GiB.")
    target = forms.CharField(
        required=False,
        help_text="For another tool's output. Without it, each name goes to the known targets that it lies beneath.",
    )

    def clean_target(self) -> str | None:
        try:
            return checked_target(text) if (text := self.cleaned_data["target"]) else None
        except ValueError as error:
            raise forms.ValidationError(f"{error}.") from None


@require_http_methods(["GET", "HEAD", "POST"])
@permission_required("runs.add_run", raise_exception=True)
def import_evidence(request: HttpRequest) -> HttpResponse:
    form = (
        ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm(initial=request.GET.dict())
    )
    if form.is_valid():
        file = form.cleaned_data["file"]
        with refusal_as_form_errors(form):
            outcome = importing.import_stream(file, file.name, actor(request), target=form.cleaned_data["target"])
            messages.success(request, outcome.in_words())
            run_ids = outcome.imported_run_ids + outcome.skipped_run_ids
            if len(run_ids) == 1:
                return redirect("runs:detail", run_ids[0])
            # The list goes by when they ran, so among the others they could be pages away.
            return redirect(reverse("runs:list", query={"kind": "imported"}))
    return render(request, "exchange/import.html", {"form": form}, status=400 if form.errors else 200)


@acts("runs.add_run")
def upload_zone(request: HttpRequest, target: str) -> HttpResponse:
    file = request.FILES.get("file") or ContentFile(b"")
    with refusal_as_message(request):
        result = replace_zone(target, file.read(), file.name or "", actor(request))
        messages.add_message(request, messages.WARNING if result.skipped else messages.SUCCESS, result.in_words())
    return redirect("inventory:target", target)


@shows("runs.view_run")
def download_run(request: HttpRequest, run_id: UUID) -> HttpResponseBase:
    wanted = request.GET.get("format", "jsonl")
    if wanted not in exporting.FORMATS:
        raise BadRequest(f"The format must be one of {', '.join(exporting.FORMATS)}.")
    with refusal_as_message(request):
        return downloads.run_download(get_run(run_id), wanted)
    return redirect("runs:detail", run_id)


@shows("runs.view_run")
def download_database(request: HttpRequest) -> HttpResponseBase:
    return downloads.database_download()


@shows("runs.view_run")
def before_export(request: HttpRequest, run_id: UUID | None = None) -> HttpResponse:
    """A download has no place to say what it leaves out."""
    run = get_object_or_404(Run, id=run_id) if run_id else None
    left_out = theharvester.left_out(run.findings.all()) if run else exporting.left_out_of_database()
    return render(request, "exchange/export.html", {"run": run, "left_out": left_out})
