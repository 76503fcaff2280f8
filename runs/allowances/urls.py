from django.urls import path

from runs.allowances import views

app_name = "sources"
urlpatterns = [path("sources/", views.source_list, name="list")]
