"""An execution that had nothing to ask takes nothing from its run."""

import io
import json

import pytest

from runs.exchange import exporting, importing
from runs.models import EvidenceStatus, Run
from runs.operations import retry_run
from runs.views.outcomes import shortfalls
from tests.support.providers import Answer
from tests.support.work import ALICE, finished_run

pytestmark = pytest.mark.django_db(databases="__all__")


@pytest.mark.parametrize(
    ("outcomes", "status"),
    [
        ("completed unsupported-target not-listed no-registry no-input", "complete"),
        ("not-listed unsupported-target", "complete"),
        ("no-registry", "complete"),
        ("unsupported-target no-registry", "partial"),
        ("completed missing-credentials", "partial"),
        ("failed no-registry", "failed"),
        ("", None),
    ],
)
def test_only_a_skip_that_leaves_something_unknown_counts(outcomes, status):
    pairs = [("skipped", word) if "-" in word else (word, "") for word in outcomes.split()]
    assert EvidenceStatus.of_outcomes(pairs) == status


def test_a_retry_leaves_out_what_had_nothing_to_ask(providers, worker):
    providers.script("crtsh", Answer(403))
    run = finished_run("shop.example.com", sources=["crtsh", "crt-name", "thc"])
    assert retry_run(run.id, ALICE).template.sources == ["crtsh"]


@pytest.mark.parametrize(("format", "status"), [("jsonl", "complete"), ("theharvester", "partial")])
def test_each_export_has_the_status_that_its_reader_expects_and_comes_back(providers, worker, format, status):
    run = finished_run("shop.example.com", sources=["crtsh", "crt-name"], registration=True)
    assert (run.evidence_status, shortfalls([run.id])) == ("complete", {})
    content = b"".join(exporting.export_run(run, format).content)
    assert json.loads(content.splitlines()[0])["evidence_status"] == status
    assert importing.import_stream(io.BytesIO(content), "run.jsonl", ALICE).skipped_run_ids == [run.id]
    other = content.replace(str(run.id).encode(), b"5b0c7c1e-2f6a-4d53-9a41-7e3d8c9b6f20")
    (imported,) = importing.import_stream(io.BytesIO(other), "run.jsonl", ALICE).imported_run_ids
    assert Run.objects.get(id=imported).evidence_status == status
