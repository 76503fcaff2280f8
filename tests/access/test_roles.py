import pytest
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal

from tests.support.people import make_user

pytestmark = pytest.mark.django_db(databases="__all__")


def test_a_viewer_only_reads_and_only_the_product():
    granted = make_user("viewer").get_all_permissions()
    assert "runs.view_run" in granted
    assert all(".view_" in permission for permission in granted)
    assert not granted & {"auth.view_user", "access.view_apikey", "alerts.view_channel"}


def test_an_operator_manages_runs_but_not_people_or_channels():
    granted = make_user("operator").get_all_permissions()
    assert {"runs.add_run", "runs.change_run", "runs.change_grant"} <= granted
    assert not granted & {"auth.change_user", "access.add_apikey", "alerts.add_channel"}


def test_an_administrator_has_every_permission():
    assert len(make_user("administrator").get_all_permissions()) == Permission.objects.count()


def test_migrating_another_database_brings_the_groups_in_step():
    Permission.objects.filter(codename="view_run").delete()
    Group.objects.get(name="viewer").permissions.add(Permission.objects.get(codename="add_run"))
    emit_post_migrate_signal(0, False, "runs", plan=["a migration"])
    viewer = make_user("viewer")
    assert (viewer.has_perm("runs.view_run"), viewer.has_perm("runs.add_run")) == (True, False)


@pytest.mark.django_db(databases="__all__", transaction=True)
def test_the_groups_come_back_after_a_flush():
    call_command("flush", interactive=False)
    assert make_user("operator").has_perm("runs.add_run")
