from django.contrib import admin
from django.urls import include, path

from runs.inventory.pages import urls as inventory
from schedules.history import series_names

urlpatterns = [
    path("", include("harvestview.overview.urls")),
    path("", include("harvestview.access.urls")),
    path("", include("runs.allowances.urls")),
    path("", include("runs.exchange.urls")),
    path("", include("harvestview.api")),
    path("", include("schedules.alerts.urls")),
    path("schedules/", include("schedules.pages.urls")),
    path("runs/", include("runs.pages.urls")),
    path("", include(inventory.patterns(series_names))),
    path("admin/", admin.site.urls),
]
