from django.urls import path

from schedules.views import buttons, coverage, detail, editing, listing, occurrence

_OCCURRENCE = "<uuid:schedule_id>/occurrences/<uuid:occurrence_id>/"

app_name = "schedules"
urlpatterns = [
    path("", listing.schedule_list, name="list"),
    path("new/", editing.create, name="create"),
    path("coverage/", coverage.grid, name="coverage"),
    path("coverage.csv", coverage.download, name="coverage-file"),
    path("pause/", buttons.switch_many, {"enabled": False}, name="pause-many"),
    path("resume/", buttons.switch_many, {"enabled": True}, name="resume-many"),
    path("<uuid:schedule_id>/", detail.occurrences, name="detail"),
    path("<uuid:schedule_id>/targets/", detail.targets, name="targets"),
    path("<uuid:schedule_id>/targets.txt", detail.targets_file, name="targets-file"),
    path("<uuid:schedule_id>/authorization/", detail.grants, name="grants"),
    path("<uuid:schedule_id>/authorization/withdraw/", buttons.withdraw, name="withdraw"),
    path("<uuid:schedule_id>/definition/", detail.definition, name="definition"),
    path("<uuid:schedule_id>/revisions/", detail.revisions, name="revisions"),
    path("<uuid:schedule_id>/revisions/<int:number>/", detail.revision, name="revision"),
    path("<uuid:schedule_id>/replace/", editing.replace, name="replace"),
    path("<uuid:schedule_id>/pause/", buttons.switch, {"enabled": False}, name="pause"),
    path("<uuid:schedule_id>/resume/", buttons.switch, {"enabled": True}, name="resume"),
    path("<uuid:schedule_id>/run-now/", buttons.run_now, name="run-now"),
    path("<uuid:schedule_id>/delete/", buttons.delete, name="delete"),
    path(_OCCURRENCE, occurrence.occurrence_detail, name="occurrence"),
    path(f"{_OCCURRENCE}cancel/", buttons.cancel_batch, name="cancel-batch"),
    path(f"{_OCCURRENCE}retry/", buttons.retry_batch, name="retry-batch"),
]
