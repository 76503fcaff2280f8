import pytest

from harvestview.access import users
from harvestview.lib.audit import SYSTEM
from tests.support.people import PASSWORD, make_user
from tests.support.visits import Visit

pytestmark = pytest.mark.django_db(databases="__all__")


def sign_in(page):
    return page.press("Sign in", username=make_user("administrator").username, password=PASSWORD)


def test_reactivating_a_user_revives_none_of_their_sign_ins(operator, viewer):
    users.reactivate(viewer.user, SYSTEM)
    users.deactivate(operator.user, SYSTEM)
    users.reactivate(operator.user, SYSTEM)
    assert [client.get("/runs/").status_code for client in (operator, viewer)] == [302, 200]


@pytest.mark.parametrize("path", ["/sign-out/", "/admin/logout/"])
def test_signing_out_after_the_sign_in_has_expired_leads_to_a_plain_sign_in(administrator, stranger, path):
    page = Visit(stranger, stranger.post(path, {"csrfmiddlewaretoken": "x"}, follow=True))
    assert sign_in(page).path == "/"
