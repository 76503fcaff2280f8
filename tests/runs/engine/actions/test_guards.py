"""An action is kept to the target's public hosts without asking to be."""

from dataclasses import replace

import pytest

from runs.engine import actions
from runs.engine.messages import PermitRequest
from tests.support.dns import DnsServer
from tests.support.engine import TARGET, run_job
from tests.support.site import Site

ALLOWED = {"HARVESTVIEW_ALLOW_NETWORKS": "127.0.0.0/8"}
WAYS = {
    "http": lambda execution, host, port: execution.http.get(f"http://{host}:{port}/"),
    "connect": lambda execution, host, port: execution.connect(host, port).close(),
}


@pytest.fixture(params=WAYS)
def contact(request, monkeypatch, resolver):
    with Site({"/": "Hello"}) as site:

        def contact(host, environment):
            resolver.names[host] = site.address
            action = replace(actions.find("screenshot"), run=lambda each: WAYS[request.param](each, host, site.port))
            monkeypatch.setattr(actions, "find", lambda name: action)
            return run_job(actions=["probe"], environment=environment)

        yield contact


def test_a_host_of_the_target_is_contacted_at_the_sites_pace(contact):
    transcript = contact(f"www.{TARGET}", ALLOWED)
    assert transcript.outcome("probe") == ("completed", "no-results")
    assert [(each.provider, each.rate) for each in transcript.of(PermitRequest)] == [(f"host:www.{TARGET}", (2, 1))]


def test_an_address_that_is_not_public_is_refused(contact):
    assert contact(f"www.{TARGET}", {}).outcome("probe") == ("failed", "address-refused")


@pytest.mark.parametrize("host", ["other.example", f"not{TARGET}", f"{TARGET}.other.example"])
def test_a_host_outside_the_target_is_not_even_resolved(contact, resolver, host):
    assert (contact(host, ALLOWED).outcome("probe"), resolver.asked) == (("failed", "out-of-scope"), [])


def test_a_host_is_found_through_the_resolvers_that_are_named_and_its_address_is_checked(contact, resolver):
    with DnsServer({f"www.{TARGET}": "A 127.0.0.1"}) as dns:
        named = {"HARVESTVIEW_DNS_RESOLVERS": dns.address}
        assert contact(f"www.{TARGET}", ALLOWED | named).outcome("probe") == ("completed", "no-results")
        assert contact(f"www.{TARGET}", named).outcome("probe") == ("failed", "address-refused")
        assert contact(f"new.{TARGET}", ALLOWED | named).finished["probe"].error_type == "NameResolutionError"
    assert resolver.asked == []


def test_every_spelling_of_a_host_draws_on_one_allowance(contact, resolver):
    resolver.names[f"www.{TARGET}"] = "127.0.0.1"
    transcript = contact(f"WWW.{TARGET}", ALLOWED)
    assert {each.provider for each in transcript.messages if isinstance(each, PermitRequest)} == {f"host:www.{TARGET}"}
