"""The fixed cast: a signed-in client for each role, a stranger, and a script with an operator's key.

A test that uses one needs `pytest.mark.django_db(databases="__all__")`. Each client's user is `client.user`.
"""

import pytest
from django.test import Client

from harvestview.lib.audit import SYSTEM

PASSWORD = "correct horse battery"


def make_user(role, username=None):
    """The user of that name, made if need be. The name is the role's unless given."""
    from django.contrib.auth.models import User

    from harvestview.access import users

    username = username or role
    return User.objects.filter(username=username).first() or users.add(username, PASSWORD, role, SYSTEM)


def signed_in(user, **options):
    client = Client(**options)
    client.force_login(user)
    client.user = user
    return client


class ApiClient:
    """Takes paths below /api/v1. A body is sent as JSON, unless it is bytes or text already."""

    def __init__(self, key):
        self.key = key
        self._client = Client(enforce_csrf_checks=True, headers={"X-API-Key": key})

    @classmethod
    def of(cls, user, name="tests"):
        from harvestview.access import keys

        return cls(keys.create(user, name, SYSTEM))

    def get(self, path, query=None, **options):
        return self._client.get(f"/api/v1{path}", query, **options)

    def post(self, path, body=b"", content_type="application/json", **options):
        return self._client.post(f"/api/v1{path}", body, content_type, **options)

    def put(self, path, body=b"", content_type="application/json", **options):
        return self._client.put(f"/api/v1{path}", body, content_type, **options)

    def patch(self, path, body):
        return self._client.patch(f"/api/v1{path}", body, "application/json")

    def delete(self, path, **options):
        return self._client.delete(f"/api/v1{path}", **options)


@pytest.fixture
def stranger():
    return Client()


@pytest.fixture
def viewer(db):
    return signed_in(make_user("viewer"))


@pytest.fixture
def operator(db):
    return signed_in(make_user("operator"))


@pytest.fixture
def administrator(db):
    return signed_in(make_user("administrator"))


@pytest.fixture
def api(db):
    return ApiClient.of(make_user("operator"))


@pytest.fixture
def viewer_api(db):
    return ApiClient.of(make_user("viewer"))
