import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User

from harvestview.access.models import AuditEntry
from harvestview.access.roles import role_of
from tests.support.people import PASSWORD, make_user, signed_in

pytestmark = pytest.mark.django_db(databases="__all__")
CONFIRMED = {"confirmed": "yes"}


def new_user(name, role="operator"):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD, "role": role}


def test_an_added_user_can_sign_in_with_their_role(administrator, stranger):
    administrator.post("/users/new/", new_user("olive"))
    stranger.post("/sign-in/", {"username": "olive", "password": PASSWORD})
    assert role_of(get_user(stranger)) == "operator"


@pytest.mark.parametrize(
    ("name", "role", "field"),
    [("Administrator", "viewer", "username"), ("a b", "viewer", "username"), ("olive", "king", "role")],
)
def test_a_bad_new_user_is_told_which_field(administrator, name, role, field):
    assert list(administrator.post("/users/new/", new_user(name, role)).context["form"].errors) == [field]


def test_a_new_role_counts_at_once_and_is_audited(administrator, viewer):
    administrator.post(f"/users/{viewer.user.pk}/role/", {"role": "administrator"})
    assert viewer.get("/users/").status_code == 200
    entry = AuditEntry.objects.latest("pk")
    assert (entry.actor, entry.name, entry.detail) == (
        "administrator",
        "viewer",
        "from viewer to administrator",
    )


def test_a_superuser_made_a_viewer_keeps_nothing_more(administrator):
    root = signed_in(User.objects.create_superuser("root"))
    administrator.post(f"/users/{root.user.pk}/role/", {"role": "viewer"})
    assert root.get("/users/").status_code == 403


def test_deactivating_asks_first_and_ends_the_sign_in(administrator, viewer):
    administrator.post(f"/users/{viewer.user.pk}/deactivate/")
    assert get_user(viewer).is_authenticated
    administrator.post(f"/users/{viewer.user.pk}/deactivate/", CONFIRMED)
    assert not get_user(viewer).is_authenticated


@pytest.mark.parametrize(("step", "posted"), [("role", {"role": "operator"}), ("deactivate", CONFIRMED)])
def test_the_last_active_administrator_stays(administrator, step, posted):
    User.objects.filter(pk=make_user("administrator", "gone").pk).update(is_active=False)
    reply = administrator.post(f"/users/{administrator.user.pk}/{step}/", posted, follow=True)
    assert "is the last administrator" in reply.text
    assert administrator.get("/users/").status_code == 200


def test_an_administrator_can_step_down_once_there_is_another(administrator):
    make_user("administrator", "ada")
    assert administrator.post(f"/users/{administrator.user.pk}/role/", {"role": "viewer"})["Location"] == "/"
    assert role_of(administrator.user) == "viewer"


def test_resetting_a_password_signs_out_only_its_user(administrator, viewer, stranger):
    new = "another long phrase"
    administrator.post(f"/users/{viewer.user.pk}/password/", {"new_password1": new, "new_password2": new})
    stranger.post("/sign-in/", {"username": "viewer", "password": new})
    assert [get_user(client).username for client in (administrator, viewer, stranger)] == [
        "administrator",
        "",
        "viewer",
    ]


@pytest.mark.parametrize("address", ["/users/", "/users/new/", "/keys/", "/keys/new/", "/audit/"])
def test_an_operator_manages_neither_users_nor_keys(operator, address):
    assert operator.get(address).status_code == 403


@pytest.mark.parametrize("address", ["/users/", "/keys/", "/audit/", "/admin/auth/user/", "/admin/access/apikey/"])
def test_a_longer_list_takes_no_more_queries(administrator, api, address, django_assert_max_num_queries):
    with django_assert_max_num_queries(99) as few:
        administrator.get(address)
    limit = len(few)
    for number in range(5):
        api.of(make_user("viewer", f"user{number}"))
    with django_assert_max_num_queries(limit):
        assert "user4" in administrator.get(address).text
