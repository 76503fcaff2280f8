from collections.abc import Callable
from uuid import UUID

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from harvestview.lib.audit import Actor
from harvestview.lib.errors import Conflict
from harvestview.lib.messages import listed
from harvestview.lib.web.admin import ReadOnlyAdmin, as_json, link
from runs.admin import cancel_and_tell
from runs.models import EvidenceStatus
from runs.request import shown_options
from schedules import operations
from schedules.models import ACTIVE, Dispatch, Occurrence, Schedule
from schedules.reports import history
from schedules.views import questions
from schedules.views.progress import RESULTS


@admin.register(Schedule)
class ScheduleAdmin(ReadOnlyAdmin[Schedule]):
    columns = ("name", "enabled", "timing", "target_count", "next_run_at", "last_run_at", "last_error")
    list_display = columns
    list_filter = ["enabled", "next_run_at", ("last_error", admin.EmptyFieldListFilter)]
    list_select_related = ["revision"]
    search_fields = ["name", "revision__targets"]
    id_fields = ("id",)
    search_help_text = "A name, a target, or the start of a schedule's ID."
    ordering = ["-created_at"]
    fields = ["id", *columns, "overlap_policy", "targets", "run_template", "history", "created_at", "updated_at"]
    actions = ["pause", "resume", "run_now"]
    add_page = "schedules:create"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Schedule]:
        return super().get_queryset(request).select_related("revision").defer("revision__run", "revision__targets")

    def view_on_site(self, schedule: Schedule) -> str:
        return reverse("schedules:detail", args=[schedule.id])

    def timing(self, schedule: Schedule) -> str:
        return schedule.revision.recurrence.describe()

    @admin.display(ordering="revision__target_count")
    def target_count(self, schedule: Schedule) -> int:
        return schedule.revision.target_count

    def overlap_policy(self, schedule: Schedule) -> str:
        return schedule.revision.overlap_policy

    def targets(self, schedule: Schedule) -> str:
        return listed(schedule.revision.targets, 200)

    def run_template(self, schedule: Schedule) -> str:
        return as_json(shown_options(schedule.revision.run))

    def history(self, schedule: Schedule) -> str:
        return link("Its occurrences", "schedules_occurrence_changelist", schedule__id__exact=schedule.id)

    @admin.action(description="Pause", permissions=["operate"])
    def pause(self, request: HttpRequest, selected: QuerySet[Schedule]) -> None:
        self.perform(request, selected, _by_id(operations.pause_schedule), "Paused")

    @admin.action(description="Resume", permissions=["operate"])
    def resume(self, request: HttpRequest, selected: QuerySet[Schedule]) -> HttpResponse | None:
        if not (question := questions.before_resuming(request, selected, request.get_full_path())):
            self.perform(request, selected, _by_id(operations.resume_schedule), "Resumed")
        return question

    @admin.action(description="Run now", permissions=["operate"])
    def run_now(self, request: HttpRequest, selected: QuerySet[Schedule]) -> None:
        # Django masks the token anew for every page, so it is the same only for a second click on the same one.
        key = request.POST.get("csrfmiddlewaretoken", "")

        def run_one(schedule: Schedule, actor: Actor) -> None:
            _dispatched(operations.run_now(schedule.id, actor, idempotency_key=key))

        self.perform(request, selected, run_one, "Started")


@admin.register(Occurrence)
class OccurrenceAdmin(ReadOnlyAdmin[Occurrence]):
    columns = ("scheduled_for", "schedule", "trigger", "outcome", "progress", "dispatches_made", "missed", "reason")
    list_display = columns
    list_filter = ["outcome", "trigger", "scheduled_for"]
    link_filters = ("schedule",)
    list_select_related = ["schedule"]
    search_fields = ["schedule__name"]
    id_fields = ("id",)
    search_help_text = "A schedule's name, or the start of an occurrence's ID."
    ordering = ["-scheduled_for"]
    fields = ["id", *columns, "requested_by", "retry_of", "created_at", "finished_at"]
    actions = ["cancel", "retry"]

    def view_on_site(self, occurrence: Occurrence) -> str:
        return reverse("schedules:occurrence", args=[occurrence.schedule_id, occurrence.id])

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        counts = history.counts(changelist.result_list)
        for occurrence in changelist.result_list:
            occurrence.counts = counts[occurrence.id]
        return changelist

    def progress(self, occurrence: Occurrence) -> str:
        results = (getattr(occurrence, "counts", None) or history.counts([occurrence])[occurrence.id]).results
        return ", ".join(f"{results[result]:,} {result}" for result in RESULTS if results[result]) or "-"

    @admin.display(description="Dispatches", ordering="dispatch_count")
    def dispatches_made(self, occurrence: Occurrence) -> str:
        return link(occurrence.dispatch_count, "schedules_dispatch_changelist", occurrence__id__exact=occurrence.id)

    @admin.action(description="Cancel the batch", permissions=["operate"])
    def cancel(self, request: HttpRequest, selected: QuerySet[Occurrence]) -> None:
        def cancel_one(occurrence: Occurrence, actor: Actor) -> None:
            if occurrence.finished_at and not occurrence.dispatches.filter(state__in=ACTIVE).exists():
                raise Conflict("It has already ended.")
            operations.cancel_occurrence(occurrence.schedule_id, occurrence.id, actor)

        self.perform(request, selected, cancel_one, "Cancelled")

    @admin.action(description="Retry what was incomplete", permissions=["operate"])
    def retry(self, request: HttpRequest, selected: QuerySet[Occurrence]) -> HttpResponse | None:
        def retry_one(occurrence: Occurrence, actor: Actor) -> None:
            _dispatched(operations.retry_occurrence(occurrence.schedule_id, occurrence.id, actor))

        if not (question := questions.before_retrying(request, selected, request.get_full_path())):
            self.perform(request, selected, retry_one, "Retried")
        return question


class _EvidenceFilter(admin.SimpleListFilter):
    """Django's own would read the whole table to find the values."""

    title = "evidence status"
    parameter_name = "evidence"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(status.value, str(status.label)) for status in EvidenceStatus]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Dispatch]) -> QuerySet[Dispatch]:
        return queryset.filter(evidence_status=self.value()) if self.value() else queryset


@admin.register(Dispatch)
class DispatchAdmin(ReadOnlyAdmin[Dispatch]):
    columns = ("target", "schedule", "scheduled_for", "state", "evidence_status", "run", "follow_up", "error")
    list_display = columns
    list_filter = ["state", _EvidenceFilter]
    link_filters = ("schedule", "occurrence", _EvidenceFilter.parameter_name)
    list_select_related = ["schedule"]
    search_fields = ["target"]
    id_fields = ("run_id",)
    search_help_text = "A target, or the start of a run's ID."
    ordering = ["-id"]
    fields = [*columns, "occurrence", "created_at", "updated_at"]
    actions = ["cancel"]

    def run(self, dispatch: Dispatch) -> str:
        # The run is in another database, so no foreign key leads there.
        return link(str(dispatch.run_id)[:8], "runs_run_change", dispatch.run_id) if dispatch.has_run else "-"

    @admin.action(description="Cancel their runs", permissions=["operate"])
    def cancel(self, request: HttpRequest, selected: QuerySet[Dispatch]) -> None:
        cancel_and_tell(request, selected.filter(state__in=ACTIVE).values_list("run_id", flat=True))


def _by_id(operation: Callable[[UUID, Actor], object]) -> Callable[[Schedule, Actor], object]:
    return lambda schedule, actor: operation(schedule.id, actor)


def _dispatched(occurrence: Occurrence) -> None:
    if occurrence.outcome == Occurrence.Outcome.FAILED:
        raise Conflict(occurrence.reason)
