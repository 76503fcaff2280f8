"""The API's routes for evidence files. The body of an import is the file itself."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, JsonResponse
from ninja import Router, Schema, Status

from harvestview.lib.web.api import MIB, actor, needs
from runs.api.routes import run_response
from runs.api.schemas import RunDetail
from runs.authorization import Target
from runs.exchange import downloads, exporting, importing
from runs.exchange.tools.importing import ToolImport
from runs.exchange.zones.importing import LIMIT_MIB, ZoneImport, replace_zone
from runs.operations import get_run

router = Router(tags=["evidence files"])

_READ = needs("runs.view_run")


class DatabaseImport(Schema):
    filename: str
    imported_run_ids: list[UUID]
    skipped_run_ids: list[UUID]


def _file(*content_types: str) -> dict[str, Any]:
    binary = {"type": "string", "format": "binary"}
    return {"content": {name: {"schema": {} if name == "application/json" else binary} for name in content_types}}


@router.get(
    "/runs/{uuid:run_id}/export",
    auth=_READ,
    openapi_extra={"responses": {200: _file("application/x-ndjson", "text/csv", "application/json")}},
)
def export_run(request: HttpRequest, run_id: UUID, format: exporting.Format = "jsonl") -> Any:
    """409 until the run has ended with evidence. `theharvester` is JSONL without the types that it lacks."""
    return downloads.run_download(get_run(run_id), format)


@router.post(
    "/runs/import",
    auth=needs("runs.add_run", body_limit=importing.LIMITS["jsonl"]),
    response={201: RunDetail | ToolImport, 200: RunDetail},
    openapi_extra={"requestBody": _file("application/x-ndjson", "application/octet-stream") | {"required": True}},
)
def import_run(request: HttpRequest, filename: str = "", target: Target | None = None) -> Any:
    """Evidence as JSONL, or another tool's output, which gets a `ToolImport`. 400 for a bad file.

    Evidence gets 200 if it is here already, and 409 if other evidence has its ID. Of a tool's output, the names beneath
    `target` are taken, or without it those beneath any known target.
    """
    result = importing.import_stream(request, filename, actor(request), expect="jsonl", target=target)
    if isinstance(result, ToolImport):
        return JsonResponse(result.model_dump(), status=201)
    _, imported, skipped = result
    return run_response(get_run(*imported, *skipped), 201 if imported else 200)


@router.get("/runs/export-database", auth=_READ, openapi_extra={"responses": {200: _file("application/vnd.sqlite3")}})
def export_database(request: HttpRequest) -> Any:
    """Every finished run as portable SQLite. `X-Records-Left-Out` counts the findings that it cannot hold."""
    return downloads.database_download()


@router.post(
    "/runs/import-database",
    auth=needs("runs.add_run", body_limit=importing.LIMITS["sqlite"]),
    response={201: DatabaseImport},
    openapi_extra={"requestBody": _file("application/vnd.sqlite3", "application/octet-stream") | {"required": True}},
)
def import_database(request: HttpRequest, filename: str = "") -> Any:
    """Runs that are here already are skipped. 409 if other evidence has a run's ID, and 400 for a bad file."""
    return Status(201, importing.import_stream(request, filename, actor(request), expect="sqlite"))


@router.put(
    "/targets/{name}/zone",
    auth=needs("runs.add_run", body_limit=LIMIT_MIB * MIB),
    response=ZoneImport,
    openapi_extra={"requestBody": _file("text/dns", "application/octet-stream") | {"required": True}},
    tags=["targets"],
)
def put_zone(request: HttpRequest, name: str, filename: str = "") -> ZoneImport:
    """The body is a master file or a DNS provider's JSON listing. 400 if it is truncated, or another domain's."""
    return replace_zone(name, request.read(), filename, actor(request))
