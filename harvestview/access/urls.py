from django.contrib.auth.views import LogoutView
from django.urls import path

from harvestview.access import sign_in, views

app_name = "access"
urlpatterns = [
    path("sign-in/", sign_in.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("password/", sign_in.change_password, name="password"),
    path("setup/<str:token>/", sign_in.first_account, name="first-account"),
    path("users/", views.user_list, name="users"),
    path("users/new/", views.add_user, name="add-user"),
    path("users/<int:user_id>/", views.user_detail, name="user"),
    path("users/<int:user_id>/role/", views.change_role, name="change-role"),
    path("users/<int:user_id>/password/", views.reset_password, name="reset-password"),
    path("users/<int:user_id>/deactivate/", views.deactivate, name="deactivate"),
    path("users/<int:user_id>/reactivate/", views.reactivate, name="reactivate"),
    path("keys/", views.key_list, name="keys"),
    path("keys/new/", views.create_key, name="create-key"),
    path("keys/<int:key_id>/revoke/", views.revoke_key, name="revoke-key"),
    path("audit/", views.audit_log, name="audit"),
]
