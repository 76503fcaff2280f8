"""Reads the text of one setting, or says what is wrong with it."""

import re
from collections.abc import Callable
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from harvestview.lib.decoding import decode

_T = TypeVar("_T")
_MAX_FILE_BYTES = 1024 * 1024


class ConfigError(ValueError):
    """A setting that cannot be used. The message names it and gives the remedy."""


def setting_name(source: str) -> str:
    """The <NAME> in a source's settings: `CRT_NAME` for `crt-name`."""
    return source.upper().replace("-", "_")


def parse_setting(name: str, parse: Callable[[str], _T], text: str) -> _T:
    try:
        return parse(text)
    except ConfigError as error:
        raise ConfigError(f"{name}: {error}") from None


def parse_each(parse: Callable[[str], _T], separator: str = r"[,\s]") -> Callable[[str], tuple[_T, ...]]:
    return lambda text: tuple(parse(part.strip()) for part in re.split(separator, text) if part.strip())


def _is_url(text: str, *schemes: str) -> bool:
    try:
        url = urlsplit(text)
        is_plain = url.port != 0 and not re.search(r"[\s?#]", text)
    except ValueError:
        return False
    return is_plain and url.scheme in schemes and bool(url.hostname)


# The next three never repeat the value in their error, because it may hold a secret.
def parse_url(text: str) -> str:
    if not _is_url(text, "http", "https"):
        raise ConfigError("give a scheme, a host and at most a path, like https://mirror.example/crtsh.")
    return text.rstrip("/")


def parse_proxy(text: str) -> str:
    url = text if "://" in text else f"http://{text}"
    if not _is_url(url, "http", "https", "socks4", "socks4a", "socks5", "socks5h"):
        raise ConfigError("write each proxy like http://192.0.2.50:3128 or socks5h://192.0.2.50:1080.")
    return url


def parse_header_value(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise ConfigError("the value holds a line break or a character outside ASCII. Copy it in again.")
    return text


def split_resolver(resolver: str) -> tuple[str, int]:
    if resolver.count(":") == 1 or resolver.startswith("["):
        address, _, port = resolver.rpartition(":")
        return address.strip("[]"), int(port)
    return resolver, 53


def parse_ports(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,5})\s*,\s*([0-9]{1,5})", text)
    if not match or not all(0 < int(port) < 65536 for port in match.groups()):
        raise ConfigError(f"{text!r} is not two ports. Give that of HTTPS and that of HTTP, like 8443,8080.")
    return int(match[1]), int(match[2])


def parse_seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", text) or not 0 < float(text) <= 3600:
        raise ConfigError(f"{text!r} is not a time limit. Give a number of seconds, up to 3600.")
    return float(text)


def parse_network(text: str) -> IPv4Network | IPv6Network:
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


def parse_path(text: str) -> str:
    if not Path(text).exists():
        raise ConfigError(f"{text} does not exist. Correct the path, or unset the variable.")
    return text


def read_file(path: Path, name: str) -> str:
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
