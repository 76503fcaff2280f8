"""What the admin's lists share. They show rows and call operations; none has a form that saves one."""

import json
from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import model_ngettext
from django.contrib.auth import get_permission_codename
from django.core.exceptions import BadRequest, ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from harvestview.lib import audit
from harvestview.lib.audit import Actor
from harvestview.lib.errors import Refused
from harvestview.lib.search import id_starts_with, stored_spelling
from harvestview.lib.web.views import actor

_Row = TypeVar("_Row", bound=Model)
_Item = TypeVar("_Item")
_MOST_REASONS = 10


def link(text: object, page: str, *args: object, **query: object) -> str:
    """A link to a page of the admin, such as `runs_run_change`."""
    return format_html('<a href="{}">{}</a>', reverse(f"admin:{page}", args=args, query=query), text)


def as_json(data: object) -> str:
    return format_html("<pre>{}</pre>", json.dumps(data, indent=2, ensure_ascii=False, cls=DjangoJSONEncoder))


class ReadOnlyAdmin(admin.ModelAdmin[_Row]):
    """Give an action `permissions=["operate"]`, which is the model's change permission."""

    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    # The name of the page that adds one, where the admin's Add button leads.
    add_page: str | None = None
    # Fields that a link may filter by, beside those of `list_filter`.
    link_filters: tuple[str, ...] = ()
    # UUID fields that a search matches by their start. With any, a target is found in every spelling too.
    id_fields: tuple[str, ...] = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.add_page is not None and super().has_add_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: _Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: _Row | None = None) -> bool:
        return False

    def has_operate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"{self.opts.app_label}.{get_permission_codename('change', self.opts)}")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if self.add_page and self.has_add_permission(request):
            return redirect(reverse(self.add_page))
        return super().add_view(request, form_url, extra_context)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        # Django hands these to a query unchecked.
        try:
            for chosen in request.POST.getlist(ACTION_CHECKBOX_NAME):
                self.opts.pk.run_validators(self.opts.pk.to_python(chosen))
        except ValidationError:
            raise BadRequest("One of the chosen rows has no valid ID.") from None
        return super().changelist_view(request, extra_context)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any column, which would let a reader guess at a hidden one letter by letter.
        entries = (entry[0] if isinstance(entry, tuple) else entry for entry in self.list_filter)
        offered = [getattr(entry, "parameter_name", entry) for entry in entries]
        if lookup.partition("__")[0] not in (*offered, *self.link_filters):
            return False
        return super().lookup_allowed(lookup, value, request)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[_Row], search_term: str
    ) -> tuple[QuerySet[_Row], bool]:
        found, may_have_duplicates = super().get_search_results(request, queryset, search_term)
        if search_term and self.id_fields:
            found |= queryset.filter(reduce(or_, (id_starts_with(search_term, field) for field in self.id_fields)))
            if (target := stored_spelling(search_term)) != search_term:
                found |= super().get_search_results(request, queryset, target)[0]
        return found, may_have_duplicates

    def perform(
        self,
        request: HttpRequest,
        items: Iterable[_Item],
        operation: Callable[[_Item, Actor], object],
        done: str,
    ) -> None:
        """Does `operation` to each item, then says for how many it was `done`, and why any were refused."""
        count, unchanged, reasons = 0, 0, list[str]()
        for item in items:
            try:
                # An operation that changes anything says so to the audit log.
                with audit.reported(who := actor(request)) as actions:
                    operation(item, who)
                count, unchanged = count + bool(actions), unchanged + (not actions)
            except Refused as error:
                reasons.append(f"{item}: {error}")
        if count:
            messages.success(request, f"{done}: {count:,} {model_ngettext(self.opts, count)}.")
        if unchanged:
            messages.info(
                request, f"Already done, and left alone: {unchanged:,} {model_ngettext(self.opts, unchanged)}."
            )
        for reason in reasons[:_MOST_REASONS]:
            messages.error(request, reason)
        if len(reasons) > _MOST_REASONS:
            messages.error(request, f"{len(reasons) - _MOST_REASONS:,} more were refused.")
