from django.contrib import admin
from django.urls import include, path, re_path

from harvestview.overview import views as overview
from runs.inventory import urls as inventory
from schedules.reports.history import series_names

urlpatterns = [
    path("", overview.overview, name="overview"),
    path("unanswered/", overview.unanswered_targets, name="unanswered"),
    re_path(r"^unanswered\.(?P<extension>csv|json)$", overview.download_unanswered, name="download-unanswered"),
    path("broken-recipes/", overview.broken_recipes, name="broken-recipes"),
    path("", include("harvestview.access.urls")),
    path("", include("runs.allowances.urls")),
    path("", include("runs.exchange.urls")),
    path("", include("harvestview.api")),
    path("", include("schedules.alerts.urls")),
    path("schedules/", include("schedules.urls")),
    path("", include("schedules.estate.urls")),
    path("runs/", include("runs.urls")),
    path("", include(inventory.patterns(series_names))),
    path("admin/", admin.site.urls),
]
