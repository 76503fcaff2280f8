import socket

import pytest

from tests.support.engine import TARGET
from tests.support.resolver import Resolver
from tests.support.site import Site


@pytest.fixture(autouse=True)
def resolver(monkeypatch):
    resolver = Resolver({TARGET: "127.0.0.1", f"www.{TARGET}": "127.0.0.1", "other.test": "127.0.0.1"})
    monkeypatch.setattr(socket, "getaddrinfo", resolver)
    return resolver


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def other():
    with Site() as site:
        yield site


@pytest.fixture
def private():
    """A listener outside the one address that the tests allow."""
    with Site(address="127.0.0.2") as site:
        yield site
