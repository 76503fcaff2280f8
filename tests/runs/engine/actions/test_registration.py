import json
from datetime import timedelta

import pytest
from django.db.models import F

from runs.engine.actions import registries
from runs.engine.messages import PermitRequest, Rate, RegistryAnswered
from runs.models import RegistryAnswer
from tests.support.engine import TARGET, run_job
from tests.support.providers import Answer
from tests.support.providers.rdap import CONTACT, record
from tests.support.site import Reply, Site, redirect
from tests.support.work import finished_run


@pytest.fixture
def check(providers):
    return lambda **fields: run_job(registration=True, environment=providers.environment(), **fields)


@pytest.fixture
def iana(monkeypatch, providers):
    """IANA's list, which gives the stand-in as the registry of .example and of nothing else."""
    services = [[["example"], [f"{providers.url}/rdap/"]]]
    with Site({"/dns.json": json.dumps({"version": "1.0", "services": services})}) as site:
        monkeypatch.setattr(registries, "LIST_URL", site.url("/dns.json"))
        yield site


def by_the_list(allowed="127.0.0.1/32", **fields):
    return run_job(registration=True, environment={"HARVESTVIEW_ALLOW_NETWORKS": allowed}, **fields)


def facts(transcript):
    (finding,) = transcript.findings
    return {name: value for name, value in finding.details.items() if name != "asked_at"}


def asked(providers):
    return [request.target for request in providers.requests if request.source == "rdap"]


def test_a_registration_keeps_the_registrys_facts_and_no_contact(check, providers):
    said = check()
    assert facts(said) == {
        "registered": True,
        "registrar": "Example Registrar",
        "expires_at": "2099-03-02T10:00:00+00:00",
        "statuses": ["client transfer prohibited"],
        "name_servers": ["ns1.dns.example", "ns2.dns.example"],
    }
    assert CONTACT not in repr(said.messages)
    assert providers.requests[0].headers["Accept"] == "application/rdap+json"


@pytest.mark.parametrize(
    ("target", "domain"),
    [("a.b.example.com", "example.com"), ("shop.xn--bcher-kva.example", "xn--bcher-kva.example")],
)
def test_the_registrable_domain_is_asked_about(check, providers, target, domain):
    assert check(target=target).values("registration") == asked(providers) == [domain]


def test_each_registrys_spelling_gives_the_same_facts(check, providers):
    body = record(TARGET, registrar=" Example\n Registrar", name_servers=["NS2.dns.example.", "ns2.dns.example", "?"])
    body["status"] = ["ok", "serverHold https://icann.example/epp#serverHold", "Pending_Delete", "server hold", 7]
    body["events"] = [None, {"eventAction": "expiration", "eventDate": "2027-03-02T12:00:00.5+02:00"}]
    providers.script("rdap", Answer(body=body))
    assert facts(check()) == {
        "registered": True,
        "registrar": "Example Registrar",
        "expires_at": "2027-03-02T10:00:00+00:00",
        "statuses": ["active", "pending delete", "server hold"],
        "name_servers": ["ns2.dns.example"],
    }


def test_members_that_are_missing_or_malformed_are_unknown(check, providers):
    entities = [3, {"roles": ["registrar"], "vcardArray": ["vcard", [["fn"], 4]]}, {"roles": ["registrar"]}]
    providers.script("rdap", Answer(body={"objectClassName": "domain", "entities": entities, "events": "none"}))
    empty = {"registrar": None, "expires_at": None, "statuses": [], "name_servers": []}
    assert facts(check()) == {"registered": True, **empty}


def test_a_404_means_that_the_domain_is_not_registered(check, providers):
    providers.registry.forget(TARGET)
    said = check()
    assert (facts(said), said.outcome("registration")) == ({"registered": False}, ("completed", None))


@pytest.mark.parametrize(
    "answer",
    [
        Answer(403),
        Answer(503),
        Answer(302),
        Answer(302, headers={"Location": "again"}),
        Answer(body="<html>"),
        Answer(body=[]),
        Answer(body={"errorCode": 404}),
        Answer(body=record("other.example")),
    ],
)
def test_any_other_reply_fails_and_is_not_remembered(check, providers, answer):
    providers.script("rdap", answer)
    said = check()
    assert (said.finished["registration"].status, said.findings, said.of(RegistryAnswered)) == ("failed", [], [])


def test_a_throttled_request_is_made_once_more_under_a_new_permit(check, providers):
    providers.script("rdap", Answer(429, headers={"Retry-After": 30}), Answer())
    said = check()
    assert (facts(said)["registered"], len(said.of(PermitRequest))) == (True, 2)


def test_a_redirect_from_the_configured_server_passes_the_address_check(providers):
    with Site(fallback=Reply(json.dumps(record(TARGET)))) as elsewhere:
        providers.script("rdap", Answer(302, headers={"Location": elsewhere.url()}))
        refused = run_job(registration=True, environment=providers.environment())
        assert (refused.outcome("registration"), elsewhere.requests) == (("failed", "address-refused"), [])
        allowed = providers.environment() | {"HARVESTVIEW_ALLOW_NETWORKS": "127.0.0.1/32"}
        assert facts(run_job(registration=True, environment=allowed))["registered"]


def test_the_list_leads_to_the_registry_which_has_an_allowance(iana, providers):
    said = by_the_list()
    assert asked(providers) == [TARGET]
    assert said.of(PermitRequest)[-1].provider == "host:127.0.0.1"
    assert said.of(PermitRequest)[-1].rate == Rate(1, 1)
    assert said.of(RegistryAnswered)[0] == RegistryAnswered(".", {"example": f"{providers.url}/rdap"})


def test_an_address_from_the_list_passes_the_address_check(iana, providers):
    assert (by_the_list(allowed="").outcome("registration"), asked(providers)) == (("failed", "address-refused"), [])


@pytest.mark.parametrize("target", ["larkfield.test", "192.0.2.1"])
def test_a_target_without_a_registry_is_skipped(iana, target):
    assert by_the_list(target=target).outcome("registration") == ("skipped", "no-registry")


def test_a_recent_list_is_not_fetched_again(iana, providers):
    said = by_the_list(registry_list=({"example": f"{providers.url}/rdap"}, True))
    assert (facts(said)["registered"], iana.requests) == (True, [])


@pytest.mark.parametrize(
    "broken", [Reply(status=503), "<html>", '{"services": []}', '{"services": [[1]]}', redirect("/")]
)
def test_the_last_good_list_stands_in_for_a_broken_one(iana, providers, broken):
    iana.pages["/dns.json"] = broken
    assert by_the_list().finished["registration"].status == "failed"
    assert facts(by_the_list(registry_list=({"example": f"{providers.url}/rdap"}, False)))["registered"]


@pytest.mark.django_db(databases="__all__")
def test_runs_beneath_one_domain_share_an_answer_until_the_next_days_run(providers, worker):
    def details(target):
        return finished_run(target, sources=[], registration=True).findings.get(value="example.com").details

    first = details("example.com")
    providers.registry.forget("example.com")
    RegistryAnswer.objects.update(stored_at=F("stored_at") - timedelta(hours=19))
    assert (details("shop.example.com"), asked(providers)) == (first, ["example.com"])
    RegistryAnswer.objects.update(stored_at=F("stored_at") - timedelta(hours=3))
    assert details("example.com")["registered"] is False
