"""The engine's settings, read once from the environment and handed to each child with its job."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar
from urllib.parse import urlsplit

from harvestview.lib.decoding import decode

_T = TypeVar("_T")

DAY = 86_400
# The longest, so that an allowance holds on whichever day the provider's month begins.
MONTH = 31 * DAY
_PERIODS = {"second": 1, "minute": 60, "hour": 3600, "day": DAY, "month": MONTH}
_SOURCE_SETTING = re.compile(r"HARVESTVIEW_SOURCE_(\w+?)_(KEY|KEY_FILE|URL|RATE|ORGANIZATION_ID)")
_SYSTEM_FOLDERS = ("/etc/theHarvester", "/usr/local/etc/theHarvester")
_MAX_FILE_BYTES = 1024 * 1024
_USER_AGENT = "HarvestView/1.0"


class ConfigError(ValueError):
    """A setting that cannot be used. The message names it and gives the remedy."""


class Rate(NamedTuple):
    """An allowance: so many requests in any period of so many seconds."""

    requests: int
    seconds: float


# Several rates hold all at once. None is unlimited.
Allowance = Rate | tuple[Rate, ...] | None


def rates_of(allowance: Allowance) -> list[Rate]:
    """The shortest period first."""
    return [allowance] if isinstance(allowance, Rate) else sorted(allowance or (), key=lambda rate: rate.seconds)


def setting_name(source: str) -> str:
    """The <NAME> in a source's settings: `CRT_NAME` for `crt-name`."""
    return source.upper().replace("-", "_")


@dataclass(frozen=True, kw_only=True)
class EngineConfig:
    # These four are keyed by `setting_name`.
    keys: Mapping[str, str] = field(default_factory=dict, repr=False)
    organization_ids: Mapping[str, str] = field(default_factory=dict, repr=False)
    urls: Mapping[str, str] = field(default_factory=dict, repr=False)
    rates: Mapping[str, Allowance] = field(default_factory=dict)

    proxies: tuple[str, ...] = field(default=(), repr=False)
    # The standard *_PROXY variables, by prefix: http, https, all and no.
    system_proxies: Mapping[str, str] = field(default_factory=dict, repr=False)
    ca_bundle: str | None = None
    user_agents: tuple[str, ...] = (_USER_AGENT,)
    request_seconds: float = 60.0
    allow_networks: tuple[IPv4Network | IPv6Network, ...] = ()
    browser: str | None = None
    site_rate: Rate | None = Rate(2, 1)  # noqa: RUF009 - a tuple, so safe to share
    # Of HTTPS and of HTTP.
    web_ports: tuple[int, int] = (443, 80)
    dns_rate: Rate | None = Rate(100, 1)  # noqa: RUF009
    dns_resolvers: tuple[str, ...] = ()
    dns_labels_file: str | None = None
    rdap_url: str | None = field(default=None, repr=False)
    rdap_rate: Rate | None = Rate(1, 1)  # noqa: RUF009

    @classmethod
    def from_environment(cls, environ: Mapping[str, str]) -> Self:
        def read(name: str, parse: Callable[[str], _T], default: _T) -> _T:
            text = environ.get(name, "").strip()
            return _parse(name, parse, text) if text else default

        keys, organization_ids = _read_api_keys(environ)
        urls: dict[str, str] = {}
        rates: dict[str, Allowance] = {}
        for name, text in environ.items():
            if not (match := _SOURCE_SETTING.fullmatch(name)) or not (text := text.strip()):
                continue
            source, setting = match.groups()
            if setting == "URL":
                urls[source] = _parse(name, _parse_url, text)
            elif setting == "RATE":
                rates[source] = _parse(name, parse_allowance, text)
            elif setting == "ORGANIZATION_ID":
                organization_ids[source] = text
            elif key := read_secret(environ, name.removesuffix("_FILE")):
                keys[source] = _parse(name, _parse_header_value, key)

        proxies = _parse("HARVESTVIEW_PROXIES", _each(_parse_proxy), read_secret(environ, "HARVESTVIEW_PROXIES") or "")
        return cls(
            keys=keys,
            organization_ids=organization_ids,
            urls=urls,
            rates=rates,
            proxies=proxies or _read_proxies(environ),
            system_proxies={
                kind: value
                for kind in ("http", "https", "all", "no")
                if (value := environ.get(f"{kind}_proxy", environ.get(f"{kind.upper()}_PROXY")))
            },
            ca_bundle=read("REQUESTS_CA_BUNDLE", _parse_path, None),
            user_agents=read("HARVESTVIEW_USER_AGENTS", _each(_parse_header_value, r"[|\n]"), ()) or cls.user_agents,
            request_seconds=read("HARVESTVIEW_REQUEST_SECONDS", _parse_seconds, cls.request_seconds),
            allow_networks=read("HARVESTVIEW_ALLOW_NETWORKS", _each(_parse_network), ()),
            browser=read("HARVESTVIEW_BROWSER", str, None),
            site_rate=read("HARVESTVIEW_SITE_RATE", parse_rate, cls.site_rate),
            web_ports=read("HARVESTVIEW_WEB_PORTS", _parse_ports, cls.web_ports),
            dns_rate=read("HARVESTVIEW_DNS_RATE", parse_rate, cls.dns_rate),
            dns_resolvers=read("HARVESTVIEW_DNS_RESOLVERS", _each(parse_resolver), ()),
            dns_labels_file=read("HARVESTVIEW_DNS_LABELS_FILE", _parse_path, None),
            rdap_url=read("HARVESTVIEW_RDAP_URL", _parse_url, None),
            rdap_rate=read("HARVESTVIEW_RDAP_RATE", parse_rate, cls.rdap_rate),
        )


def read_secret(environ: Mapping[str, str], name: str) -> str | None:
    """The value of `name`, or else the content of the file that `<name>_FILE` points at."""
    if value := environ.get(name, "").strip():
        return value
    if not (path := environ.get(f"{name}_FILE", "").strip()):
        return None
    if value := _read_file(Path(path), f"{name}_FILE").strip():
        return value
    raise ConfigError(f"{name}_FILE names {path}, which is empty. Put the secret in it, or unset it.")


def parse_allowance(text: str) -> Allowance:
    """`5/minute` as a `Rate`, `4/minute,500/day` as several, and `unlimited` as None."""
    spelling = "".join(text.lower().split())
    if spelling == "unlimited":
        return None
    rates: dict[str, Rate] = {}
    for part in spelling.split(","):
        if not (match := re.fullmatch(rf"([1-9][0-9]{{0,8}})/({'|'.join(_PERIODS)})", part)):
            raise ConfigError(
                f"{text!r} is not an allowance. Write it like 5/minute (second, minute, hour, day or month), "
                "like 4/minute,500/day, or as unlimited."
            )
        if match[2] in rates:
            raise ConfigError(f"{text!r} has two figures for one {match[2]}. Keep one of them.")
        rates[match[2]] = Rate(int(match[1]), _PERIODS[match[2]])
    first, *others = rates_of(tuple(rates.values()))
    return (first, *others) if others else first


def parse_rate(text: str) -> Rate | None:
    """The pace of requests to a site, a resolver or a registry."""
    with suppress(ConfigError):
        if (rate := parse_allowance(text)) is None or (isinstance(rate, Rate) and rate.seconds <= DAY):
            return rate
    raise ConfigError(
        f"{text!r} is not an allowance. Write it like 5/minute (second, minute, hour or day), or unlimited."
    )


def _parse(name: str, parse: Callable[[str], _T], text: str) -> _T:
    try:
        return parse(text)
    except ConfigError as error:
        raise ConfigError(f"{name}: {error}") from None


def _each(parse: Callable[[str], _T], separator: str = r"[,\s]") -> Callable[[str], tuple[_T, ...]]:
    return lambda text: tuple(parse(part.strip()) for part in re.split(separator, text) if part.strip())


def _is_url(text: str, *schemes: str) -> bool:
    try:
        url = urlsplit(text)
        is_plain = url.port != 0 and not re.search(r"[\s?#]", text)
    except ValueError:
        return False
    return is_plain and url.scheme in schemes and bool(url.hostname)


# The next three never repeat the value in their error, because it may hold a secret.
def _parse_url(text: str) -> str:
    if not _is_url(text, "http", "https"):
        raise ConfigError("give a scheme, a host and at most a path, like https://mirror.example/crtsh.")
    return text.rstrip("/")


def _parse_proxy(text: str) -> str:
    url = text if "://" in text else f"http://{text}"
    if not _is_url(url, "http", "https", "socks4", "socks4a", "socks5", "socks5h"):
        raise ConfigError("write each proxy like http://192.0.2.50:3128 or socks5h://192.0.2.50:1080.")
    return url


def _parse_header_value(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise ConfigError("the value holds a line break or a character outside ASCII. Copy it in again.")
    return text


def split_resolver(resolver: str) -> tuple[str, int]:
    if resolver.count(":") == 1 or resolver.startswith("["):
        address, _, port = resolver.rpartition(":")
        return address.strip("[]"), int(port)
    return resolver, 53


def _parse_ports(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,5})\s*,\s*([0-9]{1,5})", text)
    if not match or not all(0 < int(port) < 65536 for port in match.groups()):
        raise ConfigError(f"{text!r} is not two ports. Give that of HTTPS and that of HTTP, like 8443,8080.")
    return int(match[1]), int(match[2])


def _parse_seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", text) or not 0 < float(text) <= 3600:
        raise ConfigError(f"{text!r} is not a time limit. Give a number of seconds, up to 3600.")
    return float(text)


def _parse_network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise ConfigError(f"{text!r} is not a network. Write it like 10.0.0.0/8 or fd00::/8.") from None


def parse_resolver(text: str) -> str:
    match = re.fullmatch(r"(?:\[(.+)\]|([^:]+)):([0-9]{1,5})", text)
    try:
        ip_address((match[1] or match[2]) if match else text)
    except ValueError:
        pass
    else:
        if not match or 0 < int(match[3]) < 65536:
            return text
    raise ConfigError(f"{text!r} is not a resolver. Write it like 192.0.2.53 or 192.0.2.53:5353.")


def _parse_path(text: str) -> str:
    if not Path(text).exists():
        raise ConfigError(f"{text} does not exist. Correct the path, or unset the variable.")
    return text


def _read_file(path: Path, name: str) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
        if len(data) > _MAX_FILE_BYTES:
            raise ConfigError(f"{name}: {path} is larger than 1 MiB. Check that it is the right file.")
        return decode(data, "strict")
    except OSError as error:
        raise ConfigError(f"{name}: cannot read {path} ({error.strerror}). Check path and owner.") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{name}: {path} is not text. Save it as UTF-8.") from None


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
        content = yaml.load(_read_file(path, filename), yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        # PyYAML's own message quotes the line, key and all.
        mark = getattr(error, "problem_mark", None)
        where = f" near line {mark.line + 1}" if mark else ""
        raise ConfigError(f"{path} is not valid YAML{where}. Correct it or move it away.") from None
    if not isinstance(content, dict):
        raise ConfigError(f"{path} should hold a YAML map. Correct it or move it away.")
    return content


def _read_api_keys(environ: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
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
                values[source] = _parse(f"api-keys.yaml, {provider}", _parse_header_value, value.strip())
    return keys, organization_ids


def _read_proxies(environ: Mapping[str, str]) -> tuple[str, ...]:
    content = _read_harvester_file(environ, "proxies.yaml")
    proxies = []
    # socks5h leaves name resolution to the proxy, so that no query goes round it.
    for section, scheme in (("http", "http"), ("socks5", "socks5h")):
        entries = content.get(section) or []
        if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
            raise ConfigError(f"proxies.yaml: `{section}` should be a list of host:port entries.")
        proxies += [
            _parse("proxies.yaml", _parse_proxy, entry if "://" in entry else f"{scheme}://{entry}")
            for entry in entries
            if entry not in ("", "ip:port")  # The stock file holds that placeholder.
        ]
    return tuple(proxies)
