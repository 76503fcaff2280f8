from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_http_methods

from harvestview.lib.messages import counted
from harvestview.lib.web.views import actor, refusal_as_form_errors, refusal_as_message, shows
from runs.exchange import downloads, exporting, importing
from runs.operations import get_run


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Evidence file", help_text="JSONL, up to 100 MiB, or a portable SQLite database, up to 1 GiB."
    )


@require_http_methods(["GET", "HEAD", "POST"])
@permission_required("runs.add_run", raise_exception=True)
def import_evidence(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        with refusal_as_form_errors(form):
            outcome = importing.import_stream(file, file.name, actor(request))
            messages.success(request, _in_words(outcome))
            run_ids = outcome.imported_run_ids + outcome.skipped_run_ids
            return redirect("runs:detail", run_ids[0]) if len(run_ids) == 1 else redirect("runs:list")
    return render(request, "exchange/import.html", {"form": form}, status=400 if form.errors else 200)


def _in_words(outcome: importing.Imported) -> str:
    new, known = len(outcome.imported_run_ids), len(outcome.skipped_run_ids)
    if not new:
        return f"{outcome.filename} has nothing that is not here already."
    skipped = f" {known:,} more {pluralize(known, 'was,were')} here already." if known else ""
    return f"Imported {counted(new, 'run')} from {outcome.filename}.{skipped}"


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
