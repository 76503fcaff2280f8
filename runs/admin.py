from collections.abc import Iterable
from uuid import UUID

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from harvestview.lib.messages import counted
from harvestview.lib.web.admin import ReadOnlyAdmin, as_json, link
from harvestview.lib.web.views import actor
from runs import authorization, operations
from runs.api.schemas import shown_request
from runs.models import Execution, Grant, Run, SourceSetting


def cancel_and_tell(request: HttpRequest, run_ids: Iterable[UUID]) -> None:
    if count := operations.cancel_selected(run_ids, actor(request)):
        messages.success(request, f"Cancelled: {counted(count, 'run')}.")
    else:
        messages.warning(request, "None of these is queued or running.")


class ExecutionInline(admin.TabularInline[Execution, Run]):
    model = Execution  # read-only, because its run is
    fields = ["kind", "name", "status", "result_count", "stop_reason", "detail"]


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin[Run]):
    list_display = ["short_id", "target", "status", "evidence_status", "result_count", "origin", "created_at"]
    list_display_links = ["short_id", "target"]
    list_filter = ["status", "evidence_status", "origin", "priority", "created_at"]
    search_fields = ["target"]
    id_fields = ("id",)
    search_help_text = "A target, or the start of a run's ID."
    ordering = ["-created_at", "-id"]
    fields = [
        *("id", "target", "status", "error", "evidence_status", "result_count", "origin", "priority", "retry_of"),
        *("created_at", "started_at", "cancellation_requested_at", "completed_at", "authorized_by", "run_request"),
    ]
    inlines = [ExecutionInline]
    actions = ["cancel", "retry"]
    add_page = "runs:create"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        return super().get_queryset(request).defer("imported_artifacts")

    def view_on_site(self, run: Run) -> str:
        return reverse("runs:detail", args=[run.id])

    @admin.display(description="ID")
    def short_id(self, run: Run) -> str:
        return str(run.id)[:8]

    def authorized_by(self, run: Run) -> str:
        return link(run.grant.granted_by, "runs_grant_change", run.grant_id) if run.grant else "-"

    def run_request(self, run: Run) -> str:
        return as_json(shown_request(run))

    @admin.action(description="Cancel", permissions=["operate"])
    def cancel(self, request: HttpRequest, selected: QuerySet[Run]) -> None:
        cancel_and_tell(request, selected.filter(completed_at=None).values_list("id", flat=True))

    @admin.action(description="Retry what was incomplete", permissions=["operate"])
    def retry(self, request: HttpRequest, selected: QuerySet[Run]) -> None:
        self.perform(request, selected, lambda run, actor: operations.retry_run(run.id, actor), "Retried")


@admin.register(Grant)
class GrantAdmin(ReadOnlyAdmin[Grant]):
    columns = ("target", "activity", "granted_by", "granted_at", "expires_at", "withdrawn_at", "replaced")
    list_display = columns
    fields = [*columns, "withdrawn_by", "note"]
    list_filter = ["activity", ("withdrawn_at", admin.EmptyFieldListFilter)]
    link_filters = ("series",)
    search_fields = ["target", "granted_by", "note"]
    actions = ["withdraw"]

    @admin.action(description="Withdraw", permissions=["operate"])
    def withdraw(self, request: HttpRequest, selected: QuerySet[Grant]) -> None:
        count = authorization.withdraw(selected, actor(request))
        messages.success(request, f"Withdrawn: {counted(count, 'grant')}.")


@admin.register(SourceSetting)
class SourceSettingAdmin(ReadOnlyAdmin[SourceSetting]):
    list_display = fields = ("name", "has_key", "allowance", "changed_by", "changed_at")
    list_filter = ["changed_at"]
    search_fields = ["name"]
    ordering = ["name"]
    add_page = "sources:list"

    def view_on_site(self, setting: SourceSetting) -> str:
        return reverse("sources:setting", args=[setting.name])

    @admin.display(boolean=True)
    def has_key(self, setting: SourceSetting) -> bool:
        return bool(setting.key)
