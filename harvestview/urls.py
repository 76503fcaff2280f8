from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("harvestview.overview.urls")),
    path("", include("harvestview.access.urls")),
    path("", include("runs.allowances.urls")),
    path("", include("runs.exchange.urls")),
    path("", include("harvestview.api")),
    path("", include("schedules.alerts.urls")),
    path("schedules/", include("schedules.pages.urls")),
    path("runs/", include("runs.pages.urls")),
    path("admin/", admin.site.urls),
]
