from typing import Annotated, Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db.models import Q
from ninja import FilterLookup

from harvestview.access.models import AuditEntry
from harvestview.access.roles import Role
from harvestview.lib.web.filters import Filter, search_field


class FirstAccountForm(UserCreationForm[User]):
    """Only validates: `users.add` does the saving."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Letters, digits and @ . + - _"


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        choices=Role.choices,
        coerce=Role,
        initial=Role.VIEWER,
        help_text="A viewer reads. An operator also manages schedules and runs. "
        "An administrator also manages users, keys and alert channels.",
    )


class NewUserForm(FirstAccountForm):
    role = RoleForm.base_fields["role"]


class NewKeyForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="What will use the key, such as “nightly export”.")
    user = forms.ModelChoiceField(
        User.objects.filter(is_active=True).order_by("username"),
        empty_label=None,
        label="Acts as",
        help_text="The key may do whatever this user may do.",
    )


def _recorded_actions() -> list[tuple[str, str]]:
    actions = AuditEntry.objects.order_by("action").values_list("action", flat=True).distinct()
    return [("", "Any"), *((action, action) for action in actions)]


class AuditSearch(Filter):
    who: Annotated[str | None, search_field("Who", "A whole name", max_length=250)] = None
    action: Annotated[str | None, forms.ChoiceField(required=False, choices=_recorded_actions)] = None
    name: Annotated[str | None, search_field("About", "A whole name", max_length=250), FilterLookup("name__iexact")] = (
        None
    )
    q: Annotated[str | None, search_field("Name, ID or detail", max_length=250)] = None

    def filter_who(self, name: str | None) -> Q:
        """With what that user's keys did."""
        return Q(actor__iexact=name) | Q(actor__istartswith=f"{name} (key ")

    def filter_q(self, text: str | None) -> Q:
        if not text:
            return Q()
        # Any name that a schedule has had finds all of its entries.
        schedules = AuditEntry.objects.filter(kind="schedule", name__icontains=text).values("identifier")
        found = Q(name__icontains=text) | Q(detail__icontains=text) | Q(kind__iexact=text)
        return found | Q(identifier__istartswith=text) | Q(identifier__in=schedules)
