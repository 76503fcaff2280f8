from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from harvestview.lib.web.admin import ReadOnlyAdmin
from runs.inventory.forms import AcceptForm
from runs.inventory.models import Problem
from runs.inventory.views.problems import ask_for_terms
from runs.triage import operations
from runs.triage.states import ProblemState, in_state, with_acceptance


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(state.value, state.value) for state in ProblemState]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Problem]) -> QuerySet[Problem]:
        return queryset.filter(in_state(state)) if (state := self.value()) else queryset


@admin.register(Problem)
class ProblemAdmin(ReadOnlyAdmin[Problem]):
    """A problem has no permissions of its own. It is read as a run is, and changed through its acceptance."""

    columns = ("subject", "check_name", "severity", "state", "target", "opened_at")
    list_display = columns
    fields = [*columns, "last_seen", "resolved_at", "replaced_by", "evidence", "remedy"]
    list_filter = [StateFilter, "severity", "check_name"]
    search_fields = ["target", "subject"]
    id_fields = ("id",)
    ordering = ["severity", "-opened_at", "id"]
    actions = ["accept", "reopen"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Problem | None = None) -> bool:
        return request.user.has_perm("runs.view_run")

    def has_operate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["triage.add_acceptance", "triage.delete_acceptance"])

    def get_queryset(self, request: HttpRequest) -> QuerySet[Problem]:
        return with_acceptance(super().get_queryset(request))

    def view_on_site(self, problem: Problem) -> str:
        return reverse("inventory:problem", args=[problem.id])

    def state(self, problem: Any) -> str:
        return str(problem.state)

    def remedy(self, problem: Problem) -> str:
        return problem.declaration.remedy

    @admin.action(description="Accept", permissions=["operate"])
    def accept(self, request: HttpRequest, selected: QuerySet[Problem]) -> HttpResponse:
        action = reverse("inventory:accept-problems")
        return ask_for_terms(request, list(selected), AcceptForm(), action, request.get_full_path())

    @admin.action(description="Reopen", permissions=["operate"])
    def reopen(self, request: HttpRequest, selected: QuerySet[Problem]) -> None:
        self.perform(request, selected, lambda problem, actor: operations.reopen([problem], actor), "Now open")
