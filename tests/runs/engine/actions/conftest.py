import socket

import pytest

from tests.support.resolver import Resolver


@pytest.fixture
def resolver(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", resolver := Resolver())
    return resolver
