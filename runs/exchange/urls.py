from django.urls import path

from runs.exchange import views

app_name = "exchange"
urlpatterns = [
    path("evidence/", views.import_evidence, name="import"),
    path("evidence/database/", views.download_database, name="database"),
    path("evidence/<uuid:run_id>/", views.download_run, name="run"),
    path("evidence/export/", views.before_export, name="export"),
    path("evidence/export/<uuid:run_id>/", views.before_export, name="export-run"),
    path("zones/<path:target>/", views.upload_zone, name="zone"),
]
