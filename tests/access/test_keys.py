from datetime import timedelta

import pytest
import time_machine
from django.core import serializers
from django.utils import timezone

from harvestview.access import keys
from harvestview.access.models import ApiKey, AuditEntry
from tests.support.people import ApiClient

pytestmark = pytest.mark.django_db(databases="__all__")


def works(api):
    return {401: False, 404: True}[api.get("/nowhere").status_code]


def test_a_key_is_shown_once_and_stored_nowhere(administrator):
    reply = administrator.post("/keys/new/", {"name": "nightly", "user": administrator.user.pk})
    secret = reply.context["secret"]
    assert secret in reply.text
    assert "no-store" in reply["Cache-Control"]
    assert works(ApiClient(secret))
    stored = serializers.serialize("json", [*ApiKey.objects.all(), *AuditEntry.objects.all()])
    assert secret[12:] not in stored + administrator.get("/keys/").text + str(administrator.session.items())


def test_reloading_the_page_makes_no_second_key(administrator):
    posted = {"name": "nightly", "user": administrator.user.pk}
    administrator.post("/keys/new/", posted)
    assert "already has a key named" in administrator.post("/keys/new/", posted).text
    assert ApiKey.objects.count() == 1


def test_a_revoked_key_is_dead_and_its_name_free(administrator, api):
    key = ApiKey.objects.get()
    administrator.post(f"/keys/{key.pk}/revoke/", {"confirmed": "yes"})
    assert AuditEntry.objects.filter(actor="administrator", action="revoked", name=key.name).exists()
    assert (works(api), works(ApiClient.of(key.user, key.name))) == (False, True)


def test_a_key_is_dead_while_its_user_is_deactivated(administrator, operator, api):
    administrator.post(f"/users/{operator.user.pk}/deactivate/", {"confirmed": "yes"})
    assert not works(api)
    administrator.post(f"/users/{operator.user.pk}/reactivate/")
    assert works(api)


def test_last_use_is_written_at_most_once_a_minute(api):
    start, recorded = timezone.now().replace(microsecond=0), []
    for seconds in (0, 59, 60):
        with time_machine.travel(start + timedelta(seconds=seconds), tick=False):
            works(api)
        recorded.append((ApiKey.objects.get().last_used_at - start).seconds)
    assert recorded == [0, 0, 60]


def test_the_installations_key_acts_as_an_operator(settings):
    settings.API_KEY = "from the environment"
    user = keys.identify("from the environment").user
    assert (user.has_perm("runs.add_run"), user.has_perm("auth.add_user")) == (True, False)
    assert works(ApiClient("from the environment"))
    assert not works(ApiClient("from the environmenT"))


def test_an_empty_key_does_not_match_an_unset_one():
    assert not works(ApiClient(""))
