from django.urls import path

from schedules.pages import actions, detail, editing, listing, occurrence

_OCCURRENCE = "<uuid:schedule_id>/occurrences/<uuid:occurrence_id>/"

app_name = "schedules"
urlpatterns = [
    path("", listing.schedule_list, name="list"),
    path("new/", editing.create, name="create"),
    path("pause/", actions.switch_many, {"enabled": False}, name="pause-many"),
    path("resume/", actions.switch_many, {"enabled": True}, name="resume-many"),
    path("<uuid:schedule_id>/", detail.occurrences, name="detail"),
    path("<uuid:schedule_id>/targets/", detail.targets, name="targets"),
    path("<uuid:schedule_id>/targets.txt", detail.targets_file, name="targets-file"),
    path("<uuid:schedule_id>/authorization/", detail.grants, name="grants"),
    path("<uuid:schedule_id>/authorization/withdraw/", actions.withdraw, name="withdraw"),
    path("<uuid:schedule_id>/definition/", detail.definition, name="definition"),
    path("<uuid:schedule_id>/revisions/", detail.revisions, name="revisions"),
    path("<uuid:schedule_id>/replace/", editing.replace, name="replace"),
    path("<uuid:schedule_id>/pause/", actions.pause, name="pause"),
    path("<uuid:schedule_id>/resume/", actions.resume, name="resume"),
    path("<uuid:schedule_id>/run-now/", actions.run_now, name="run-now"),
    path("<uuid:schedule_id>/delete/", actions.delete, name="delete"),
    path(_OCCURRENCE, occurrence.occurrence_detail, name="occurrence"),
    path(f"{_OCCURRENCE}cancel/", actions.cancel_batch, name="cancel-batch"),
    path(f"{_OCCURRENCE}retry/", actions.retry_batch, name="retry-batch"),
]
