"""Plays runs through the inventory's rule, without a database."""

from datetime import UTC, datetime, timedelta

from runs.engine.messages import Resolution
from runs.inventory.rule import advance
from runs.inventory.state import Answer, Inventory, Observation

START = datetime(2027, 1, 1, tzinfo=UTC)


def witness(found="", complete=True, name="crtsh"):
    return Answer(name, {("hostname", label) for label in found}, complete, ["*"])


def other(found="", complete=True):
    return witness(found, complete, "rapiddns")


def archive(found=""):
    return witness(found, name="waybackarchive")._replace(witness_of=[])


def page(fingerprint="one", complete=True, resumes="", **phones):
    answer = Answer("page:offices", {("record", city) for city in phones}, complete, ["*"], False, fingerprint, resumes)
    return answer, {("record", city): {"url": "/", "fields": {"phone": phone}} for city, phone in phones.items()}


def sampler(found=""):
    return archive(found)._replace(name="subdomaincenter", sampler=True)


def resolution(name, text):
    """A status, or words: a number is an address, a dotted name a CNAME, and `wildcard` and `dangling` are marks."""
    if text in ("nxdomain", "no-data", "error"):
        return Resolution(name, text)
    words = text.replace("resolved", "1").split()
    addresses = tuple(f"192.0.2.{word}" for word in words if word.isdigit())
    chain = tuple(word for word in words if "." in word)
    return Resolution(name, "resolved", addresses, (), chain, "wildcard" in words, "dangling" in words)


class History:
    """Hostnames are single letters. A run gives its changes as "kind value"; `check` puts addresses' apart."""

    def __init__(self):
        self.known, self.at, self.runs = Inventory({}, {}), START, 0

    def run(self, *answers, days=1, **more):
        self.at += timedelta(days=days)
        self.runs += 1
        self.known, self.changes = advance(self.known, Observation(str(self.runs), self.at, answers, **more))
        return [f"{change.kind} {change.value}" for change in self.changes]

    def crawl(self, *arguments, **options):
        answer, details = page(*arguments, **options)
        return self.run(answer, details=details)

    def check(self, *answers, days=1, records=None, **said):
        """A run with dns-resolve. Each keyword is a name, or `target`, with what `resolution` takes."""
        checks = {name: resolution(name, text) for name, text in said.items()}
        if records:
            checks["target"] = checks["target"]._replace(records=records)
        found = {("hostname", name) for name, check in checks.items() if check.status == "resolved"}
        found |= {("ip", address) for check in checks.values() for address in check.a}
        is_complete = any(check.status != "error" for check in checks.values())
        resolved = Answer("dns-resolve", found - {("hostname", "target")}, is_complete, ["ip"])
        changes = self.run(*answers, resolved, days=days, resolutions=checks, target="target")
        self.addresses = [change for change in changes if change[-1].isdigit()]
        return [change for change in changes if change not in self.addresses]

    def state(self, value, type="hostname"):
        return self.known.assets[type, value].state
