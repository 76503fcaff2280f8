"""Finished runs written straight to the database, for histories too long or too odd to execute.

    recorded(crtsh="www mail", rapiddns=Gave("www", "partial"), days_ago=3)

A word without a dot, a colon or an @ is a label beneath the target.
"""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from runs import signals
from runs.engine.actions import testimony
from runs.engine.messages import Producer
from runs.models import EvidenceStatus, Execution, Finding, Run
from runs.queue.submission import store_template


class Gave(NamedTuple):
    found: str | list = ""
    status: str = "completed"
    stop_reason: str = ""


def record(key, recipe="offices", **fields):
    return "record", f"{recipe}: {key}", {"url": "https://example.com/", "fields": fields}


def recorded(target="example.com", *, days_ago=0, options=None, fingerprints=None, run=None, signal=True, **answers):
    """`page_offices` is the action `page:offices`. `run` sets further fields of the run."""
    answers = {
        name.replace("page_", "page:"): gave if isinstance(gave, Gave) else Gave(gave) for name, gave in answers.items()
    }
    pages = [{"name": name, "item": fingerprint, "headers": {}} for name, fingerprint in (fingerprints or {}).items()]
    options = (options or {}) | {"pages": pages}
    at = timezone.now() - timedelta(days=days_ago)
    findings = {}
    row = Run(
        target=target,
        template_id=store_template(options, sorted(answers), ["P0"], recipe_fingerprints=fingerprints or {}),
        status="completed",
        evidence_status=EvidenceStatus.of(gave.status for gave in answers.values()),
        **{"created_at": at, "started_at": at, "completed_at": at} | (run or {}),
    )
    executions = []
    for position, (name, gave) in enumerate(answers.items()):
        kind = "action" if ":" in name else "source"
        found = [_finding(word, target) for word in gave.found.split()] if isinstance(gave.found, str) else gave.found
        for type, value, details in found:
            finding = findings.setdefault((type, value), Finding(run=row, type=type, value=value, details=details))
            getattr(finding, f"{kind}s").append(name)
        outcome = {"status": gave.status, "stop_reason": gave.stop_reason, "result_count": len(found)}
        outcome = testimony(Producer(kind, name)) | outcome
        executions.append(Execution(run=row, position=position, kind=kind, name=name, **outcome))
    row.result_count = len(findings)
    row.save(force_insert=True)
    Execution.objects.bulk_create(executions)
    Finding.objects.bulk_create(findings.values())
    if signal:
        transition = signals.Transition(row.id, target, row.batch, row.status, row.evidence_status)
        signals.run_finished.send(Run, transitions=[transition])
    return row


def _finding(word, target):
    if "@" in word:
        return "email", word, None
    return "hostname", word if "." in word else f"{word}.{target}", None
