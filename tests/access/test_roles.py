import sqlite3
from contextlib import closing

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import models

from harvestview.access.roles import Role, permissions_of
from tests.support.people import make_user
from tests.upgrades.folders import FOLDERS, load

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


@pytest.mark.parametrize("role", Role.values)
def test_a_role_may_do_with_the_models_of_the_first_release_what_it_could_then(role, tmp_path):
    load((FOLDERS / "1.0.0/harvestview.sql").read_text(), tmp_path / "released.sqlite")
    query = """
        SELECT app_label || '.' || codename, EXISTS (
            SELECT 1 FROM auth_group_permissions JOIN auth_group ON auth_group.id = group_id
            WHERE permission_id = auth_permission.id AND auth_group.name = ?
        ) FROM auth_permission JOIN django_content_type ON django_content_type.id = content_type_id
    """
    with closing(sqlite3.connect(tmp_path / "released.sqlite")) as released:
        # The model that 1.0.0 calls Trouble is Failure.
        then = {name.replace("_trouble", "_failure"): held for name, held in released.execute(query, [role])}
    assert then["runs.view_run"]
    user = make_user(role)
    assert {permission: user.has_perm(permission) for permission in then} == then


@pytest.fixture
def new_model():
    meta = type("Meta", (), {"app_label": "runs", "permissions": [("polish_novelty", "Can polish")]})
    type("Novelty", (models.Model,), {"__module__": __name__, "Meta": meta})
    permissions_of.cache_clear()
    yield
    del apps.all_models["runs"]["novelty"]
    apps.clear_cache()
    permissions_of.cache_clear()
    ContentType.objects.clear_cache()


def test_a_new_model_is_for_administrators_alone(new_model):
    emit_post_migrate_signal(0, False, "runs", plan=["a migration"])
    granted = {role: sum("novelty" in name for name in make_user(role).get_all_permissions()) for role in Role.values}
    assert granted == {"viewer": 0, "operator": 0, "administrator": 5}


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
