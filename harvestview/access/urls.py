from django.contrib.auth.views import LogoutView
from django.urls import path

from harvestview.access import sign_in

app_name = "access"
urlpatterns = [
    path("sign-in/", sign_in.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("password/", sign_in.change_password, name="password"),
    path("setup/<str:token>/", sign_in.first_account, name="first_account"),
]
