"""The fields of one recipe."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from pydantic import ValidationError

from harvestview.lib.web.views import add_errors, sentence
from runs.authorization import checked_target
from runs.engine.crawl.recipe import MASK, Recipe

_MOST_FIELDS = 50


def _text(label: str, placeholder: str = "", help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"placeholder": placeholder, "spellcheck": "false", "autocapitalize": "off"})
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


def _lines(label: str, help_text: str) -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, required=False, widget=forms.Textarea({"rows": 2}))


class FieldForm(forms.Form):
    name = _text("Field")
    language = forms.ChoiceField(label="Written in", required=False, choices=[("css", "CSS"), ("xpath", "XPath")])
    selector = _text("Selector")
    attribute = _text("Attribute", "its text")
    optional = forms.BooleanField(required=False)


_FieldForms = forms.formset_factory(FieldForm, extra=1, max_num=_MOST_FIELDS, absolute_max=_MOST_FIELDS)


class RecipeForm(forms.Form):
    prefix = "recipe"

    name = _text("Recipe name", "offices")
    url = _text("First page", "https://{target}/contact", "{target} stands for each target.")
    item = _text("Item selector", "ul.offices li", "CSS or XPath. Each match is a record. If blank, the page is one.")
    key = _text("Key", "city", "The field that tells one item from another.")
    allow_empty = forms.BooleanField(label="A page may have no items", required=False)
    follow = _text("Links to follow", "a.next", "CSS or XPath. If blank, only the first page is read.")
    max_pages = forms.IntegerField(label="Most pages", required=False, initial=50)
    max_depth = forms.IntegerField(label="Most links deep", required=False, initial=10)
    # Not `render`, which is how a form draws itself.
    in_browser = forms.BooleanField(label="Run the page's JavaScript in a browser first", required=False)
    wait_for = _text("Wait for", "", "What must have appeared in the browser before the page is read.")
    targets = _lines("Only for these targets", "If blank, for all.")
    headers = _lines("Request headers", f"One Name: value a line. A saved value is shown as {MASK} and kept.")

    def __init__(self, data: QueryDict | None = None, recipe: Mapping[str, Any] | None = None) -> None:
        initial = dict(recipe or {})
        initial["in_browser"] = initial.get("render")
        initial["targets"] = "\n".join(initial.get("targets", []))
        initial["headers"] = "\n".join(f"{name}: {value}" for name, value in initial.get("headers", {}).items())
        super().__init__(data, initial=initial)
        rows = [
            {
                "name": name,
                "language": "xpath" if field.get("xpath") else "css",
                "selector": field.get("xpath") or field.get("css"),
                "attribute": field.get("attribute"),
                "optional": not field.get("required"),
            }
            for name, field in initial.get("fields", {}).items()
        ]
        self.rows = _FieldForms(data, initial=rows, prefix="field")
        if data is None:
            self.fields["name"].widget.attrs["autofocus"] = True

    def add_row(self) -> None:
        data = QueryDict(mutable=True)
        data.update(self.data)
        data["field-TOTAL_FORMS"] = str(len(self.rows) + 1)
        self.rows = _FieldForms(data, prefix="field")
        self.rows[-1].fields["name"].widget.attrs["autofocus"] = True

    def clean_targets(self) -> list[str]:
        try:
            return [checked_target(entry) for entry in self.cleaned_data["targets"].replace(",", " ").split()]
        except ValueError as error:
            raise forms.ValidationError(sentence(str(error))) from None

    def clean_headers(self) -> dict[str, str]:
        headers = {}
        for number, line in enumerate(self.cleaned_data["headers"].splitlines(), 1):
            name, colon, value = (part.strip() for part in line.partition(":"))
            if name and not colon:
                raise forms.ValidationError(f"Line {number} needs a colon between the name and the value.")
            if name in headers:
                raise forms.ValidationError(f"Line {number} repeats a header.")
            if colon:
                headers[name] = value
        return headers

    def recipe(self) -> Recipe | None:
        """What was typed, or None once its faults are on the fields."""
        self.is_valid()
        rows = self._filled_rows()
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        given["render"] = given.pop("in_browser")
        fields = {name: _field(row.cleaned_data) for name, row in rows.items()}
        try:
            recipe = Recipe.model_validate(given | {"fields": fields})
        except ValidationError as error:
            self._show(error, rows)
            return None
        return None if self.errors or any(row.errors for row in self.rows) else recipe

    def _filled_rows(self) -> dict[str, FieldForm]:
        rows: dict[str, FieldForm] = {}
        for row in self.rows:
            given = row.cleaned_data if row.is_valid() else {}
            name, selector = given.get("name"), given.get("selector")
            if name in rows:
                row.add_error("name", "Another field has this name.")
            elif name and selector:
                rows[name] = row
            elif name or selector:
                row.add_error("selector" if name else "name", "Fill this in.")
        return rows

    def _show(self, error: ValidationError, rows: Mapping[str, FieldForm]) -> None:
        others = []
        for problem in error.errors():
            match problem["loc"]:
                case ("fields", str(name), *place) if name in rows:
                    column = {"[key]": "name", "attribute": "attribute"}.get(str(place and place[0]), "selector")
                    rows[name].add_error(column, sentence(problem["msg"]))
                case ("fields", *_):
                    self.add_error(None, "Give at least one field, with its name and selector.")
                case _:
                    # Only the first part, since a header may well be called "name".
                    others.append(problem | {"loc": problem["loc"][:1]})
        add_errors(self, others, {"render": "in_browser"})

    def has_more(self) -> bool:
        """Whether the part that is folded away has anything to see."""
        is_used = any(self[name].value() for name in ("follow", "in_browser", "wait_for", "targets", "headers"))
        return is_used or "max_pages" in self.errors or "max_depth" in self.errors


def _field(row: Mapping[str, Any]) -> dict[str, Any]:
    language = row["language"] or "css"
    return {language: row["selector"], "attribute": row["attribute"] or None, "required": not row["optional"]}
