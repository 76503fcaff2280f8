"""A source dates a value only with the time at which it first existed."""

from datetime import UTC, datetime, timedelta

import pytest

from runs.engine.sources import registry
from tests.support.engine import TARGET as D
from tests.support.providers import Answer
from tests.support.providers.formats import address

NOW = datetime.now(UTC).replace(microsecond=0)
YESTERDAY = NOW - timedelta(days=1)
DATING = ["censys", "certspotter", "crtsh", "dnsdb", "haveibeenpwned", "otx", "robtex", "securityscorecard", "whoisxml"]


def dates(transcript):
    dated = sorted((finding.dated, finding.value) for finding in transcript.findings if finding.dated)
    return {value: date for date, value in reversed(dated)}


def certificate(number, name, days_old, lifetime=90):
    """In the fields of both crt.sh and Cert Spotter."""
    start = NOW - timedelta(days=days_old)
    validity = {"not_before": start.isoformat(), "not_after": (start + timedelta(days=lifetime)).isoformat()}
    return {"id": str(number), "name_value": name, "dns_names": [name], **validity}


@pytest.mark.parametrize("name", [name for name in registry() if name != "shodanInternetDB"])
def test_a_new_value_is_dated_by_the_sources_that_can_know(name, providers, ask):
    providers.hosts(name, D, [f"new.{D}"])
    providers.dates[f"new.{D}"] = YESTERDAY
    value = {"haveibeenpwned": "New", "robtex": address(f"new.{D}")}.get(name, f"new.{D}")
    assert dates(ask(name)).get(value) == (YESTERDAY if name in DATING else None)


@pytest.mark.parametrize("name", ["crtsh", "certspotter"])
@pytest.mark.parametrize(
    "certificates",
    [
        [certificate(1, f"*.a.{D}", 61), certificate(2, f"a.{D}", 1)],
        [certificate(1, f"a.{D}", 35)],
        [certificate(1, f"a.{D}", 3, lifetime=6)],
        [{**certificate(1, f"a.{D}", 61), "not_before": "soon"}, certificate(2, f"a.{D}", 1)],
    ],
    ids=["beside-the-old-one", "old-one-expired", "short-lived", "old-one-undated"],
)
def test_what_may_be_a_renewal_dates_nothing(name, certificates, providers, ask):
    providers.script(name, Answer(body=certificates), Answer(body=[]))
    transcript = ask(name)
    assert (transcript.values(), dates(transcript)) == ([f"a.{D}"], {})


def test_censys_gives_the_oldest_certificate_in_whatever_order_they_come(providers, ask):
    resources = [{"names": [f"a.{D}"], "parsed": {"validity_period": certificate(1, "", age)}} for age in (1, 900, 60)]
    hits = [{"certificate_v1": {"resource": resource}} for resource in resources]
    providers.script("censys", Answer(body={"result": {"hits": hits}}))
    assert dates(ask("censys")) == {f"a.{D}": NOW - timedelta(days=900)}


@pytest.mark.parametrize("name", ["censys", "crtsh", "dnsdb", "otx"])
def test_a_part_of_an_answer_that_may_lack_older_entries_dates_nothing(name, providers, ask):
    providers.dates[f"api.{D}"] = YESTERDAY
    providers.page_size = providers.caps["otx"] = 1
    providers.script("crtsh", Answer(body=[{**certificate(1, f"api.{D}", 1), "result_count": 10_000}]))
    transcript = ask(name, limit=1)
    assert (transcript.outcome(name), dates(transcript)) == (("partial", "result-limit"), {})


def test_certspotter_dates_the_beginning_of_its_answer_because_the_oldest_come_first(providers, ask):
    providers.dates[f"api.{D}"] = YESTERDAY
    providers.script("certspotter", Answer(), Answer(429))
    assert dates(ask("certspotter")) == {f"api.{D}": YESTERDAY}
