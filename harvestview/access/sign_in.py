"""The pages by which a person gets in and out."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from harvestview.access import users
from harvestview.access.forms import FirstAccountForm
from harvestview.access.roles import Role
from harvestview.access.setup import first_account_token
from harvestview.lib.audit import Actor
from harvestview.lib.errors import Conflict
from harvestview.lib.web.views import actor


class SignIn(views.LoginView):
    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        # Someone who has signed in by now in another tab would lose the form that this one holds.
        self.redirect_authenticated_user = "unsent" not in request.POST

    def get_template_names(self) -> list[str]:
        return ["access/sign_in.html" if User.objects.exists() else "access/no_account.html"]

    def form_valid(self, form: Any) -> HttpResponse:
        self.request.session.clear_expired()
        response = super().form_valid(form)
        return self._offer_to_send_again() if "unsent" in self.request.POST else response

    def get_success_url(self) -> str:
        url = super().get_success_url()
        with suppress(Resolver404):
            match = resolve(urlsplit(url).path)
            is_button = hasattr(match.func, "takes_only_post") or match.url_name in ("sign-out", "logout")
            if is_button and "unsent" not in self.request.POST:
                return self.get_default_redirect_url()
        return url

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"unsent": self.request.POST.get("unsent")}

    def _offer_to_send_again(self) -> HttpResponse:
        """The form that was sent while the sign-in had expired."""
        posted = QueryDict(self.request.POST["unsent"], mutable=True)
        posted.pop("csrfmiddlewaretoken", None)
        return render(self.request, "access/send_again.html", {"action": self.get_success_url(), "posted": posted})


@login_not_required
@never_cache
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    expected = first_account_token()
    if expected is None:
        return _already_set_up(request)
    if not constant_time_compare(token, expected):
        return render(request, "access/no_account.html", {"wrong_link": True}, status=404)
    form = FirstAccountForm(request.POST or None)
    if not form.is_valid():
        return render(request, "access/first_account.html", {"form": form})
    name, password = form.cleaned_data["username"], form.cleaned_data["password1"]
    try:
        user = users.add(name, password, Role.ADMINISTRATOR, Actor(name, "pages"), only_if_first=True)
    except Conflict:
        return _already_set_up(request)
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect(settings.LOGIN_REDIRECT_URL)


def _already_set_up(request: HttpRequest) -> HttpResponse:
    messages.info(request, "That link has been used: the first account exists.")
    return redirect("access:sign-in")


def change_password(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    form = PasswordChangeForm(user, request.POST or None)
    if not form.is_valid():
        return render(request, "access/password.html", {"form": form})
    users.set_password(user, form.cleaned_data["new_password1"], actor(request))
    update_session_auth_hash(request, user)
    messages.success(request, "Your password is changed, and you are signed out everywhere else.")
    return redirect(settings.LOGIN_REDIRECT_URL)
