"""An administrator's pages: users, API keys and the audit log."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import permission_required
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.db.models import Count, F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from harvestview.access import keys, users
from harvestview.access.forms import AuditSearch, NewKeyForm, NewUserForm, RoleForm
from harvestview.access.models import ApiKey, AuditEntry
from harvestview.access.roles import role_of
from harvestview.lib.web.filters import FilterForm
from harvestview.lib.web.views import (
    actor,
    acts,
    ask_to_confirm,
    is_confirmed,
    paginate,
    refusal_as_form_errors,
    refusal_as_message,
    render_page,
    shows,
)


@shows("auth.view_user")
def user_list(request: HttpRequest) -> HttpResponse:
    people = User.objects.annotate(live_keys=Count("api_keys", filter=Q(api_keys__revoked_at=None)))
    page = paginate(request, people.prefetch_related("groups").order_by("-is_active", "username"))
    rows = [(person, role_of(person)) for person in page]
    return render(request, "access/users.html", {"page": page, "rows": rows})


@permission_required("auth.add_user", raise_exception=True)
def add_user(request: HttpRequest) -> HttpResponse:
    form = NewUserForm(request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        with refusal_as_form_errors(form):
            users.add(given["username"], given["password1"], given["role"], actor(request))
            messages.success(request, f"{given['username']} can now sign in.")
            return redirect("access:users")
    return render(request, "access/add_user.html", {"form": form})


@shows("auth.view_user")
def user_detail(request: HttpRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    form = RoleForm(initial={"role": role_of(person)})
    return render(request, "access/user.html", {"person": person, "form": form})


@acts("auth.change_user")
def change_role(request: HttpRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    form = RoleForm(request.POST)
    if form.is_valid():
        with refusal_as_form_errors(form):
            users.change_role(person, form.cleaned_data["role"], actor(request))
            messages.success(request, f"{person.username} now has the role {form.cleaned_data['role']}.")
            return _back_to_users(request, person)
    return render(request, "access/user.html", {"person": person, "form": form})


@permission_required("auth.change_user", raise_exception=True)
def reset_password(request: HttpRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    form = SetPasswordForm(person, request.POST or None)
    if not form.is_valid():
        return render(request, "access/reset_password.html", {"person": person, "form": form})
    users.set_password(person, form.cleaned_data["new_password1"], actor(request))
    update_session_auth_hash(request, person)
    messages.success(request, f"{person.username} has a new password.")
    return redirect("access:users")


@acts("auth.change_user")
def deactivate(request: HttpRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    back = reverse("access:user", args=[person.pk])
    if not is_confirmed(request):
        return ask_to_confirm(
            request,
            question=f"Deactivate {person.username}?",
            consequence="Their sign-ins and API keys stop working at once. Their schedules go on.",
            button="Deactivate",
            back=back,
            danger=True,
        )
    with refusal_as_message(request):
        users.deactivate(person, actor(request))
        messages.success(request, f"{person.username} is deactivated.")
        return _back_to_users(request, person)
    return redirect(back)


@acts("auth.change_user")
def reactivate(request: HttpRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    users.reactivate(person, actor(request))
    messages.success(request, f"{person.username} can sign in again, and their API keys work.")
    return redirect("access:users")


def _back_to_users(request: HttpRequest, changed: User) -> HttpResponse:
    # Someone who has just given up their own access may no longer see the list.
    return redirect(settings.LOGIN_REDIRECT_URL if changed == request.user else "access:users")


@shows("access.view_apikey")
def key_list(request: HttpRequest) -> HttpResponse:
    rows = ApiKey.objects.select_related("user").order_by(F("revoked_at").desc(nulls_first=True), "-pk")
    context = {"page": paginate(request, rows), "has_installation_key": bool(settings.API_KEY)}
    return render(request, "access/keys.html", context)


@permission_required("access.add_apikey", raise_exception=True)
@never_cache
def create_key(request: HttpRequest) -> HttpResponse:
    form = NewKeyForm(request.POST or None, initial={"user": request.user.pk})
    if form.is_valid():
        with refusal_as_form_errors(form):
            secret = keys.create(form.cleaned_data["user"], form.cleaned_data["name"], actor(request))
            # No redirect, because the key would have to be stored somewhere to cross one.
            address = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
            context = {"key": form.cleaned_data, "secret": secret, "address": address}
            return render(request, "access/key_created.html", context)
    return render(request, "access/create_key.html", {"form": form})


@acts("access.change_apikey")
def revoke_key(request: HttpRequest, key_id: int) -> HttpResponse:
    key = get_object_or_404(ApiKey, pk=key_id)
    if not is_confirmed(request):
        return ask_to_confirm(
            request,
            question=f"Revoke the key “{key.name}”?",
            consequence="Whatever uses it is refused from now on. This cannot be undone.",
            button="Revoke",
            back=reverse("access:keys"),
            danger=True,
        )
    keys.revoke(key, actor(request))
    messages.success(request, f"The key “{key.name}” is revoked.")
    return redirect("access:keys")


@shows("access.view_auditentry")
def audit_log(request: HttpRequest) -> HttpResponse:
    filters = FilterForm(AuditSearch, request.GET)
    page = paginate(request, filters.apply(AuditEntry.objects.order_by("-pk")))
    context = {"filters": filters, "page": page}
    return render_page(request, "access/audit.html", context, fragment="access/_audit.html")
