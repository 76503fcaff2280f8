"""A list's filters, declared once for its page, its API route and its command. See docs/pages.md."""

from argparse import ArgumentParser
from collections.abc import Iterable
from copy import deepcopy
from datetime import date
from enum import Enum
from functools import cached_property
from typing import Annotated, Any, Generic, TypeVar, get_args

from django import forms
from django.core.exceptions import BadRequest
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Q, QuerySet
from django.http import QueryDict
from ninja import FilterSchema
from pydantic import AfterValidator, ConfigDict, ValidatorFunctionWrapHandler, field_validator
from pydantic.fields import FieldInfo

from harvestview.lib.search import stored_spelling
from harvestview.lib.targets import search_forms
from harvestview.lib.web.views import refusal_as_form_errors

TargetName = Annotated[str, AfterValidator(stored_spelling)]

_Rows = TypeVar("_Rows", bound=QuerySet[Any])


class Filter(FilterSchema):
    """Every field is optional, and None is no filter."""

    model_config = ConfigDict(use_enum_values=True)  # type: ignore[assignment]

    @field_validator("*", mode="wrap")
    @classmethod
    def _blank_is_none(cls, value: object, validate: ValidatorFunctionWrapHandler) -> object:
        """Forms and scripts leave filters empty, as in `?target=&status=failed`."""
        return None if value == "" or (valid := validate(value)) == "" else valid

    @classmethod
    def add_flags(cls, parser: ArgumentParser, *names: str) -> None:
        """`model_validate(options)` reads them back."""
        for name in names:
            field = cls.model_fields[name]
            choices = [value for value, _ in _choices(field)]
            parser.add_argument(f"--{name.replace('_', '-')}", choices=choices or None, help=field.description)


_Filter = TypeVar("_Filter", bound=Filter)


class FilterForm(forms.Form, Generic[_Filter]):
    """The form above a list. A filter gets the form field in its annotation, or else one that fits its type."""

    def __init__(self, schema: type[_Filter], data: QueryDict) -> None:
        super().__init__(data)
        self._schema = schema
        for name, field in schema.model_fields.items():
            fitting = choice_field(None, choices) if (choices := _choices(field)) else search_field(None)
            self.fields[name] = next((deepcopy(own) for own in field.metadata if isinstance(own, forms.Field)), fitting)

    @cached_property
    def wanted(self) -> _Filter | None:
        """None if the form has errors."""
        if self.is_valid():
            with refusal_as_form_errors(self):
                return self._schema.model_validate(self.cleaned_data)
        return None

    def wanted_or_400(self) -> _Filter:
        """For a download, which has no page to show the errors on."""
        if not self.wanted:
            raise BadRequest(f"These filters cannot be read: {', '.join(self.errors)}.")
        return self.wanted

    def apply(self, rows: _Rows) -> _Rows:
        return self.wanted.filter(rows) if self.wanted else rows.none()


def search_field(label: str | None, placeholder: str = "", max_length: int = 300, **attrs: str) -> forms.CharField:
    widget = forms.SearchInput({"placeholder": placeholder, **attrs})
    return forms.CharField(label=label, required=False, max_length=max_length, widget=widget)


def choice_field(label: str | None, choices: Iterable[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[("", "Any"), *choices])


def day_field(label: str, help_text: str = "") -> forms.DateField:
    limits = [MinValueValidator(date(1970, 1, 1)), MaxValueValidator(date(2200, 12, 31))]
    widget = forms.DateInput({"type": "date"})
    return forms.DateField(label=label, help_text=help_text, required=False, validators=limits, widget=widget)


def containing(text: str | None, *columns: str) -> Q:
    """Finds an international name by either of its spellings. Without text it finds everything."""
    spellings = filter(None, {text, *search_forms(text or "")})
    return Q(*((f"{column}__icontains", spelling) for spelling in spellings for column in columns), _connector=Q.OR)


def _choices(field: FieldInfo) -> list[tuple[str, str]]:
    enums = [kind for kind in get_args(field.annotation) if isinstance(kind, type) and issubclass(kind, Enum)]
    return [(member.value, getattr(member, "label", member.value)) for enum in enums for member in enum]
