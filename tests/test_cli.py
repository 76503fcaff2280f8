import io

import pytest
from django.contrib.auth.models import User

from harvestview import cli
from harvestview.access.models import AuditEntry
from harvestview.access.roles import role_of
from tests.support.installation import Installation
from tests.support.people import make_user


def test_a_name_that_the_terminal_cannot_show_is_escaped(monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    monkeypatch.setattr("sys.argv", ["harvestview", "--version"])
    cli.main()
    print("Büro")
    assert terminal.buffer.getvalue().endswith(b"B\\xfcro\n")


def test_help_lists_our_commands_and_not_django_s(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["harvestview", "--help"])
    cli.main()
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines() if line.startswith("  ")]
    assert names[:3] == ["serve", "harvest", "schedules"]
    assert {"doctor", "worker", "qcluster", "runserver"}.intersection(names) == {"doctor", "worker"}


@pytest.mark.parametrize("command", ["harvest", "targets", "doctor", "runs export", "schedules apply"])
def test_a_command_s_help_ends_with_an_example(harvestview, command):
    assert f"example:\n  harvestview {command} " in harvestview(*command.split(), "--help").out


def test_createsuperuser_works_in_a_new_data_folder():
    with Installation(migrated=False, DJANGO_SUPERUSER_PASSWORD="a long enough phrase") as site:
        result = site.command("createsuperuser", "--noinput", "--username", "ada")
    assert (result.returncode, result.stdout.strip()) == (0, "Superuser created successfully."), result.stderr


@pytest.mark.django_db(databases="__all__")
def test_createsuperuser_makes_an_administrator_and_is_audited(harvestview, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "a long enough phrase")
    assert harvestview("createsuperuser", "--noinput", "--username", "ada").status == 0
    user = User.objects.get()
    assert (role_of(user), user.check_password("a long enough phrase")) == ("administrator", True)
    assert AuditEntry.objects.values_list("door", "action", "name").get() == ("command", "created", "ada")
    assert harvestview("createsuperuser", "--noinput", "--username", "Ada").status == 1


@pytest.mark.django_db(databases="__all__")
def test_changepassword_lifts_a_lock_out(harvestview, monkeypatch, stranger):
    make_user("operator", "olive")
    for _ in range(5):
        locked_out = stranger.post("/sign-in/", {"username": "olive", "password": "wrong"})
    assert locked_out.status_code == 429
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a brand new phrase")
    assert harvestview("changepassword", "olive").status == 0
    assert stranger.post("/sign-in/", {"username": "olive", "password": "a brand new phrase"}).status_code == 302
    assert AuditEntry.objects.filter(door="command", action="changed the password of", name="olive").exists()
    assert "does not exist" in harvestview("changepassword", "nobody").err
