"""Asks a source's provider one live question, through the same child process and allowance as a run."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.utils import timezone

from runs.allowances import permits
from runs.engine import messages
from runs.engine.actions import own_providers
from runs.engine.forkserver import Child
from runs.engine.sources import Source
from runs.source_settings import engine_config

# All are reserved for examples. Given an address, a source has no name to resolve.
_DOMAIN, _ADDRESS, _ASN = "example.com", "192.0.2.1", "AS64496"
_PATIENCE_SECONDS = 5
_SPARE_SECONDS = 10


class Verdict(NamedTuple):
    name: str
    outcome: Literal["ok", "failed", "not-asked"]
    stop_reason: str | None = None
    detail: str = ""
    latency_ms: float | None = None
    next_try_at: datetime | None = None


def check(source: Source) -> Verdict:
    config = engine_config()
    if not source.is_ready(config):
        return Verdict(source.name, "not-asked", "missing-credentials", source.how_to_make_ready)
    if source.activity == "P2":
        return Verdict(source.name, "not-asked", None, "It contacts the target, which needs an authorization.")
    target = _ADDRESS if "ip" in source.target_kinds else _DOMAIN
    reports: list[messages.RequestReport] = []
    with permits.session(), Child() as child:
        seconds = int(config.request_seconds * source.patience) + _PATIENCE_SECONDS + _SPARE_SECONDS
        job = messages.Job(
            run_id="check", target=target, config=config, sources=[source.name], deadline_seconds=seconds
        )
        if source.name in own_providers():
            job = replace(job, target=_ASN, sources=[], actions=[source.name])
        try:
            finished = _converse(child, job, reports)
        except (EOFError, OSError):
            return Verdict(source.name, "failed", "interrupted", "The process that asked it died or hung.")
        if reports and finished.stop_reason == "allowance":  # It only wanted a second page.
            finished = replace(finished, status="completed", stop_reason=None)
        permits.record_execution(finished)
    latency_ms = round(reports[-1].latency_ms, 1) if reports else None
    if permits.is_success(finished):
        return Verdict(source.name, "ok", latency_ms=latency_ms)
    wait = reports[-1].retry_after if reports else finished.retry_after
    next_try_at = timezone.now() + timedelta(seconds=wait) if wait else None
    outcome: Literal["failed", "not-asked"] = "not-asked" if finished.stop_reason == "allowance" else "failed"
    return Verdict(source.name, outcome, finished.stop_reason, finished.detail, latency_ms, next_try_at)


def _converse(child: Child, job: messages.Job, reports: list[messages.RequestReport]) -> messages.Finished:
    """Permits the first request, and after that only one that follows a redirect."""
    child.pipe.send(job)
    # The child ends itself soon after its deadline, which closes the pipe.
    while child.pipe.poll(None):
        match message := child.pipe.recv():
            case messages.PermitRequest() if reports and reports[-1].http_status not in range(300, 400):
                child.pipe.send(messages.Permit(message.ticket, refusal="allowance"))
            case messages.PermitRequest():
                child.pipe.send(permits.request_permit(message, _PATIENCE_SECONDS, is_check=True))
            case messages.RequestReport():
                reports.append(message)
                permits.record_request(message, job.target)
            case messages.Finished():
                return message
    raise EOFError
