"""The action `routeviews`: the prefixes that an autonomous system announces, or that cover the run's addresses.

The findings have theHarvester's form, whose importer refuses repeated observations and any other order.
"""

from collections import defaultdict
from datetime import UTC, datetime
from ipaddress import ip_address, ip_network
from typing import Any

from pydantic import BaseModel, Field

from harvestview.lib.targets import is_asn
from runs.engine.actions import addresses
from runs.engine.actions.action import Action
from runs.engine.actions.budget import Budget, Spent
from runs.engine.config import Allowance, EngineConfig
from runs.engine.execution import Execution
from runs.engine.finding_types import BUILT_IN, FindingType
from runs.engine.http.reply import Reply, dig, dig_list
from runs.engine.messages import Rate
from runs.engine.pipeline import read_date
from runs.engine.sources.source import Source

_SETTING = "ROUTEVIEWS"
_MOST_REQUESTS = 300
_MOST_SECONDS = 300
_MAX_BYTES = 8 * 2**20
_MOST_OBSERVATIONS = 100_000
# These two keep a prefix within the 8 MiB that theHarvester's importer allows it.
_MOST_ROUTES = 1000
_LONGEST_TEXT = 2000
# By IP version. Networks pass on no longer prefix, so one of this length is the longest match for all its addresses.
_LONGEST_ROUTED = {4: 24, 6: 48}
_STATES = {"valid": "valid", "invalid": "invalid", "notfound": "not-found", "not-found": "not-found"}
_KINDS = ("observed-origin", "bgp-route", "rpki-validation")


def run(execution: Execution) -> None:
    routes = _Routes(execution)
    try:
        if is_asn(execution.target):
            failures = addresses.ask_about_each([execution.target], routes.ask_about_asn)
        else:
            failures = addresses.ask_about_each(addresses.to_ask_about(execution), routes.ask_about_address)
    finally:
        routes.report()
    if failures:
        raise failures[0]


class _Routes:
    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        self._budget = Budget(execution, _MOST_REQUESTS, _MOST_SECONDS)
        # For each prefix, its observations by their place in the order.
        self._prefixes: dict[str, dict[tuple[Any, ...], dict[str, str]]] = defaultdict(dict)
        self._count = 0

    def ask_about_asn(self, asn: str) -> None:
        number = asn.removeprefix("AS")
        for item in self._get(f"/asn/{number}").listing()[1]:
            if (prefix := _prefix(item)) and _asn(asn):
                self._observe(prefix, asn, "observed-origin")
            else:
                self._note_bad_item()
        reply = self._get("/rpki", asn=number)
        body, items = reply.listing(number, "prefix") if dig(reply.json(), number) else (None, [])
        checked_at = read_date(dig(body, number, "timestamp"))
        for item in items:
            for text, state in item.items() if isinstance(item, dict) else [(None, None)]:
                if not (prefix := _prefix(text)):
                    self._note_bad_item()
                elif prefix in self._prefixes:
                    self._observe_state(prefix, asn, state, checked_at)

    def ask_about_address(self, address: str) -> None:
        parsed = ip_address(address)
        if str(ip_network((parsed, _LONGEST_ROUTED[parsed.version]), strict=False)) in self._prefixes:
            return
        matches = []
        for item in self._get(f"/prefix/{address}%2F{parsed.max_prefixlen}").listing()[1]:
            prefix, origin = _prefix(dig(item, "prefix")), _asn(dig(item, "origin_asn"))
            if prefix and origin and parsed in ip_network(prefix):
                matches.append((ip_network(prefix).prefixlen, prefix, origin, item))
            else:
                self._note_bad_item()
        longest = max((length for length, *_ in matches), default=0)
        known = set(self._prefixes)
        for length, prefix, origin, item in matches:
            if length == longest and prefix not in known:
                self._observe(prefix, origin, "observed-origin")
                self._observe_state(prefix, origin, dig(item, "rpki_state"), None)
                for peer in dig_list(item, "reporting_peers"):
                    self._observe_route(prefix, origin, peer)

    def report(self) -> None:
        for prefix, placed in self._prefixes.items():
            observations = [placed[place] for place in sorted(placed)]
            self._execution.add_all("asn", sorted({each["origin_asn"] for each in observations}))
            beside = {"scope": "external-relationship", "observations": observations}
            self._execution.add("prefix", prefix, beside=beside)

    def _get(self, path: str, **params: str) -> Reply:
        self._budget.spend()
        key = self._execution.key
        path = path if key else f"/guest{path}"
        return self._execution.http.get(path, params=params, headers={"Api-Key": key}, max_bytes=_MAX_BYTES)

    def _observe_state(self, prefix: str, origin: str, state: object, at: datetime | None) -> None:
        if known := _STATES.get(str(state).lower()):
            self._observe(prefix, origin, "rpki-validation", at or datetime.now(UTC), state=known)
        elif state:
            self._note_bad_item()

    def _observe_route(self, prefix: str, origin: str, peer: object) -> None:
        texts = {name: dig(peer, name) or "" for name in ("collector", "as_path", "communities")}
        asn, address = _asn(dig(peer, "peer_asn")), BUILT_IN["ip"].normalise(str(dig(peer, "peer_addr")))
        at = read_date(dig(peer, "timestamp"))
        if not (asn and address and at and all(isinstance(text, str) for text in texts.values())):
            return self._note_bad_item()
        texts = {name: " ".join(text[:_LONGEST_TEXT].split()) for name, text in texts.items()}
        if not (texts["collector"] and texts["as_path"]):
            self._note_bad_item()
        elif len(self._prefixes[prefix]) < _MOST_ROUTES:
            self._observe(prefix, origin, "bgp-route", at, peer_asn=asn, peer_address=address, **texts)
        return None

    def _observe(self, prefix: str, origin: str, kind: str, at: datetime | None = None, **values: str) -> None:
        if self._count >= _MOST_OBSERVATIONS:
            raise Spent("result-limit", f"It reached its limit of {_MOST_OBSERVATIONS:,} observations.")
        self._count += 1
        placed = self._prefixes[prefix]
        # One time for the whole prefix, so that it plays no part in the order.
        collected_at = next(iter(placed.values()))["collected_at"] if placed else addresses.written(datetime.now(UTC))
        if at:
            # The provider's clock may be ahead of ours.
            values["observed_at"] = addresses.written(min(at, datetime.fromisoformat(collected_at)))
        # An origin has one state, since two at the same moment would contradict each other.
        place = (origin, _KINDS.index(kind), *(sorted(values.items()) if kind == "bgp-route" else ()))
        common = {"type": kind, "action": "routeviews", "origin_asn": origin, "collected_at": collected_at}
        placed.setdefault(place, common | values)

    def _note_bad_item(self) -> None:
        self._execution.cut_short("invalid-response", "Part of the answer of RouteViews could not be read.")


def _asn(value: object) -> str | None:
    return BUILT_IN["asn"].normalise(str(value))


def _prefix(value: object) -> str | None:
    try:
        # A zone ("%eth0") may hold any text.
        return str(ip_network(value.strip().replace("%", "?"), strict=False)) if isinstance(value, str) else None
    except ValueError:
        return None


class _Provider(Source):
    def rate(self, config: EngineConfig) -> Allowance:
        return config.rates.get(_SETTING, Rate(10 if _SETTING in config.keys else 1, 1))


class Options(BaseModel):
    routeviews: bool = Field(
        False, title="Look up the networks", description="Asks RouteViews who announces each address found."
    )


ACTION = Action(
    name="routeviews",
    activity="P0",
    run=run,
    options=Options,
    after=("dns-resolve",),
    finding_types=(FindingType(name="prefix", label="Prefixes", normalise=_prefix, is_portable=True),),
    is_specialised=True,
    provider=_Provider(
        name="routeviews",
        title="RouteViews",
        description="The action routeviews asks it who announces each address. A key lets it ask faster.",
        url="https://api.routeviews.org",
        collect=run,
        credentials=("api-key",),
        key_optional=True,
    ),
)
