"""Exports as HTTP replies, for the API and the pages alike."""

from django.http import FileResponse, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from runs.exchange import exporting, theharvester
from runs.models import Run


def run_download(run: Run, format: exporting.Format) -> StreamingHttpResponse:
    export = exporting.export_run(run, format)
    headers = {"Content-Disposition": str(content_disposition_header(True, export.filename))}
    if format == "theharvester":
        headers["X-Records-Left-Out"] = str(sum(theharvester.left_out(run.findings.all()).values()))
    return StreamingHttpResponse(export.content, content_type=export.content_type, headers=headers)


def database_download() -> FileResponse:
    export = exporting.export_database()
    return FileResponse(
        export.file,
        as_attachment=True,
        filename=f"harvestview-evidence-{timezone.now():%Y-%m-%d}.sqlite",
        content_type="application/vnd.sqlite3",
        headers={"X-Records-Left-Out": str(export.records_left_out)},
    )
