"""The root of /api/v1: its routers, its error replies and its documentation.

The key is checked before a request gets here, by `harvestview.access.api_gate`.
"""

import logging
import re
import reprlib
import traceback
from collections.abc import Mapping
from datetime import datetime
from importlib.metadata import version
from typing import Any, NoReturn

import pydantic
from django.contrib.auth.decorators import login_not_required
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthorizationError, HttpError, ValidationError, ValidationErrorContext
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation
from ninja.parser import Parser
from ninja.renderers import JSONRenderer
from ninja.responses import NinjaJSONEncoder, Response

from harvestview.lib import errors
from harvestview.lib.errors import problems_of
from harvestview.lib.messages import shortened
from harvestview.lib.web.api import read_json, utc

logger = logging.getLogger(__name__)

_STATUSES = {
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    errors.Invalid: 422,
    errors.Unavailable: 503,
}
_LONGEST_ECHO = 300


class Problem(pydantic.BaseModel):
    type: str
    loc: list[str | int]
    msg: str


class Refusal(pydantic.BaseModel):
    detail: str | list[Problem]


class _Parser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return read_json(request)


class _Encoder(NinjaJSONEncoder):
    def default(self, o: Any) -> Any:
        return utc(o) if isinstance(o, datetime) else super().default(o)


class _Renderer(JSONRenderer):
    encoder_class = _Encoder


class _Browser(Swagger):
    template = "api_docs.html"

    def get_openapi_url(self, api: NinjaAPI, path_params: dict[str, Any]) -> str:
        return reverse("openapi")


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Any route can be refused, so none has to say so itself."""
        schema = super().get_openapi_schema(**options)
        refusal = Refusal.model_json_schema(ref_template="#/components/schemas/{model}")
        schema["components"]["schemas"] |= refusal.pop("$defs") | {"Refusal": refusal}
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
        for operations in schema["paths"].values():
            for operation in operations.values():
                operation["responses"]["4XX"] = {"description": "Refused", "content": content}
                operation["responses"][503] = {"description": "No worker, or no database", "content": content}
        return schema

    def validation_error_from_error_contexts(
        self, error_contexts: list[ValidationErrorContext[Any]]
    ) -> ValidationError:
        """Locates a problem by what the caller sent, where ninja would add the name of our parameter."""
        problems = []
        for context in error_contexts:
            source = context.model.__ninja_param_source__
            for problem in problems_of(context.pydantic_validation_error):
                place = problem["loc"]
                place = place[1:] if source == "body" else context.model.__ninja_flatten_map_reverse__.get(place, place)
                problems.append({**problem, "loc": (source, *place)})
        return ValidationError(problems)


def _refuse_undeclared(request: HttpRequest) -> NoReturn:
    raise AuthorizationError(message="This route names no permission, so nobody may use it.")


api = _Api(
    title="HarvestView",
    version=version("harvestview"),
    description='Send a key in the `X-API-Key` header. Errors are `{"detail": ...}`.',
    urls_namespace="api",
    openapi_url=None,
    auth=_refuse_undeclared,
    parser=_Parser(),
    renderer=_Renderer(),
)
# Routers are added here, as api.add_router("", "runs.api.routes.router").
api.add_router("", "schedules.api.routes.router")
api.add_router("", "schedules.alerts.api.router")
api.add_router("", "schedules.estate.api.router")
api.add_router("", "runs.api.routes.router")
api.add_router("", "runs.inventory.api.router")
api.add_router("", "runs.exchange.api.router")
api.add_router("", "runs.allowances.api.router")


def _reply(request: HttpRequest, status: int, detail: object) -> HttpResponse:
    return api.create_response(request, {"detail": detail}, status=status)


@api.exception_handler(errors.Refused)
def _refused(request: HttpRequest, error: errors.Refused) -> HttpResponse:
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
    return _reply(request, status, _without_long_words(str(error)))


@api.exception_handler(ValidationError)
@api.exception_handler(pydantic.ValidationError)
def _invalid(request: HttpRequest, error: ValidationError | pydantic.ValidationError) -> HttpResponse:
    problems = error.errors if isinstance(error, ValidationError) else problems_of(error)
    # Ninja's frames and their errors refer to each other, which would keep the whole request until a full collection.
    traceback.clear_frames(error.__traceback__)
    return _reply(request, 422, [_described(problem) for problem in problems])


@api.exception_handler(HttpError)
def _http_error(request: HttpRequest, error: HttpError) -> HttpResponse:
    # Ninja wraps whatever the parser raises in a 400.
    if isinstance(error.__cause__, ValidationError):
        return _invalid(request, error.__cause__)
    return _reply(request, error.status_code, error.message)


@api.exception_handler(OperationalError)
def _database_away(request: HttpRequest, error: OperationalError) -> HttpResponse:
    logger.error("%s %r met a database error", request.method, request.path, exc_info=error)
    return _reply(request, 503, "A database is busy or cannot be reached. The server's log says which.")


def _described(problem: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "type": problem["type"],
        "loc": [_echo(part) for part in problem["loc"]],
        "msg": _without_long_words(problem["msg"].removeprefix("Value error, ")),
        "input": _echo(problem.get("input")),
    }


def _echo(value: object) -> object:
    """Enough of `value` to recognise it by."""
    if isinstance(value, str):
        return shortened(value, _LONGEST_ECHO)
    if value is None or (isinstance(value, int | float) and abs(value) < 2**63):
        return value
    if isinstance(value, list) and len(value) <= 10 and all(isinstance(each, str | int) for each in value):
        return [_echo(each) for each in value]
    return _echo(reprlib.repr(value))


def _without_long_words(message: str) -> str:
    """A message may rightly name thousands of targets, so it is the single huge value that is cut."""
    return re.sub(r"\S+", lambda word: str(_echo(word[0])), message)


# These two hold nothing of an installation, so they are open, as theHarvester's are.
@login_not_required
@require_safe
def _openapi(request: HttpRequest) -> HttpResponse:
    return Response(api.get_openapi_schema())


@login_not_required
@require_safe
def _docs(request: HttpRequest) -> HttpResponse:
    return _Browser({"validatorUrl": None}).render_page(request, api)


urlpatterns = [
    path("api/v1/", api.urls),
    path("openapi.json", _openapi, name="openapi"),
    path("docs", _docs, name="docs"),
    path("redoc", login_not_required(require_safe(RedirectView.as_view(pattern_name="docs"))), name="redoc"),
]
