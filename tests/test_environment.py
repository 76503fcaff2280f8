from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from harvestview import environment

FOLDER = Path("/data")
READERS = {
    "HARVESTVIEW_SLOTS": lambda: environment.number("HARVESTVIEW_SLOTS", default=1, lowest=1, highest=256),
    "HARVESTVIEW_SCHEDULER": lambda: environment.switch("HARVESTVIEW_SCHEDULER", "THEHARVESTER_SCHEDULER"),
    "HARVESTVIEW_LOG_FORMAT": lambda: environment.choice("HARVESTVIEW_LOG_FORMAT", ("text", "json"), default="text"),
    "HARVESTVIEW_PUBLIC_URL": environment.public_url,
    "HARVESTVIEW_TRUSTED_PROXY": environment.trusted_proxy,
    "HARVESTVIEW_API_KEY_FILE": lambda: environment.secret("HARVESTVIEW_API_KEY"),
    "HARVESTVIEW_RUNS_DATABASE_URL": lambda: environment.databases(FOLDER),
    "HARVESTVIEW_SOURCE_CRTSH_RATE": environment.engine,
}


@pytest.mark.parametrize(
    ("name", "value", "remedy"),
    [
        *[("HARVESTVIEW_SLOTS", value, "from 1 to 256") for value in ("0", "257", "-1", "two", "²", "9" * 5000)],
        ("HARVESTVIEW_SCHEDULER", "maybe", "'enabled' or 'disabled'"),
        ("HARVESTVIEW_LOG_FORMAT", "xml", "one of: text, json"),
        *[
            ("HARVESTVIEW_PUBLIC_URL", value, "such as https://")
            for value in ("example.com", "https://example.com/path", "ftp://example.com", "https://example.com:x")
        ],
        ("HARVESTVIEW_TRUSTED_PROXY", "proxy.example", "IP address"),
        ("HARVESTVIEW_API_KEY_FILE", "/no/such/file", "/no/such/file"),
        *[
            ("HARVESTVIEW_RUNS_DATABASE_URL", value, "Write postgresql://")
            for value in ("mysql://u:hunter2@h/n", "postgresql://u:hunter2@h", "sqlite://:memory:", "runs.sqlite")
        ],
        ("HARVESTVIEW_RUNS_DATABASE_URL", "sqlite:////data/schedules.sqlite", "a database of its own"),
        ("HARVESTVIEW_SOURCE_CRTSH_RATE", "fast", "/minute"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_setting_names_itself_and_the_remedy(monkeypatch, name, value, remedy):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        READERS[name]()
    assert remedy in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_theharvesters_variables_count_only_where_ours_are_unset(monkeypatch):
    monkeypatch.setenv("THEHARVESTER_SCHEDULER", " Disabled ")
    monkeypatch.setenv("THEHARVESTER_RUN_DB", "/theirs/runs.db")
    assert READERS["HARVESTVIEW_SCHEDULER"]() is False
    assert environment.databases(FOLDER)["runs"]["NAME"] == "/theirs/runs.db"

    monkeypatch.setenv("HARVESTVIEW_SCHEDULER", "enabled")
    monkeypatch.setenv("HARVESTVIEW_RUNS_DATABASE_URL", "postgresql://ada@db.example/evidence")
    assert READERS["HARVESTVIEW_SCHEDULER"]() is True
    names = {alias: database["NAME"] for alias, database in environment.databases(FOLDER).items()}
    assert names == {"default": "/data/harvestview.sqlite", "schedules": "/data/schedules.sqlite", "runs": "evidence"}


def test_a_secret_may_come_from_a_file(monkeypatch, tmp_path):
    (tmp_path / "key").write_text("from-a-file\n")
    monkeypatch.setenv("THEHARVESTER_API_KEY_FILE", str(tmp_path / "key"))
    assert environment.secret("HARVESTVIEW_API_KEY", "THEHARVESTER_API_KEY") == "from-a-file"
