import django.contrib.auth.admin  # noqa: F401
import django_q.admin  # noqa: F401
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from harvestview.access import keys, users
from harvestview.access.models import ApiKey
from harvestview.access.roles import Role, role_of
from harvestview.lib.web.admin import ReadOnlyAdmin

# The two imports above register these. django-q's Schedule form runs any callable typed into it, the groups'
# permissions follow a rule, and Django's user form would get round the last-administrator check.
admin.site.unregister([User, Group, *filter(admin.site.is_registered, apps.get_app_config("django_q").get_models())])


def _giving(role: Role) -> object:
    @admin.action(description=f"Make {role}s", permissions=["operate"])
    def give(self: "UserAdmin", request: HttpRequest, selected: QuerySet[User]) -> None:
        self.perform(request, selected, lambda user, actor: users.change_role(user, role, actor), f"Made {role}")

    return give


@admin.register(User)
class UserAdmin(ReadOnlyAdmin[User]):
    list_display = fields = ("username", "role", "is_active", "last_login", "date_joined")
    list_filter = ["groups", "is_active"]
    search_fields = ["username"]
    ordering = ["username"]
    actions = ["make_viewer", "make_operator", "make_administrator", "deactivate", "reactivate"]
    add_page = "access:add-user"

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def view_on_site(self, user: User) -> str:
        return reverse("access:user", args=[user.pk])

    def role(self, user: User) -> str | None:
        role = role_of(user)
        return role and role.label

    make_viewer, make_operator, make_administrator = map(_giving, Role)

    @admin.action(description="Deactivate", permissions=["operate"])
    def deactivate(self, request: HttpRequest, selected: QuerySet[User]) -> None:
        self.perform(request, selected, users.deactivate, "Deactivated")

    @admin.action(description="Reactivate", permissions=["operate"])
    def reactivate(self, request: HttpRequest, selected: QuerySet[User]) -> None:
        self.perform(request, selected, users.reactivate, "Reactivated")


@admin.register(ApiKey)
class ApiKeyAdmin(ReadOnlyAdmin[ApiKey]):
    list_display = fields = ("name", "prefix", "user", "created_at", "last_used_at", "revoked_at")
    list_filter = [("revoked_at", admin.EmptyFieldListFilter), "last_used_at"]
    search_fields = ["name", "^prefix", "user__username"]
    actions = ["revoke"]
    add_page = "access:create-key"

    @admin.action(description="Revoke", permissions=["operate"])
    def revoke(self, request: HttpRequest, selected: QuerySet[ApiKey]) -> None:
        self.perform(request, selected, keys.revoke, "Revoked")
