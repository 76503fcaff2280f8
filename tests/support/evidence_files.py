"""Evidence files for tests, written by the formats' rules without any of the product's code."""

import io
import json
import uuid
from collections import Counter

from harvestview.lib.audit import Actor

RUN_ID = "5b0c1f0e-7a55-4d0b-9f43-0c6f6a1d2e01"
IMPORTER = Actor("ida", "command")


def execution(kind, name, count, status="completed", **more):
    facts = {"status": status, "duration_ms": 12.5, "result_count": count, "error_type": None, "stop_reason": None}
    return {kind: name} | facts | more


def finding(type, value, sources=("crtsh",), **more):
    return {"type": type, "value": value, "sources": list(sources)} | more


def record(key, **fields):
    details = {"url": "https://larkfield.example/contact", "fields": fields}
    return finding("record", f"offices: {key}", [], actions=["page:offices"], details=details)


def summary_of(findings, **changes):
    executions = {
        f"{kind}_executions": [
            execution(kind, name, count)
            for name, count in Counter(name for each in findings for name in each.get(f"{kind}s", [])).items()
        ]
        for kind in ("source", "action")
    }
    summary = {
        "type": "summary",
        "run_id": RUN_ID,
        "target": "larkfield.example",
        "started_at": "2026-03-01T08:00:00Z",
        "completed_at": "2026-03-01T08:00:02.250000Z",
        "evidence_status": "complete",
        "result_count": len(findings),
        "counts": dict(Counter(each["type"] for each in findings)),
        "artifacts": [],
    }
    return summary | executions | changes


def as_lines(*objects):
    return "".join(json.dumps(each, sort_keys=True, separators=(",", ":")) + "\n" for each in objects).encode()


def jsonl(findings, **changes):
    return as_lines(summary_of(findings, **changes), *findings)


def another_run(findings, **changes):
    return jsonl(findings, run_id=str(uuid.uuid4()), **changes)


_WWW = "www.larkfield.example"
HOSTS = [finding("hostname", "mail.larkfield.example", ["certspotter", "crtsh"]), finding("hostname", _WWW)]
_ATTRIBUTION = {
    "type": "organization-attribution",
    "producer_kind": "source",
    "producer": "unheard-of",
    "organization_label": "Larkfield Ltd",
    "subject": {"type": "hostname", "value": _WWW},
    "collected_at": "2026-03-01T08:00:01Z",
}
_ARTIFACT = {
    "action": "screenshot",
    "kind": "screenshot",
    "subject": {"kind": "hostname", "value": _WWW},
    "file": {"path": "screenshots/www.png", "media_type": "image/png", "size_bytes": 3, "sha256": "ab" * 32},
    "created_at": "2026-03-01T08:00:02Z",
}
# Something of everything that theHarvester writes and we do not.
RICH = jsonl(
    [
        finding("asn", "AS64500", ["unheard-of"], observations=[_ATTRIBUTION]),
        finding("hostname", _WWW, ["crtsh", "unheard-of"], actions=["vhost"], observations=[{"status": 200}]),
        finding("prefix", "192.0.2.0/24", ["unheard-of"], scope="external-relationship"),
        finding("takeover", _WWW, [], actions=["vhost"], details={"status": "inconclusive", "hops": [1, 2.5]}),
    ],
    evidence_status="partial",
    action_executions=[
        execution("action", "vhost", 2),
        execution("action", "screenshot", 0, "failed", error_type="TimeoutError", stop_reason="transport-error"),
    ],
    artifacts=[_ARTIFACT],
)


def imported(content, filename="evidence"):
    from runs.exchange.importing import import_stream

    return import_stream(io.BytesIO(content), filename, IMPORTER)


def exported(run_id=RUN_ID, format="jsonl"):
    from runs.exchange.exporting import export_run
    from runs.operations import get_run

    return b"".join(export_run(get_run(run_id), format).content)


def exported_database():
    from runs.exchange.exporting import export_database

    with export_database().file as file:
        return file.read()


def objects_in(content):
    return [json.loads(line) for line in content.decode().splitlines()]
