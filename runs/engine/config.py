"""The engine's settings, read once from the environment and handed to each child with its job."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from runs.engine.setting_values import (
    ConfigError,
    parse_each,
    parse_header_value,
    parse_network,
    parse_path,
    parse_ports,
    parse_proxy,
    parse_resolver,
    parse_seconds,
    parse_setting,
    parse_url,
    read_file,
)
from runs.engine.theharvester_files import read_api_keys, read_proxies

_T = TypeVar("_T")

DAY = 86_400
# The longest, so that an allowance holds on whichever day the provider's month begins.
MONTH = 31 * DAY
_PERIODS = {"second": 1, "minute": 60, "hour": 3600, "day": DAY, "month": MONTH}
_SOURCE_SETTING = re.compile(r"HARVESTVIEW_SOURCE_(\w+?)_(KEY|KEY_FILE|URL|RATE|ORGANIZATION_ID)")
_USER_AGENT = "HarvestView/1.1"


class Rate(NamedTuple):
    """An allowance: so many requests in any period of so many seconds."""

    requests: int
    seconds: float


# Several rates hold all at once. None is unlimited.
Allowance = Rate | tuple[Rate, ...] | None


def rates_of(allowance: Allowance) -> list[Rate]:
    """The shortest period first."""
    return [allowance] if isinstance(allowance, Rate) else sorted(allowance or (), key=lambda rate: rate.seconds)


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
            return parse_setting(name, parse, text) if text else default

        keys, organization_ids = read_api_keys(environ)
        urls: dict[str, str] = {}
        rates: dict[str, Allowance] = {}
        for name, text in environ.items():
            if not (match := _SOURCE_SETTING.fullmatch(name)) or not (text := text.strip()):
                continue
            source, setting = match.groups()
            if setting == "URL":
                urls[source] = parse_setting(name, parse_url, text)
            elif setting == "RATE":
                rates[source] = parse_setting(name, parse_allowance, text)
            elif setting == "ORGANIZATION_ID":
                organization_ids[source] = text
            elif key := read_secret(environ, name.removesuffix("_FILE")):
                keys[source] = parse_setting(name, parse_header_value, key)

        proxies = parse_setting(
            "HARVESTVIEW_PROXIES", parse_each(parse_proxy), read_secret(environ, "HARVESTVIEW_PROXIES") or ""
        )
        return cls(
            keys=keys,
            organization_ids=organization_ids,
            urls=urls,
            rates=rates,
            proxies=proxies or read_proxies(environ),
            system_proxies={
                kind: value
                for kind in ("http", "https", "all", "no")
                if (value := environ.get(f"{kind}_proxy", environ.get(f"{kind.upper()}_PROXY")))
            },
            ca_bundle=read("REQUESTS_CA_BUNDLE", parse_path, None),
            user_agents=read("HARVESTVIEW_USER_AGENTS", parse_each(parse_header_value, r"[|\n]"), ())
            or cls.user_agents,
            request_seconds=read("HARVESTVIEW_REQUEST_SECONDS", parse_seconds, cls.request_seconds),
            allow_networks=read("HARVESTVIEW_ALLOW_NETWORKS", parse_each(parse_network), ()),
            browser=read("HARVESTVIEW_BROWSER", str, None),
            site_rate=read("HARVESTVIEW_SITE_RATE", parse_rate, cls.site_rate),
            web_ports=read("HARVESTVIEW_WEB_PORTS", parse_ports, cls.web_ports),
            dns_rate=read("HARVESTVIEW_DNS_RATE", parse_rate, cls.dns_rate),
            dns_resolvers=read("HARVESTVIEW_DNS_RESOLVERS", parse_each(parse_resolver), ()),
            dns_labels_file=read("HARVESTVIEW_DNS_LABELS_FILE", parse_path, None),
            rdap_url=read("HARVESTVIEW_RDAP_URL", parse_url, None),
            rdap_rate=read("HARVESTVIEW_RDAP_RATE", parse_rate, cls.rdap_rate),
        )


def read_secret(environ: Mapping[str, str], name: str) -> str | None:
    """The value of `name`, or else the content of the file that `<name>_FILE` points at."""
    if value := environ.get(name, "").strip():
        return value
    if not (path := environ.get(f"{name}_FILE", "").strip()):
        return None
    if value := read_file(Path(path), f"{name}_FILE").strip():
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
