from django.urls import path, re_path

from schedules.estate import views

app_name = "estate"
# These stand before the page of a target, and no target is a single word.
urlpatterns = [
    path("targets/", views.target_list, name="list"),
    re_path(r"^targets\.(?P<extension>csv|json)$", views.download, name="download"),
    path("targets/import/", views.import_list, name="import"),
    path("targets/edit/", views.edit, name="edit"),
    path("targets/change/", views.change_many, name="change"),
    path("targets/schedule/", views.change_schedule, name="schedule"),
    path("report/", views.weekly_report, name="report"),
]
