"""The encryption key: where it comes from, and what happens when it is wrong or missing."""

import json
import re
import sqlite3
import stat
import zipfile
from contextlib import closing

import pytest
from django.db import transaction

from harvestview.cluster import joining
from harvestview.lib import encryption
from harvestview.operating.doctor import check_everything
from runs.engine.crawl.recipe import MASK
from runs.models import Run, SourceSetting
from runs.queue.worker import drain
from schedules.models import Revision
from tests.support import postgres
from tests.support.installation import ROOT, Installation
from tests.support.people import PASSWORD
from tests.support.work import make_schedule, queued_run
from tests.upgrades.folders import DATABASES, FOLDERS, load

in_process = pytest.mark.django_db(databases="__all__")

RECIPE = {"name": "a", "url": "https://{target}/", "fields": {"b": {"css": "h1"}}, "headers": {"Cookie": "hush"}}
# As the data folder of 1.0.0 has them.
CHANNEL = ("http://127.0.0.1:39099/alerts", "xZCGXsftZMnnZs-sCArg2FfFc8T_6D9NCvyg2VPzQRU")
READ = """
import json
from runs.models import RunTemplate
from schedules.alerts.models import Channel
from schedules.models import Revision
columns = {RunTemplate: ["digest", "options"], Revision: ["run"], Channel: ["url", "signing_secret"]}
print(json.dumps([row for model, names in columns.items() for row in model.objects.values_list(*names)]))
"""
SAVE = """
from runs.models import SourceSetting
from tests.support.people import make_user
SourceSetting.objects.create(name="bevigil", key="saved-key")
make_user("administrator", "ada")
"""


@pytest.fixture
def key_file(settings, tmp_path):
    settings.HOME = tmp_path
    return encryption.key_file()


@pytest.fixture
def secrets(key_file):
    SourceSetting.objects.create(name="otx", key="hush", allowance="5/day")
    make_schedule(run={"pages": [RECIPE]}, authorization={"activity": "P2", "targets": ["example.com"]})


def verdict():
    return next(check for check in check_everything() if check.subject == "encryption key")


@in_process
def test_only_a_server_makes_a_key_and_only_if_none_is_given(key_file, settings, caplog):
    joining.join(may_change_key=False)
    assert "has no encryption key" in caplog.text
    settings.ENCRYPTION_KEY = "given"
    joining.join(may_change_key=True)
    assert not key_file.exists()
    settings.ENCRYPTION_KEY = ""
    joining.join(may_change_key=True)
    assert (stat.S_IMODE(key_file.stat().st_mode), len(key_file.read_text()) >= 50) == (0o600, True)


@in_process
@pytest.mark.parametrize(("given", "words"), [("", "is missing"), ("wrong", "HARVESTVIEW_ENCRYPTION_KEY is not the")])
def test_a_wrong_or_missing_key_is_refused_and_loses_nothing(secrets, key_file, settings, given, words):
    right = key_file.read_text()
    key_file.unlink()
    settings.ENCRYPTION_KEY = given
    for attempt in (
        lambda: joining.join(may_change_key=True),
        lambda: joining.join(may_change_key=False),
        lambda: SourceSetting(name="thc", key="another").save(),
    ):
        with pytest.raises(encryption.BadKey, match=words), transaction.atomic(using="runs"):
            attempt()
    assert (verdict().status, words in verdict().detail, key_file.exists()) == ("problem", True, False)

    settings.ENCRYPTION_KEY = right
    assert (verdict().status, SourceSetting.objects.get().key) == ("ok", "hush")


@in_process
def test_a_machine_without_the_key_leaves_the_run_for_another(secrets, key_file):
    run, right = queued_run(), key_file.read_text()
    key_file.unlink()
    with pytest.raises(encryption.BadKey):
        drain()
    assert (Run.objects.get().status, run.executions.count()) == ("queued", 0)
    key_file.write_text(f"{right}\r\n", encoding="utf-8-sig")
    assert drain() == 1


@in_process
def test_secrets_are_forgotten_only_on_request_and_only_if_they_cannot_be_read(secrets, key_file, harvestview):
    assert "none was removed" in harvestview("forget_secrets", "--yes").out
    key_file.unlink()
    assert harvestview("forget_secrets").status == 1
    assert "1 source setting, 1 revision" in harvestview("forget_secrets", "--yes").out
    assert list(SourceSetting.objects.values_list("key", "allowance")) == [("", "5/day")]
    assert Revision.objects.get().run["pages"][0]["headers"] == {"Cookie": MASK}
    joining.join(may_change_key=True)
    assert key_file.exists()


def test_a_backup_of_1_0_0_is_restored_and_encrypted_and_its_next_backup_holds_the_key():
    with Installation(migrated=False) as site:
        backup, migrations = site.folder / "old.zip", set()
        with zipfile.ZipFile(backup, "w") as archive:
            for name, member in zip(DATABASES, ("default", "schedules", "runs"), strict=True):
                script = (FOLDERS / "1.0.0" / f"{name}.sql").read_text()
                load(script.replace('"headers": {}', '"headers": {"Cookie": "hush-hush"}'), path := site.folder / name)
                with closing(sqlite3.connect(path)) as database:
                    migrations.update(database.execute("SELECT app, name FROM django_migrations"))
                archive.write(path, f"{member}.sqlite")
            manifest = {"release": "1.0.0", "made_at": "2026-11-27T00:00:00Z", "migrations": list(migrations)}
            archive.writestr("manifest.json", json.dumps(manifest))
            archive.writestr("secret-key", "old" * 20)
        restored = site.command("restore", backup)
        assert (restored.returncode, restored.stderr) == (0, "")
        site.command("migrate").check_returncode()
        files = b"".join(path.read_bytes() for path in site.home.glob("*.sqlite*"))
        assert [secret for secret in ("hush-hush", *CHANNEL) if secret.encode() in files] == []
        stored = site.command("shell", "-v0", "-c", READ).stdout
        assert (stored.count('"Cookie": "hush-hush"'), "0d44c5e2d01c9bca12ab" in stored) == (4, True)
        assert list(CHANNEL) in json.loads(stored)

        site.command("backup", backup := site.folder / "new.zip").check_returncode()
        elsewhere = {"HARVESTVIEW_HOME": str(site.folder / "elsewhere")}
        restored = site.command("restore", backup, **elsewhere, HARVESTVIEW_ENCRYPTION_KEY="wrong")
        assert "HARVESTVIEW_ENCRYPTION_KEY is not the one" in restored.stderr
        assert site.command("shell", "-v0", "-c", READ, **elsewhere).stdout == stored


@pytest.mark.postgres
def test_the_move_and_a_joining_worker_need_the_key_and_then_use_the_saved_one(postgres_url, installation):
    site = installation
    site.command("shell", "-c", SAVE, PYTHONPATH=str(ROOT)).check_returncode()
    with postgres.fresh_databases(postgres_url) as urls:
        refused = site.command("move_to_postgresql", **urls, HARVESTVIEW_ENCRYPTION_KEY="wrong")
        assert (refused.returncode, "is not the one" in refused.stderr) == (1, True)
        site.command("move_to_postgresql", **urls).check_returncode()
        site.serve(**urls, HARVESTVIEW_RUN_WORKER="disabled")

        machine = {"HARVESTVIEW_HOME": str(site.folder / "elsewhere"), **urls}
        machine["HARVESTVIEW_SECRET_KEY_FILE"] = str(site.home / "secret-key")
        refused = site.command("worker", **machine)
        assert (refused.returncode, "encryption-key is missing" in refused.stderr) == (1, True)
        site.start("worker", **machine, HARVESTVIEW_ENCRYPTION_KEY_FILE=str(site.home / "encryption-key"))
        site.finished(site.api("POST", "/runs", {"target": "example.com", "sources": ["bevigil"]})["run_id"])

        page = site.session.get(f"{site.url}/sources/bevigil/")
        for fields in ({"username": "ada", "password": PASSWORD}, {"key": "next-key", "test": "1"}):
            token = re.search('name="csrfmiddlewaretoken" value="(.*?)"', page.text)[1]
            page = site.session.post(page.url, fields | {"csrfmiddlewaretoken": token})
        assert "BeVigil answered the test." in page.text
        site.finished(site.api("POST", "/runs", {"target": "example.com", "sources": ["bevigil"]})["run_id"])
        sent = [request.headers["X-Access-Token"] for request in site.providers.requests]
        assert (sent, "next-key" in site.output) == (["saved-key"] * 2 + ["next-key"] * 3, False)
        for server in site.servers:
            server.kill_all()
