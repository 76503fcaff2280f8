from django.urls import path

from schedules.alerts import views

app_name = "alerts"
urlpatterns = [
    path("alerts/", views.channel_list, name="channels"),
    path("alerts/new/", views.add_channel, name="add-channel"),
    path("alerts/<int:channel_id>/url/", views.change_url, name="change-url"),
    path("alerts/<int:channel_id>/secret/", views.change_secret, name="change-secret"),
    path("alerts/<int:channel_id>/tags/", views.subscribe, name="subscribe"),
    path("alerts/<int:channel_id>/discard/", views.discard_waiting, name="discard-waiting"),
    path("alerts/<int:channel_id>/test/", views.send_test, name="test"),
    path("alerts/<int:channel_id>/delete/", views.delete_channel, name="delete"),
    path("alerts/deliveries/<int:delivery_id>/", views.delivery_detail, name="delivery"),
    path("alerts/deliveries/<int:delivery_id>/discard/", views.discard, name="discard"),
    path("alerts/deliveries/<int:delivery_id>/retry/", views.send_again, name="send-again"),
]
