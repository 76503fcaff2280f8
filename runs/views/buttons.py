"""The buttons on a run's page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from harvestview.lib.web.views import actor, acts, refusal_as_message
from runs import operations


@acts("runs.change_run")
def cancel(request: HttpRequest, run_id: UUID) -> HttpResponse:
    with refusal_as_message(request):
        operations.cancel_run(run_id, actor(request))
    return redirect("runs:detail", run_id)


@acts("runs.add_run")
def retry(request: HttpRequest, run_id: UUID) -> HttpResponse:
    with refusal_as_message(request):
        run_id = operations.retry_run(run_id, actor(request)).id
        messages.success(request, "This is the new run. The earlier one keeps its evidence.")
    return redirect("runs:detail", run_id)
