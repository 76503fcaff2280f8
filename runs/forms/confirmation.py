"""Asking the operator to vouch for the targets of P1 or P2 work, once the rest of a form is right."""

import hashlib
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from harvestview.lib.web.views import refusal_as_form_errors
from runs.authorization import Authorization, current_authorizations


class TermsForm(forms.Form):
    prefix = "authorization"

    note = forms.CharField(required=False, help_text="Optional: who agreed, or under which contract.")
    expires_at = forms.DateTimeField(
        label="Expires",
        required=False,
        help_text="Optional, in your time zone. After that, this work is refused.",
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )


def assumed(targets: Sequence[str]) -> dict[str, Any]:
    """An authorization with which to find a request's other faults before asking for the real one."""
    return {"activity": "P2", "targets": targets}


class Confirmation:
    def __init__(self, data: QueryDict | None, series: str = "") -> None:
        self._data, self._series = data or QueryDict(), series
        self.authorization: Authorization | None = None
        # The question, for the page to ask while `targets` is not empty.
        self.targets: list[str] = []
        self.activity = self.digest = ""
        self.covered_count = 0
        self.terms = TermsForm()

    def typed(self) -> list[tuple[str, str]]:
        """The terms that were typed earlier, for a page that is not asking at the moment to carry along."""
        return [
            (field.html_name, str(self._data[field.html_name])) for field in self.terms if field.html_name in self._data
        ]

    def obtain(self, activity: str, targets: Sequence[str]) -> bool:
        """Whether the work may go ahead under `authorization`. If not, the page must ask."""
        if activity == "P0":
            return True
        terms = self._unexpired_terms()
        held = set(terms.pop("targets", ()))
        uncovered = [target for target in targets if target not in held or terms["activity"] < activity]
        if not uncovered:
            self.authorization = Authorization.model_validate(terms | {"targets": targets})
            return True
        self.activity, self.targets, self.covered_count = activity, uncovered, len(targets) - len(uncovered)
        # The button carries this, so it vouches for exactly what was shown beside it.
        self.digest = hashlib.sha256(" ".join([activity, *uncovered]).encode()).hexdigest()
        self.terms = TermsForm(self._data if "authorization-note" in self._data else None, initial=terms)
        if self._data.get("authorize") == self.digest and self.terms.is_valid():
            with refusal_as_form_errors(self.terms):
                given = self.terms.cleaned_data | {"activity": activity, "targets": targets}
                self.authorization, self.targets = Authorization.model_validate(given), []
        return not self.targets

    def _unexpired_terms(self) -> dict[str, Any]:
        terms = current_authorizations([self._series]).get(self._series, {}) if self._series else {}
        has_expired = terms.get("expires_at") and terms["expires_at"] <= timezone.now()
        return {} if has_expired else terms
