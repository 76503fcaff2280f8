from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from harvestview.access.models import AuditEntry
from harvestview.access.roles import Role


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


class AuditFilters(forms.Form):
    who = forms.CharField(required=False, max_length=250, widget=forms.SearchInput)
    action = forms.ChoiceField(required=False, choices=_recorded_actions)
    q = forms.CharField(required=False, max_length=250, label="Name, ID or detail", widget=forms.SearchInput)

    def apply(self, entries: QuerySet[AuditEntry]) -> QuerySet[AuditEntry]:
        if not self.is_valid():
            return entries.none()
        if who := self.cleaned_data["who"]:
            entries = entries.filter(actor__icontains=who)
        if action := self.cleaned_data["action"]:
            entries = entries.filter(action=action)
        if text := self.cleaned_data["q"]:
            entries = entries.filter(
                Q(name__icontains=text)
                | Q(detail__icontains=text)
                | Q(identifier__istartswith=text)
                | Q(kind__iexact=text)
            )
        return entries
