from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("harvestview.access.urls")),
    path("", include("harvestview.api")),
    path("admin/", admin.site.urls),
]
