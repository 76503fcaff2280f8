from django.urls import path

from runs.allowances import views

app_name = "sources"
urlpatterns = [
    path("sources/", views.source_list, name="list"),
    path("sources/<slug:name>/", views.source_setting, name="setting"),
    path("sources/<slug:name>/remove-key/", views.remove_key, name="remove-key"),
]
