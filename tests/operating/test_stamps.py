"""A database that is missing, foreign or behind the others."""

import json
import sqlite3
from contextlib import ExitStack, closing

import psycopg
import pytest
from django.db import connections

from harvestview.operating import stamps
from tests.operating.test_doctor import faults
from tests.support import postgres
from tests.support.installation import Installation, wait_for
from tests.support.site import Reply, Site
from tests.support.work import schedule_body
from tests.upgrades.folders import DATABASES, FOLDERS, load


def refusal(site, *command, **settings):
    done = site.command(*command or ("runs", "list"), **settings)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


def delete(site, name):
    for path in site.home.glob(f"{name}.sqlite*"):
        path.unlink()


def copy(source, destination):
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(destination)) as other:
        one.backup(other)


def released(site, names=DATABASES):
    site.home.mkdir(exist_ok=True)
    for name in names:
        load((FOLDERS / "1.0.0" / f"{name}.sql").read_text(), site.home / f"{name}.sqlite")


@pytest.mark.parametrize(("name", "alias"), [("harvestview", "default"), ("schedules", "schedules")])
def test_a_missing_database_is_refused_until_its_loss_is_accepted(installation, name, alias):
    site = installation
    delete(site, name)
    said = refusal(site, "serve", "--port", "0")
    assert f"{name}.sqlite) is missing" in said
    assert f"`harvestview accept_database {alias}`" in said
    assert "is missing" in faults(site)[1][f"{alias} database"]
    assert "is missing" in refusal(site, "accept_database", "runs")
    assert not (site.home / f"{name}.sqlite").exists()

    site.command("accept_database", alias).check_returncode()
    assert [subject for subject in faults(site)[1] if "database" in subject] == []


def test_a_folder_of_1_0_0_that_has_lost_a_database_is_refused_before_it_is_migrated():
    with Installation(migrated=False) as site:
        released(site, ["harvestview", "schedules"])
        assert "runs.sqlite) is missing" in refusal(site)


def test_a_foreign_unstamped_or_misplaced_database_is_refused(installation):
    site = installation
    with Installation(migrated=False) as other:
        # A first start that got as far as one database.
        other.command("migrate", "--database", "default").check_returncode()
        other.command("harvest", "example.com", "-s", "crtsh").check_returncode()
        copy(other.home / "runs.sqlite", site.home / "runs.sqlite")
    assert "runs.sqlite) belongs to another installation. Put" in refusal(site)
    site.command("accept_database", "runs").check_returncode()
    assert len(json.loads(site.command("runs", "list", "--json").stdout)) == 1
    assert "nothing to accept" in refusal(site, "accept_database", "runs")

    delete(site, "runs")
    released(site, ["runs"])
    assert "a copy from before the upgrade" in refusal(site)
    copy(site.home / "schedules.sqlite", site.home / "runs.sqlite")
    assert "holds a schedules database" in refusal(site, "accept_database", "runs")


def test_a_copy_from_before_a_command_is_behind_until_that_is_accepted(installation):
    site = installation
    copy(site.home / "runs.sqlite", site.folder / "older")
    site.command("harvest", "example.com", "-s", "crtsh").check_returncode()
    site.command("backup", site.folder / "whole.zip").check_returncode()
    copy(site.folder / "older", site.home / "runs.sqlite")
    assert "is behind the others" in faults(site)[1]["runs database"]

    done = site.command("harvest", "example.com", "-s", "crtsh")
    assert (done.returncode, "is behind the others" in done.stderr) == (0, True)
    status, found = faults(site)
    assert (status, "is behind the others" in found["runs database"]) == (0, True)
    site.command("accept_database", "runs").check_returncode()
    assert "runs database" not in faults(site)[1]

    delete(site, "schedules")
    site.command("restore", "--replace", site.folder / "whole.zip").check_returncode()
    assert [subject for subject in faults(site)[1] if "database" in subject] == []


def test_a_server_stops_when_its_runs_are_lost_and_then_tells_what_is_new_without_them(installation):
    site, names = installation, ["www.example.com"]

    def check(*more):
        names.extend(more)
        site.providers.hosts("crtsh", "example.com", names)
        (run_id,) = site.api("POST", f"/schedules/{schedule}/run-now")["run_ids"]
        site.finished(run_id)

    def told():
        alerts = [json.loads(request.body) for request in hook.requests]
        return [change["value"] for alert in alerts for change in alert.get("changes", ())]

    with Site(fallback=Reply("ok")) as hook:
        server = site.serve()
        site.command("channels", "add", "hook", hook.url("/"), "--kind", "webhook").check_returncode()
        body = schedule_body(alerts={"channels": ["hook"]}, overlap_policy="queue")
        schedule = site.api("POST", "/schedules", body)["schedule_id"]
        check()
        check("before.example.com")
        wait_for(told)

        delete(site, "runs")
        assert server.process.wait(60) == 1
        assert "runs.sqlite) is missing" in server.output
        site.command("accept_database", "runs").check_returncode()
        # These two take the positions that the channel had been told, before anything looks at its cursor.
        for more in ([], ["after.example.com"]):
            site.providers.hosts("crtsh", "example.com", names := names + more)
            site.command("harvest", "example.com", "-s", "crtsh").check_returncode()
        site.serve()
        check()
        wait_for(lambda: len(told()) > 1)
        assert told() == ["before.example.com", "after.example.com"]
        assert len(site.api("GET", f"/schedules/{schedule}/dispatches")) == 3


@pytest.mark.postgres
def test_on_postgresql_an_empty_foreign_or_older_database_is_noticed(postgres_url, installation):
    site, variable = installation, "HARVESTVIEW_RUNS_DATABASE_URL"
    with postgres.fresh_databases(postgres_url) as urls, postgres.fresh_databases(postgres_url) as empty:
        site.command("move_to_postgresql", **urls).check_returncode()
        assert "is missing or empty" in refusal(site, **urls | {variable: empty[variable]})

        # The file that the move left is the same installation's, and falls behind.
        site.command("harvest", "example.com", "-s", "crtsh", **urls).check_returncode()
        assert "is behind" in faults(site, **urls | {variable: ""})[1]["runs database"]

        with psycopg.connect(urls[variable]) as database:
            database.execute("UPDATE harvestview_stamp SET installation = gen_random_uuid()")
        assert "another installation" in refusal(site, **urls)
        site.command("accept_database", "runs", **urls | {variable: empty[variable]}).check_returncode()
        assert site.command("runs", "list", "--json", **urls | {variable: empty[variable]}).stdout == "[]\n"


@pytest.mark.django_db(databases="__all__", transaction=True)
def test_a_crash_between_any_two_writes_accuses_no_database():
    class Crash(Exception):
        pass

    def crash_after(writes):
        def wrapper(execute, sql, *rest):
            if sql.startswith(("INSERT", "UPDATE", "CREATE")) and next(writes, None) is None:
                raise Crash
            return execute(sql, *rest)

        return wrapper

    def drop():
        for database in connections.all():
            with database.cursor() as cursor:
                cursor.execute("DROP TABLE IF EXISTS harvestview_stamp")

    crashes = 0
    for count in range(20):
        drop()
        wrapper = crash_after(iter(range(count)))
        try:
            with ExitStack() as stack:
                for database in connections.all():
                    stack.enter_context(database.execute_wrapper(wrapper))
                stamps.advance()
        except Crash:
            crashes += 1
        assert stamps.check().behind == []
        stamps.advance()
        found = stamps.check()
        assert [found.warning(alias) for alias in found.stamps] == ["", "", ""]
    drop()
    assert 12 <= crashes < 20
