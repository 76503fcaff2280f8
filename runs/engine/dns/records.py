"""What dns-resolve asks beside addresses: the target's own records, and whether what they point at exists."""

from __future__ import annotations

import re
import threading
from contextlib import suppress

from harvestview.lib.targets import registrable_domain
from runs.engine.dns.resolver import NoAnswer, Resolver
from runs.engine.messages import Resolution
from runs.engine.names import at_or_beneath

# Of name servers, and of mail hosts. A zone can list thousands, and each would be a query.
_MAX_HOSTS = 20


class Records:
    """Gives a resolution's `records`, in which a key is left out if DNS did not say. Any thread may ask."""

    def __init__(self, resolver: Resolver, target: str, has_control: bool) -> None:
        self._resolver = resolver
        self._target = target
        self._has_control = has_control
        self._lock = threading.Lock()
        self._existing: dict[tuple[str, str], bool | None] = {}

    def of_target(self) -> dict[str, list[str]]:
        records = {}
        for key in ("NS", "MX", "CAA", "SPF", "DMARC"):
            with suppress(NoAnswer):
                records[key] = sorted(set(self._ask(key)))
        for key in ("NS", "MX"):
            if key in records:
                # "." is a null MX, which says that the domain takes no mail.
                hosts = sorted({record.rpartition(" ")[2] for record in records[key]} - {"."})
                if len(hosts) <= _MAX_HOSTS and all(self._exists(host, "A") is not None for host in hosts):
                    records[f"missing {key}"] = [host for host in hosts if not self._exists(host, "A")]
        return records

    def of_dangling(self, resolution: Resolution) -> dict[str, list[str]]:
        domain = registrable_domain(resolution.cname[-1])
        # A domain that is itself an alias of nothing is registered, so the question must not follow its CNAME.
        if domain is None or (exists := self._exists(domain, "CNAME")) is None:
            return {}
        return {"unregistered": [] if exists else [domain]}

    def _ask(self, key: str) -> list[str]:
        if key == "SPF":
            texts = self._resolver.ask(self._target, "TXT").values
            return [text for text in texts if text.partition(" ")[0] == "v=spf1"]
        if key == "DMARC":
            name = f"_dmarc.{self._target}"
            texts = self._resolver.ask(name, "TXT").values if len(name) <= 253 else ()
            policies = [[tag for tag in re.sub(r" ?([;=]) ?", r"\1", text).split(";") if tag] for text in texts]
            return ["; ".join(tags) for tags in policies if tags[:1] == ["v=dmarc1"]]
        answer = self._resolver.ask(self._target, key)
        # Mail and certificate authorities follow a CNAME, but the name servers at its end are another zone's.
        return [] if key == "NS" and answer.chain else list(answer.values)

    def _exists(self, name: str, kind: str) -> bool | None:
        """None if it cannot be told. A private resolver may deny everything outside the target."""
        if not (self._has_control or at_or_beneath(name, self._target)):
            return None
        with self._lock:
            if (name, kind) not in self._existing:
                self._existing[name, kind] = None
                with suppress(NoAnswer):
                    self._existing[name, kind] = self._resolver.ask(name, kind, outside=True).exists
            return self._existing[name, kind]
