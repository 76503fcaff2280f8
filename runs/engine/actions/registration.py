"""registration: what the registry says about the target's registrable domain, over RDAP (RFC 9082 and 9083)."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, Field

from harvestview.lib.targets import is_address, registrable_domain
from runs.engine.actions import registries
from runs.engine.actions.action import Action
from runs.engine.execution import Execution
from runs.engine.finding_types import FindingType
from runs.engine.http.reply import Reply, dig, dig_list
from runs.engine.messages import RegistryAnswered
from runs.engine.names import normalise_hostname
from runs.engine.pipeline import read_date
from runs.engine.stop import Stop

_LONGEST_TEXT = 200
_MOST_ITEMS = 50
# The statuses that RDAP names otherwise than EPP does (RFC 8056). Some registries send EPP's.
_RDAP_NAMES = {"ok": "active", "linked": "associated"}


def domain_of(target: str) -> str | None:
    return None if is_address(target) else registrable_domain(target)


def run(execution: Execution) -> None:
    if (domain := domain_of(execution.target)) is None:
        raise Stop("no-registry", "Only a domain has a registration.")
    if (details := execution.job.inputs.get("recent_registration")) is None:
        reply = registries.ask(execution, domain)
        details = {"registered": False} if reply.status == 404 else _read(reply, domain)
        details["asked_at"] = _written(datetime.now(UTC))
        execution.send(RegistryAnswered(domain, details))
    execution.add("registration", domain, details)


def _read(reply: Reply, domain: str) -> dict[str, Any]:
    """Takes only what is named here, so that no contact's data is ever kept."""
    body = reply.json()
    # Any member may be missing, but an error or another domain's record must not pass for this one's.
    name = dig(body, "ldhName")
    if not (normalise_hostname(str(name)) == domain if name else dig(body, "objectClassName") == "domain"):
        raise reply.invalid(f"something that is not the record of {domain}")
    dates = {str(dig(event, "eventAction")).lower(): dig(event, "eventDate") for event in dig_list(body, "events")}
    expires_at = read_date(dates.get("expiration")) or read_date(dates.get("registrar expiration"))
    servers = _texts(dig(server, "ldhName") or dig(server, "unicodeName") for server in dig_list(body, "nameservers"))
    statuses = _texts(dig_list(body, "status") or [body.get("status")])
    return {
        "registered": True,
        "registrar": _registrar(body),
        "expires_at": expires_at and _written(expires_at),
        "statuses": sorted(filter(None, set(map(_status, statuses))))[:_MOST_ITEMS],
        "name_servers": sorted(filter(None, set(map(normalise_hostname, servers))))[:_MOST_ITEMS],
    }


def _registrar(body: Any) -> str | None:
    cards = [
        dig_list(each, "vcardArray") for each in dig_list(body, "entities") if "registrar" in dig_list(each, "roles")
    ]
    # A card is ["vcard", lines], and each line is [name, parameters, type, value].
    lines = [line for card in cards if card and isinstance(card[-1], list) for line in card[-1]]
    names = _texts(line[-1] for line in lines if isinstance(line, list) and line[:1] == ["fn"] and len(line) > 3)
    return " ".join(names[0].split())[:_LONGEST_TEXT] if names else None


def _status(text: str) -> str:
    """`clientHold https://icann.org/epp#clientHold` as `client hold`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:_LONGEST_TEXT].partition("http")[0])
    words = " ".join(re.findall(r"[a-z]+", spaced.lower()))
    return _RDAP_NAMES.get(words, words)


def _texts(values: Iterable[object]) -> list[str]:
    return [value for value in values if isinstance(value, str) and value.strip()]


def _written(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")


class Options(BaseModel):
    registration: bool = Field(
        False, title="Check the registration", description="Asks the registry when the domain expires, and its status."
    )


ACTION = Action(
    name="registration",
    activity="P0",
    run=run,
    options=Options,
    needs=("recent_registration", "registry_list"),
    finding_types=(FindingType(name="registration", label="Registrations", is_asset=False),),
)
