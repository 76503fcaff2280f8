from argparse import ArgumentParser
from typing import Annotated

from django.db.models import Q
from django.http import QueryDict
from ninja import FilterLookup
from pydantic import Field

from harvestview.lib.web.filters import Filter, FilterForm, TargetName
from runs.models import Status


class NoteFilter(Filter):
    target: TargetName | None = None
    state: Annotated[Status | None, FilterLookup("status")] = None
    author: str | None = Field(None, max_length=3)


def test_one_declaration_serves_a_form_and_a_command():
    parser = ArgumentParser()
    NoteFilter.add_flags(parser, "target", "state")
    typed = NoteFilter.model_validate(vars(parser.parse_args(["--target", "EXAMPLE.com", "--state", "failed"])))
    assert typed.get_filter_expression() == Q(target="example.com") & Q(status="failed")
    assert FilterForm(NoteFilter, QueryDict("target=EXAMPLE.com&state=failed&author=")).wanted == typed


def test_blank_values_are_no_filter():
    assert NoteFilter(target=" ", state="", author="").get_filter_expression() == Q()


def test_what_only_the_declared_type_refuses_is_an_error_on_its_field():
    form = FilterForm(NoteFilter, QueryDict("author=Amelia"))
    assert form.wanted is None
    assert list(form.errors) == ["author"]
