"""What every view needs: its actor, page or fragment, paging, confirmation, and errors in a form's terms."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from harvestview.lib.audit import Actor
from harvestview.lib.bulk import chunks
from harvestview.lib.errors import NotFound, Refused

_Row = TypeVar("_Row")
_View = TypeVar("_View", bound=Callable[..., Any])
_LAST_PAGE = 1_000_000
_CONTENT_TYPES = {"csv": "text/csv", "json": "application/json"}


def shows(*permissions: str) -> Callable[[_View], _View]:
    """For a view that only reads: 403 without the permissions, and 405 for anything but GET and HEAD."""
    return lambda view: permission_required(permissions, raise_exception=True)(require_safe(view))


def acts(*permissions: str) -> Callable[[_View], _View]:
    """The same for the view behind a button, which takes only POST."""

    def guard(view: _View) -> _View:
        guarded = permission_required(permissions, raise_exception=True)(require_POST(view))
        # Signing in must not lead here, because a redirect arrives as a GET.
        guarded.takes_only_post = True  # type: ignore[attr-defined]
        return guarded

    return guard


def actor(request: HttpRequest) -> Actor:
    return Actor(request.user.get_username(), "admin" if request.path_info.startswith("/admin/") else "pages")


def fragment_target(request: HttpRequest) -> str | None:
    """The ID of the element that HTMX is about to fill ("" if it has none), or None for a whole page."""
    htmx = HtmxDetails(request)
    if not htmx or htmx.boosted or htmx.history_restore_request:
        return None
    return htmx.target or ""


def render_page(
    request: HttpRequest,
    template: str,
    context: Mapping[str, Any],
    *,
    fragment: str | None = None,
    status: int = 200,
) -> HttpResponse:
    """Renders `fragment` for HTMX, and `template` for everyone else."""
    if fragment and fragment_target(request) is not None:
        response = render(request, fragment, context, status=status)
        if (htmx := HtmxDetails(request)).trigger and htmx.trigger == htmx.target:
            # A region is polling for itself. Whoever watches it wants to know if the worker has stopped.
            response.write(render_to_string("parts/_polled.html"))
        # Otherwise the Back button may show the fragment as if it were the page.
        patch_cache_control(response, no_store=True)
    else:
        response = render(request, template, context, status=status)
    patch_vary_headers(response, ["HX-Request", "HX-Target", "HX-History-Restore-Request"])
    return response


def download(name: str, extension: str, pieces: Iterable[str]) -> StreamingHttpResponse:
    """A CSV or JSON file with today's date in its name."""
    return StreamingHttpResponse(
        map("".join, chunks(pieces)),
        content_type=f"{_CONTENT_TYPES[extension]}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}-{timezone.localdate()}.{extension}"'},
    )


@dataclass(frozen=True)
class Page(Generic[_Row]):
    rows: list[_Row]
    number: int
    first: int
    last: int
    total: int
    total_is_exact: bool  # If not, there are more.
    previous_url: str
    next_url: str

    def __iter__(self) -> Iterator[_Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


def paginate(
    request: HttpRequest,
    rows: QuerySet[Any, _Row] | Sequence[_Row],
    *,
    size: int = 50,
    parameter: str = "page",
    total: int | None = None,
    count_ahead: int | None = None,
) -> Page[_Row]:
    """The page of ordered `rows` that the query string asks for, or the first if there is no such page.

    The rows are counted only if they go on past the page, and `total` does not say how many there are.
    With `count_ahead`, counting stops that many rows after the start of the page.
    """
    try:
        number = min(max(int(request.GET.get(parameter, "1")), 1), _LAST_PAGE)
    except ValueError:
        number = 1
    offset = (number - 1) * size
    found = list(rows[offset : offset + size + 1])
    if not found and number > 1:
        number, offset, found = 1, 0, list(rows[: size + 1])
    has_next, is_exact = len(found) > size, True
    if not has_next:
        total = offset + len(found)
    elif not isinstance(rows, QuerySet):
        total = len(rows)
    elif total is not None:
        total = max(total, offset + len(found))
    elif count_ahead:
        counted = rows.order_by()[: offset + count_ahead + 1].count()
        total, is_exact = min(counted, offset + count_ahead), counted <= offset + count_ahead
    else:
        total = rows.count()

    def url(page: int) -> str:
        query = request.GET.copy()
        query[parameter] = str(page)
        return f"{request.path}?{query.urlencode()}"

    return Page(
        rows=found[:size],
        number=number,
        first=offset + 1,
        last=offset + min(len(found), size),
        total=total,
        total_is_exact=is_exact,
        previous_url=url(number - 1) if number > 1 else "",
        next_url=url(number + 1) if has_next else "",
    )


def is_confirmed(request: HttpRequest) -> bool:
    return "confirmed" in request.POST


def ask_to_confirm(
    request: HttpRequest, *, question: str, consequence: str, button: str, back: str, danger: bool = False
) -> HttpResponse:
    """A page whose button posts this request again, so that `is_confirmed`."""
    posted = [
        (name, value) for name, values in request.POST.lists() if name != "csrfmiddlewaretoken" for value in values
    ]
    context = {"question": question, "consequence": consequence, "button": button, "back": back}
    return render(request, "confirm.html", context | {"danger": danger, "posted": posted})


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """Ends the block when an operation refuses, and shows the reason on the next page."""
    try:
        yield
    except NotFound as error:
        raise Http404(str(error)) from None
    except Refused as error:
        messages.error(request, str(error))
    except ValidationError as error:
        messages.error(request, " ".join(sentence(problem["msg"]) for problem in error.errors()[:5]))


@contextmanager
def refusal_as_form_errors(form: BaseForm, fields: Mapping[str, str] | None = None) -> Iterator[None]:
    """Ends the block when an operation refuses or its request is invalid, and tells `form` why."""
    try:
        yield
    except Refused as error:
        form.add_error(None, str(error))
    except ValidationError as error:
        add_errors(form, error.errors(), fields)


def add_errors(form: BaseForm, problems: Iterable[ErrorDetails], fields: Mapping[str, str] | None = None) -> None:
    """Puts each problem on the innermost field of its location that `form` has, or else on the form.

    `fields` gives the form's name for a field of the request, where the two differ.
    """
    # A field that Django could not read was left out of the request, which would only say that it is missing.
    unreadable = set(form.errors) - {"__all__"}
    for problem in problems:
        path = [(fields or {}).get(part, part) for part in problem["loc"] if isinstance(part, str)]
        field = next((name for name in reversed(path) if name in form.fields), None)
        if field in unreadable:
            continue
        is_blank = problem["type"] == "missing" or (problem["type"].endswith("too_short") and not problem["input"])
        message = "Fill this in." if is_blank else sentence(problem["msg"])
        if field is None and path:
            message = f"{path[-1].replace('_', ' ').capitalize()}: {message}"
        form.add_error(field, message)


def sentence(message: str) -> str:
    """One of Pydantic's messages, worded for someone who is filling in a form."""
    message = message.removeprefix("Value error, ")
    message = re.sub(r"^(Input|String|List) should", "This should", message)
    return message if message.endswith((".", "?")) else f"{message}."
