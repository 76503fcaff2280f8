"""What holds for every page: it needs a sign-in, reads UTF-8, and loads nothing but our own files."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth import middleware
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

# The stylesheets of the admin and of the API browser hold their icons as data: URLs.
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if request.headers.get("HX-Request"):
            # The browser would follow a redirect unseen, and htmx would put the sign-in form inside the page.
            return HttpResponse("Your sign-in has expired.", status=401, content_type="text/plain")
        if request.path in (reverse("access:sign-out"), reverse("admin:logout")):
            return redirect("access:sign-in")
        if request.method == "POST" and (unsent := _typed(request)):
            # A redirect would lose the form, and come back to its address with a GET.
            context = {"form": AuthenticationForm(), "next": request.get_full_path(), "unsent": unsent}
            return render(request, "access/sign_in.html", context, status=401)
        return super().handle_no_permission(request, view_func)


def _typed(request: HttpRequest) -> str:
    fields = ((name, values) for name, values in request.POST.lists() if "password" not in name)
    return urlencode([(name, value) for name, values in fields for value in values])


class StorableTextMiddleware(MiddlewareMixin):
    """Closes the two ways by which text that no database takes could get round the forms' checks."""

    def process_request(self, request: HttpRequest) -> None:
        # Django would decode by the charset that the client names, and some of those yield lone surrogates.
        request.encoding = "utf-8"
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}


class ContentSecurityPolicyMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.setdefault("Content-Security-Policy", _POLICY)
        return response
