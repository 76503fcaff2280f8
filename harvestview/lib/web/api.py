"""What the API's routers share. By the time a route runs, the project has checked the key.

    @router.get("/runs", auth=needs("runs.view_run"), response=list[RunReply])
    def list_runs(request: HttpRequest, response: HttpResponse, paging: Query[Paging]) -> list[Run]:
        return paging.cut(Run.objects.order_by("-created_at"), response)

    @router.post("/schedules", auth=needs("schedules.add_schedule", body_limit=8 * MIB), response={201: ...})
    def create_schedule(request: HttpRequest, body: ScheduleRequest) -> Schedule:
        return operations.create(body, actor(request))

A route lets `harvestview.lib.errors` and pydantic's ValidationError go: the project turns them into replies.
A datetime in a reply is written in UTC with +00:00.
"""

from datetime import UTC, datetime
from typing import Annotated, Any, Self, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import HeaderEx, P, Schema
from ninja.errors import AuthorizationError, ValidationError
from ninja.security import APIKeyHeader
from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, WithJsonSchema

from harvestview.lib.audit import Actor
from harvestview.lib.bounded_json import holds_nul, parse_json
from harvestview.lib.decoding import decode
from harvestview.lib.errors import TooLarge

MIB = 1024 * 1024

IdempotencyKey = HeaderEx[
    str, P(alias="Idempotency-Key", max_length=255, description="Sent again, it gets the first result and adds none.")
]

_Row = TypeVar("_Row")


class ApiKey(APIKeyHeader):
    """A route's `auth`: 403 without the permission, then 413 past the limit, both before anything is read.

    A route that takes a file reads it from `request` as from a stream.
    """

    param_name = "X-API-Key"

    def __init__(self, permission: str, *, body_limit: int = MIB) -> None:
        super().__init__()
        self.permission = permission
        self.body_limit = body_limit

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        if not request.user.has_perm(self.permission):
            raise AuthorizationError(message=f"This key's user lacks the permission {self.permission}.")
        if declared_length(request) > self.body_limit:
            raise TooLarge(f"The request is larger than the limit of {_in_words(self.body_limit)}.")
        return True


needs = ApiKey  # The class's name is that of the security scheme in the OpenAPI document.


def declared_length(request: HttpRequest) -> int:
    """The server gives a chunked body a length too, and Django reads no further than the length."""
    return int(request.META.get("CONTENT_LENGTH") or 0)


def actor(request: HttpRequest) -> Actor:
    caller: Actor = request.actor  # type: ignore[attr-defined]
    return caller


def read_json(request: HttpRequest) -> Any:
    """The body, or a 422. A route that declares its body as a parameter gets this done for it."""
    try:
        if holds_nul(text := decode(request.body, "strict")):
            raise ValueError("text cannot hold a NUL character")
        return parse_json(text)
    except ValueError as error:
        raise ValidationError([{"type": "json_invalid", "loc": ["body"], "msg": f"Invalid JSON: {error}"}]) from None


class Paging(Schema):
    limit: int = Field(100, ge=1, le=500)
    offset: int = Field(0, ge=0, le=2**53)

    def cut(self, rows: QuerySet[Model, _Row], response: HttpResponse, total: int | None = None) -> list[_Row]:
        response["X-Total-Count"] = rows.count() if total is None else total
        return list(rows[self.offset : self.offset + self.limit])


class LongPaging(Paging):
    limit: int = Field(500, ge=1, le=5000)


def utc(moment: datetime) -> str:
    """With microseconds unless they are zero, as theHarvester writes times."""
    return moment.astimezone(UTC).isoformat()


def _in_words(size: int) -> str:
    return f"{size // (1024 * MIB)} GiB" if size % (1024 * MIB) == 0 else f"{size / MIB:g} MiB"


Time = Annotated[
    datetime, PlainSerializer(utc, when_used="json"), WithJsonSchema({"type": "string", "format": "date-time"})
]


class Reply(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_enum_values=True)

    @classmethod
    def from_row(cls, row: object, **given: Any) -> Self:
        """A field that is not given is the row's attribute of that name, and null if that is blank."""
        own = {name: getattr(row, name) for name in cls.model_fields.keys() - given.keys()}
        return cls.model_validate({name: None if value == "" else value for name, value in own.items()} | given)
