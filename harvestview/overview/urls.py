from django.urls import path

from harvestview.overview import views

urlpatterns = [
    path("", views.overview, name="overview"),
    path("broken-recipes/", views.broken_recipes, name="broken-recipes"),
]
