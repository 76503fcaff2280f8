"""The keys and proxies in theHarvester's own files, which apply where the environment gives none."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from runs.engine.setting_values import (
    ConfigError,
    parse_header_value,
    parse_proxy,
    parse_setting,
    read_file,
    setting_name,
)

_SYSTEM_FOLDERS = ("/etc/theHarvester", "/usr/local/etc/theHarvester")


def _read_harvester_file(environ: Mapping[str, str], filename: str) -> dict[str, Any]:
    """The first file of that name in theHarvester's folders."""
    home = [f"{environ['HOME']}/.theHarvester"] if environ.get("HOME") else []
    for folder in (*home, *_SYSTEM_FOLDERS):
        path = Path(folder, filename)
        try:
            if path.is_file():
                break
        except PermissionError:  # Another user's folder, as under `sudo -u`.
            continue
    else:
        return {}

    import yaml

    try:
        # BaseLoader keeps every value as text, so a key of digits loses no leading zero.
        content = yaml.load(read_file(path, filename), yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        # PyYAML's own message quotes the line, key and all.
        mark = getattr(error, "problem_mark", None)
        where = f" near line {mark.line + 1}" if mark else ""
        raise ConfigError(f"{path} is not valid YAML{where}. Correct it or move it away.") from None
    if not isinstance(content, dict):
        raise ConfigError(f"{path} should hold a YAML map. Correct it or move it away.")
    return content


def read_api_keys(environ: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    entries = _read_harvester_file(environ, "api-keys.yaml").get("apikeys") or {}
    if not isinstance(entries, dict):
        raise ConfigError("api-keys.yaml: `apikeys` should hold one map for each provider.")
    keys: dict[str, str] = {}
    organization_ids: dict[str, str] = {}
    for provider, entry in entries.items():
        source = setting_name("github-code" if provider == "github" else provider)
        for name, values in (("key", keys), ("token", keys), ("organization_id", organization_ids)):
            value = entry.get(name) if isinstance(entry, dict) else None
            if isinstance(value, str) and value.strip().lower() not in ("", "~", "null"):
                values[source] = parse_setting(f"api-keys.yaml, {provider}", parse_header_value, value.strip())
    return keys, organization_ids


def read_proxies(environ: Mapping[str, str]) -> tuple[str, ...]:
    content = _read_harvester_file(environ, "proxies.yaml")
    proxies = []
    # socks5h leaves name resolution to the proxy, so that no query goes round it.
    for section, scheme in (("http", "http"), ("socks5", "socks5h")):
        entries = content.get(section) or []
        if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
            raise ConfigError(f"proxies.yaml: `{section}` should be a list of host:port entries.")
        proxies += [
            parse_setting("proxies.yaml", parse_proxy, entry if "://" in entry else f"{scheme}://{entry}")
            for entry in entries
            if entry not in ("", "ip:port")  # The stock file holds that placeholder.
        ]
    return tuple(proxies)
