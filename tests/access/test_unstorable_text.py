"""PostgreSQL takes no NUL and neither database takes a lone surrogate, so none may reach them."""

import pytest
from django.test import Client

from tests.support.work import make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")

# As UTF-7 spells them. A client that names that charset could otherwise send a surrogate.
NUL, SURROGATE = "\0", "+2AA-"
FILTERS = {
    "/assets/": ["target", "q"],
    "/runs/": ["target"],
    "/schedules/": ["q"],
    "/audit/": ["who"],
    "/admin/runs/run/": ["q"],
    "/admin/schedules/schedule/": ["q"],
}
FIELDS = {
    "/schedules/new/": ["name", "targets"],
    "/runs/new/": ["target"],
    "/users/new/": ["username", "password1"],
    "/alerts/new/": ["name", "url"],
    "/admin/schedules/schedule/": ["_selected_action"],
}


@pytest.mark.parametrize("text", [NUL, SURROGATE], ids=["nul", "surrogate"])
def test_no_page_fails_on_it(administrator, text):
    make_schedule()
    charset = {"CONTENT_TYPE": "multipart/form-data; boundary=B; charset=utf-7"}
    for path, names in FILTERS.items():
        for name in names:
            assert administrator.get(path, {name: f"a{text}"}, **charset).status_code in (200, 400), (path, name)
    for path, names in FIELDS.items():
        body = "".join(f'--B\r\nContent-Disposition: form-data; name="{name}"\r\n\r\na{text}\r\n' for name in names)
        assert administrator.generic("POST", path, f"{body}--B--\r\n", **charset).status_code in (200, 400), path


def test_nor_on_a_nul_in_a_path_or_a_cookie(administrator):
    for path in ("/targets/a%00/", "/admin/runs/run/a%00/change/", "/admin/auth/user/1%00/change/"):
        assert administrator.get(path).status_code < 500, path
    assert Client().get("/sign-in/", HTTP_COOKIE=r'harvestview_session="abcdefghij\000"').status_code == 200


@pytest.mark.parametrize(
    "command",
    ["changepassword", "createsuperuser --noinput --username", "harvest -s crtsh", "schedules show", "runs show"],
)
def test_a_command_refuses_an_argument_that_is_not_utf_8(harvestview, monkeypatch, command):
    monkeypatch.setattr("harvestview.lib.cli.command.call_command", lambda *_, **__: None)  # the databases are migrated
    outcome = harvestview(*command.split(), b"a\xff".decode(errors="surrogateescape"))
    assert (outcome.status, len(outcome.err.splitlines())) == (1, 1)
