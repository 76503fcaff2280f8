import codecs
import gzip
import io
import json
import random
from pathlib import Path

import pytest

from harvestview.lib.errors import BadFile, Conflict, Refused, TooLarge
from runs import signals
from runs.exchange import importing, storing
from runs.models import Execution, Finding, Run, RunEvent, RunTemplate
from tests.support.evidence_files import (
    HOSTS,
    IMPORTER,
    RICH,
    RUN_ID,
    another_run,
    as_lines,
    execution,
    exported,
    exported_database,
    finding,
    imported,
    jsonl,
    objects_in,
    record,
    summary_of,
)
from tests.support.work import queued_run

pytestmark = pytest.mark.django_db(databases="__all__")

CLEAN = jsonl(HOSTS)
FIRST_LINE = as_lines(summary_of(HOSTS))


def assert_nothing_is_stored(settings):
    assert not any(model.objects.exists() for model in (Run, RunTemplate, RunEvent, Execution, Finding))
    assert not list(Path(settings.HOME).glob("scratch/*"))


@pytest.mark.parametrize("content", [CLEAN, RICH, jsonl([], evidence_status="failed"), jsonl([record("a", b="c")])])
def test_a_file_comes_out_byte_for_byte_as_it_went_in(content):
    imported(content)
    assert exported() == content


def test_an_import_is_a_completed_run_that_is_announced_once_it_is_stored():
    heard = []

    def listen(transitions, **_):
        heard.extend((each.status, Finding.objects.filter(run=each.run_id).count()) for each in transitions)

    signals.run_finished.connect(listen)
    imported(RICH, "C:\\exports\\a\x00.jsonl")
    signals.run_finished.disconnect(listen)

    run = Run.objects.get(id=RUN_ID)
    assert (run.status, run.origin, run.evidence_status, run.result_count) == ("completed", "imported", "partial", 4)
    assert (run.template.sources, run.template.activities) == (["crtsh", "unheard-of"], ["P0", "P2"])
    assert run.template.options["filename"] == "a\ufffd.jsonl"
    assert list(run.events.values_list("sequence", "type")) == [(1, "run.imported"), (2, "run.completed")]
    assert heard == [("completed", 4)]


ACCENTED = [*HOSTS, finding("url", "https://larkfield.example/bücher")]
TEXT = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in [summary_of(ACCENTED), *reversed(ACCENTED)])


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        codecs.BOM_UTF8 + TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r").encode(),
        ("\n \n" + TEXT.replace("\n", " \t\n\n") + "\x1a").encode(),
        TEXT.rstrip().encode(),
        TEXT.replace("08:00:00Z", "09:00:00+01:00").replace('"larkfield.example"', '"Larkfield.example."').encode(),
    ],
    ids=range(8),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    imported(saved)
    assert objects_in(exported())[1:] == ACCENTED
    assert imported(TEXT.encode()).imported_run_ids == []


def test_the_same_evidence_again_adds_nothing():
    imported(CLEAN)
    reordered = jsonl(HOSTS[::-1])
    assert [str(run_id) for run_id in imported(reordered).skipped_run_ids] == [RUN_ID]
    assert Finding.objects.count() == 2


@pytest.mark.parametrize(
    "other",
    [
        jsonl(HOSTS[:1]),
        jsonl([HOSTS[0], HOSTS[1] | {"value": "ftp.larkfield.example"}]),
        jsonl([HOSTS[0], HOSTS[1] | {"details": {"a": 1}}]),
        jsonl(HOSTS, target="example.com"),
        CLEAN.replace(b"12.5", b"13.5"),
    ],
    ids=range(5),
)
def test_other_evidence_under_the_same_id_is_refused(other):
    imported(CLEAN)
    with pytest.raises(Conflict, match=RUN_ID):
        imported(other)
    assert exported() == CLEAN


def test_the_id_of_a_queued_run_cannot_be_taken():
    with pytest.raises(Conflict):
        imported(jsonl(HOSTS, run_id=str(queued_run().id)))


def test_the_loser_of_two_imports_at_once_skips_the_run(monkeypatch):
    def overtaken(stage, filename):
        monkeypatch.undo()
        imported(CLEAN)
        return storing.store(stage, filename)

    monkeypatch.setattr(storing, "store", overtaken)
    outcome = imported(CLEAN)
    assert (len(outcome.imported_run_ids), len(outcome.skipped_run_ids), Finding.objects.count()) == (0, 1, 2)


BAD = {
    "is empty": b"\n\n",
    "is compressed": gzip.compress(CLEAN),
    "Line 1: It is not valid JSON": FIRST_LINE[:-9],
    "Line 1: This is JSON spread over many lines": json.dumps(summary_of(HOSTS), indent=2).encode(),
    "Line 1: An evidence file starts with its summary": as_lines(*HOSTS),
    "Line 1: run_id": jsonl(HOSTS, run_id="seven"),
    "Line 1: target: 'a b' is not a target": jsonl(HOSTS, target="a b"),
    "Line 1: started_at: Input should have timezone": jsonl(HOSTS, started_at="2026-03-01T08:00:00"),
    "Line 1: started_at: The year": jsonl(HOSTS, started_at="0001-01-01T00:00:00+05:00"),
    "Line 1: completed_at is before": jsonl(HOSTS, completed_at="2020-01-01T00:00:00Z"),
    "the executions imply complete": jsonl(HOSTS, evidence_status="partial"),
    "more than one execution": jsonl([], source_executions=[execution("source", "crtsh", 0)] * 2),
    "Line 1: executions.0.status": jsonl([], source_executions=[execution("source", "crtsh", 0, "running")]),
    "Line 2: .* 'certspotter', which has no execution": jsonl(HOSTS, source_executions=[]),
    "Line 3: It is not valid JSON": CLEAN[:-9],
    "Line 4: Each line must be a JSON object": CLEAN + b"[1]",
    "Line 4: A second summary": CLEAN + another_run(HOSTS),
    "Line 5: The hostname 'www.larkfield.example' is listed twice": CLEAN + b"\n" + as_lines(HOSTS[1]),
    "Line 2: value": jsonl([finding("ip", 7)]),
    "Line 2: .*limit of 2,048 bytes": jsonl([finding("url", "é" * 1025)]),
    "Line 2: Text cannot hold a NUL": jsonl([finding("url", "a", details={"b": "\0"})]),
    "Line 2: It is not valid JSON: (lone|unexpected end of hex)": jsonl([finding("url", "\ud800")]),
    "Line 2: It is not UTF-8": FIRST_LINE + b'{"type":"url","value":"b\xfccher"}',
    "Line 2: .*recursion limit": FIRST_LINE + b"[" * 100_000,
    "Line 2: .*limit of 500,000 JSON values": FIRST_LINE + b"[" + b"[]," * 300_000 + b"0]",
    "Line 2: Out of range": FIRST_LINE + b'{"type":"url","value":"a","details":{"b":1e999}}',
    "starts as UTF-16": CLEAN.decode().encode("utf-16")[:-1],
    "says 2 findings, but the file has 1. It may have been cut short": FIRST_LINE + as_lines(HOSTS[0]),
    "says 1 findings, but the file has 2": jsonl(HOSTS, result_count=1),
    "counts 2 of type 'ip', but the file has 0": jsonl(HOSTS, counts={"ip": 2}),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause_and_stores_nothing(cause, settings):
    with pytest.raises(BadFile, match=cause):
        imported(BAD[cause])
    assert_nothing_is_stored(settings)


def test_blank_lines_count_towards_the_limit_on_lines(monkeypatch):
    monkeypatch.setattr("runs.exchange.jsonl._MOST_LINES", 1000)
    with pytest.raises(TooLarge, match="limit of 1,000 lines"):
        importing.import_stream(io.BytesIO(FIRST_LINE + b"\n" * 1000), "", IMPORTER)


def test_limits_are_named(settings):
    class Endless:
        def read(self, size):
            return b"\n" * size

    with pytest.raises(TooLarge, match="100 MiB"):
        importing.import_stream(Endless(), "", IMPORTER)
    with pytest.raises(TooLarge, match="1,000,000 findings"):
        imported(jsonl(HOSTS, result_count=1_000_001))
    with pytest.raises(TooLarge, match="1,000,000 findings"):
        imported(FIRST_LINE + b"{}\n" * 1_000_001)
    with pytest.raises(BadFile, match="5,000 types"):
        imported(jsonl(HOSTS, counts=dict.fromkeys(range(5001))))
    with pytest.raises(TooLarge, match=r"Line 2 .* 16 MiB"):
        importing.import_stream(io.BytesIO(FIRST_LINE + b"a" * 17 * 2**20), "", IMPORTER)
    assert_nothing_is_stored(settings)


def test_a_fault_while_storing_leaves_nothing(monkeypatch, settings):
    monkeypatch.setattr(storing, "FINDING_COLUMNS", ("no_such_column",))
    with pytest.raises(Exception, match="no_such_column"):
        imported(CLEAN)
    assert_nothing_is_stored(settings)


ODD_VALUES = [None, True, -1, 2**70, 1e308, "", " ", "\0", "\udc00", "=1", "x" * 300, [], [[]], [None], {}, {"": {}}]


def _with_an_odd_value(content, chance):
    objects = objects_in(content)
    holder = chance.choice(objects)
    while True:
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list) and chance.random() < 0.8):
            holder[key] = chance.choice(ODD_VALUES)
            return as_lines(*objects)
        holder = holder[key]


def _with_odd_bytes(content, chance):
    at = chance.randrange(len(content))
    return content[:at] + chance.randbytes(chance.randrange(3)) + content[at + chance.randrange(3) :]


@pytest.mark.parametrize("damage", [_with_an_odd_value, _with_odd_bytes])
def test_a_damaged_file_is_refused_or_can_be_exported_in_every_format(damage):
    chance, taken = random.Random(3), 0
    summary, *findings = objects_in(RICH)
    findings.append(record("Leeds", city="Leeds") | {"actions": ["vhost"]})
    for number in range(60):
        run_id = f"{RUN_ID[:-3]}{number:03}"
        content = as_lines(summary | {"run_id": run_id, "result_count": 5, "counts": None}, *findings)
        try:
            (run_id,) = imported(damage(content, chance)).imported_run_ids
        except Refused:
            continue
        taken += 1
        assert imported(exported(run_id)).skipped_run_ids == [run_id]
        assert exported(run_id, "csv")
    assert 0 < taken < 60
    assert len(imported(exported_database()).skipped_run_ids) == taken
