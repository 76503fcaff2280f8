"""Ready-made choices of sources and actions. A preset only ticks boxes, and nothing stores which one was used."""

from typing import NamedTuple


class Preset(NamedTuple):
    title: str
    description: str
    sources: tuple[str, ...]
    # The options that switch its actions on.
    switches: tuple[str, ...]


# The keyless witnesses that may be asked often enough to answer for 200 domains within minutes. crt.sh would take 40.
_PASSIVE = ("rapiddns", "shodanct")
# The only source that takes an IP address.
_WITH_DNS = (*_PASSIVE, "shodanInternetDB")

PRESETS = {
    "passive": Preset(
        "Passive only",
        "Asks providers and the registry. It cannot tell which names are live.",
        _PASSIVE,
        ("registration",),
    ),
    "recommended": Preset(
        "Recommended",
        "Also checks each name in DNS, to find those that are live or dangling.",
        _WITH_DNS,
        ("dns_resolve", "registration"),
    ),
    "thorough": Preset(
        "Thorough",
        "Also contacts each live host, to check its certificate and look for signs of a takeover.",
        _WITH_DNS,
        ("dns_resolve", "registration", "web", "takeover"),
    ),
}
