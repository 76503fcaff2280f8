"""Reads settings from environment variables. A bad value stops start-up and says what to write instead."""

import os
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from runs.engine.config import EngineConfig, read_secret
from runs.engine.setting_values import ConfigError

# For each alias: our variable, its file in the data folder, and theHarvester's variable for that file.
_DATABASES = {
    "default": ("HARVESTVIEW_DATABASE_URL", "harvestview.sqlite", ""),
    "schedules": ("HARVESTVIEW_SCHEDULES_DATABASE_URL", "schedules.sqlite", "THEHARVESTER_SCHEDULE_DB"),
    "runs": ("HARVESTVIEW_RUNS_DATABASE_URL", "runs.sqlite", "THEHARVESTER_RUN_DB"),
}
_ON = ("enabled", "on", "true", "yes", "1")
_OFF = ("disabled", "off", "false", "no", "0")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def secret(*names: str) -> str:
    """The first of `names` that is set, itself or through `<NAME>_FILE`."""
    try:
        return next(filter(None, (read_secret(os.environ, name) for name in names)), "")
    except ConfigError as error:
        raise ImproperlyConfigured(str(error)) from None


def switch(*names: str) -> bool:
    """On, unless the first of `names` that is set says otherwise."""
    for name in names:
        if value := text(name).lower():
            if value not in _ON + _OFF:
                raise ImproperlyConfigured(f"{name} is {value!r}. Set it to 'enabled' or 'disabled'.")
            return value in _ON
    return True


def number(name: str, *, default: int, lowest: int, highest: int) -> int:
    value = text(name)
    if not value:
        return default
    if not (value.isascii() and value.isdigit() and len(value) < 20 and lowest <= int(value) <= highest):
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to a whole number from {lowest} to {highest}.")
    return int(value)


def choice(name: str, options: tuple[str, ...], *, default: str) -> str:
    value = text(name).lower() or default
    if value not in options:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to one of: {', '.join(options)}.")
    return value


def trusted_proxy() -> str:
    value = text("HARVESTVIEW_TRUSTED_PROXY") or "127.0.0.1"
    try:
        return value if value == "*" else str(ip_address(value))
    except ValueError:
        raise ImproperlyConfigured(
            f"HARVESTVIEW_TRUSTED_PROXY is {value!r}. Set it to the proxy's IP address, "
            "or to * if nothing else can reach the port."
        ) from None


def engine() -> EngineConfig:
    try:
        return EngineConfig.from_environment(os.environ)
    except ConfigError as error:
        raise ImproperlyConfigured(str(error)) from None


def home() -> Path:
    return Path(text("HARVESTVIEW_HOME") or platformdirs.user_data_dir("harvestview")).expanduser().absolute()


def public_url() -> SplitResult | None:
    value = text("HARVESTVIEW_PUBLIC_URL").rstrip("/")
    if not value:
        return None
    try:
        url = urlsplit(value.lower())
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and not any(url[2:]):
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"HARVESTVIEW_PUBLIC_URL is {value!r}. Give a scheme and a host with no path, "
        "such as https://harvestview.example.com."
    )


def ping_url() -> str:
    """An error never repeats it, since whoever has it can make a dead installation look alive."""
    value = secret("HARVESTVIEW_PING_URL")
    with suppress(ValueError):
        url = urlsplit(value)
        if not value or (url.scheme in ("http", "https") and url.hostname and url.port != 0):
            return value
    raise ImproperlyConfigured("HARVESTVIEW_PING_URL is not a URL. Give one such as https://monitor.example.com/ping.")


def databases(data_folder: Path) -> dict[str, dict[str, Any]]:
    configured: dict[str, dict[str, Any]] = {}
    places: dict[tuple[str, ...], str] = {}
    for alias, (variable, _, _) in _DATABASES.items():
        if url := secret(variable):
            database = database_at(url, named_by=variable)
        else:
            database = _sqlite(sqlite_path(alias, data_folder))
        place = tuple(str(database.get(part)) for part in ("HOST", "PORT", "NAME"))
        if places.setdefault(place, variable) != variable:
            raise ImproperlyConfigured(
                f"{places[place]} and {variable} name the same database. Give each a database of its own."
            )
        configured[alias] = database
    return configured


def sqlite_path(alias: str, data_folder: Path) -> Path:
    """Where the database is unless a URL says otherwise."""
    _, filename, legacy_variable = _DATABASES[alias]
    return Path(text(legacy_variable) or data_folder / filename).expanduser()


def database_at(url: str, *, named_by: str) -> dict[str, Any]:
    """Django's settings for the database at `url`. An error never repeats the URL, which may hold a password."""
    try:
        parsed: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        parsed = {}
    engine_name = parsed.get("ENGINE", "").rpartition(".")[2]
    if engine_name == "sqlite3" and parsed["NAME"] != ":memory:":
        return _sqlite(parsed["NAME"])
    if engine_name == "postgresql" and parsed["NAME"]:
        return parsed | {
            "ENGINE": "harvestview.postgresql",
            "OPTIONS": {"connect_timeout": 5} | parsed.get("OPTIONS", {}),
            "CONN_MAX_AGE": None,
            "CONN_HEALTH_CHECKS": True,
        }
    raise ImproperlyConfigured(
        f"{named_by} is not a database URL that HarvestView can use. Write "
        "postgresql://user:password@host/name or sqlite:////path/to/file.sqlite."
    )


def _sqlite(path: str | Path) -> dict[str, Any]:
    return {
        "ENGINE": "harvestview.sqlite",
        "NAME": str(Path(path).expanduser().absolute()),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that turns into a write fails at once instead of waiting for the lock.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA synchronous=FULL; PRAGMA journal_size_limit=67108864;"
                # Up to 32 MB in memory, and then in the log, so that a large batch writes each page only once.
                "PRAGMA cache_spill=8000; PRAGMA wal_autocheckpoint=8000"
            ),
        },
    }
