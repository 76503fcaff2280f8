from dataclasses import replace

import pytest

from runs.engine.messages import Finding, Found
from runs.engine.pipeline import Rejected, admit
from runs.engine.sources import find
from tests.support.engine import TARGET as D
from tests.support.engine import run_job


@pytest.fixture
def collect(monkeypatch):
    """Runs a function as the source crtsh."""

    def collect(function, **fields):
        source = replace(find("crtsh"), collect=function)
        monkeypatch.setattr("runs.engine.sources.find", lambda name: source)
        return run_job(sources=["crtsh"], **fields)

    return collect


@pytest.mark.parametrize(
    ("type", "value", "stored"),
    [
        ("hostname", " VPN.Larkfield.Example. ", f"vpn.{D}"),
        ("hostname", f"*.dev.{D}", f"dev.{D}"),
        ("hostname", f"_dmarc.Bücher.{D}", f"_dmarc.xn--bcher-kva.{D}"),
        ("email", f"+Tag@{D.upper()}", f"+tag@{D}"),
        ("ip", "2001:DB8:0::1", "2001:db8::1"),
        ("url", f"HTTPS://WWW.{D}:443/A b?x=1#top", f"https://www.{D}/A%20b?x=1"),
        ("url", f"http://{D}:8080", f"http://{D}:8080"),
        ("asn", "64500", "AS64500"),
        ("breach", "Shop\0\ud800", "Shop\ufffd\ufffd"),
    ],
)
def test_values_are_normalised(type, value, stored):
    assert admit(type, value, D) == stored


@pytest.mark.parametrize(
    ("type", "value", "reason"),
    [
        ("hostname", f"not{D}", "out-of-scope"),
        ("hostname", f"{D}.cdn.test", "out-of-scope"),
        ("hostname", f"*.{D}", "target-itself"),
        ("hostname", f"a\0.{D}", "invalid"),
        ("hostname", f"a\ud800.{D}", "invalid"),
        ("hostname", None, "unreadable"),
        ("email", f"amy@not{D}", "out-of-scope"),
        ("email", f"a b@{D}", "invalid"),
        ("ip", "NXDOMAIN", "invalid"),
        ("ip", "fe80::1%\0", "invalid"),
        ("url", f"https://other.test/{D}", "out-of-scope"),
        ("url", f"https://amy:secret@{D}/", "invalid"),
        ("url", f"https://other.test\\.{D}/", "invalid"),
        ("url", f"javascript://{D}/", "invalid"),
        ("url", f"https://{D}/{'é' * 1024}", "too-long"),
        ("asn", "AS0", "invalid"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_values_are_rejected_with_a_reason(type, value, reason):
    with pytest.raises(Rejected, match=reason):
        admit(type, value, D)


def test_a_value_is_reported_once_and_a_rejected_one_counted_once(collect):
    transcript = collect(lambda e: e.add_all("hostname", [f"a.{D}", f"A.{D}.", "x.test", "x.test", "a b"]))
    assert transcript.findings == [Finding("hostname", f"a.{D}")]
    assert transcript.finished["crtsh"].rejected == {"out-of-scope": 1, "invalid": 1}


def test_details_can_be_stored(collect):
    transcript = collect(lambda e: e.add("record", "offices: Oslo", {"fields": {"a\0": ["\ud800", 1]}}))
    assert transcript.findings[0].details == {"fields": {"a\ufffd": ["\ufffd", 1]}}


def test_no_hosts_drops_hostnames_only(ask):
    assert {finding.type for finding in ask("hackertarget", no_hosts=True).findings} == {"ip"}


def test_many_findings_travel_in_a_few_batches(collect):
    transcript = collect(lambda e: e.add_all("hostname", [f"h{number}.{D}" for number in range(10_000)]))
    assert len(transcript.findings) == 10_000
    assert 1 < len(transcript.of(Found)) < 50


def test_a_run_that_is_full_keeps_what_it_has_and_is_partial(ask, monkeypatch):
    monkeypatch.setattr("runs.engine.execution.MAX_FINDINGS", 2)
    transcript = ask("crtsh")
    assert (transcript.outcome("crtsh"), len(transcript.findings)) == (("partial", "result-limit"), 2)


def test_found_holds_what_was_carried_over_as_well(collect):
    seen = []

    def source(execution):
        execution.add("hostname", f"new.{D}")
        seen.extend(execution.found("hostname"))

    collect(source, carried_findings=[Finding("hostname", f"old.{D}"), Finding("ip", "192.0.2.1")])
    assert seen == [f"old.{D}", f"new.{D}"]
