from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator

from harvestview.access.roles import role_of


class AdminSite(admin.AdminSite):
    """Open to everyone with a role, who sees what their permissions allow. It has no sign-in of its own."""

    site_header = site_title = "HarvestView admin"
    index_title = "Lists"

    def has_permission(self, request: HttpRequest) -> bool:
        if "%00" in request.get_full_path():
            raise BadRequest("A URL cannot hold a NUL character.")
        return isinstance(request.user, User) and (request.user.is_staff or role_of(request.user) is not None)

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("access:password")
