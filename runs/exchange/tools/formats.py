"""What one line, row or JSON object of each tool says. Nothing here checks a value or its scope."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from runs.engine.finding_types import BUILT_IN
from runs.engine.names import url_host

NAME_LIST = "name-list"

_NAME = r"(?:\*\.)?[\w-]{1,63}(?:\.[\w-]{1,63}){1,126}\.?"
_ADDRESS = r"(?:[0-9]{1,3}(?:\.[0-9]{1,3}){3}|[0-9a-fA-F]{0,4}:[0-9a-fA-F]{0,4}:[0-9a-fA-F:.]{0,40})"
_ADDRESSES = rf"{_ADDRESS}(?:,{_ADDRESS})*+"
_IS_ADDRESS = re.compile(_ADDRESS).fullmatch
# Unlike a date or a version, which has dots too.
_IS_NAME = re.compile(rf"(?=.*\.[^\W\d][\w-]*\.?$){_NAME}").fullmatch
_URL = re.compile(r"(https?://\S+)(\s+\[.*)?", re.IGNORECASE)
_DNSX = re.compile(rf"({_NAME})\s+(?:\[([A-Z]+)\]\s*)?(?:\[([^\]]*)\].*)?")
_SUBFINDER = re.compile(rf"({_NAME}),\[[^\]]*\]")
_AMASS = re.compile(rf"(\[[\w .-]+\]\s*)?({_NAME})(\s+(?:{_ADDRESSES}|N/A))?")
_AMASS_RELATION = re.compile(r"(.{1,300}) \((\w+)\) --> (\w+) --> (.{1,300}) \((\w+)\)")
_LISTED = re.compile(rf"{_NAME}|{_ADDRESS}")
_LOG_LEVELS = ("[INF]", "[WRN]", "[ERR]", "[DBG]", "[FTL]")


class Report(NamedTuple):
    """The `values` belong to whichever target the `host` does. An address has no other way to belong to one."""

    tool: str
    host: str
    values: Sequence[tuple[str, str]] = ()
    # Why the tool's own words rule it out.
    left_out: str = ""


def _host(tool: str, name: str, *leads_to: object) -> list[Report]:
    """A name with the addresses and further names that it leads to, which may be other people's."""
    others = [text for each in leads_to for text in _texts(each)]
    own = [("ip" if _IS_ADDRESS(name) else "hostname", name), *(("ip", text) for text in others if _IS_ADDRESS(text))]
    names = [Report(tool, text, [("hostname", text)]) for text in others if not _IS_ADDRESS(text)]
    return [Report(tool, name, own), *names]


def _url(tool: str, url: str, *leads_to: object) -> list[Report]:
    return [*_host(tool, url_host(url), *leads_to), Report(tool, url_host(url), [("url", url)])]


def _email(tool: str, address: str) -> Report:
    return Report(tool, address.rpartition("@")[2], [("email", address)])


def _texts(value: object) -> list[str]:
    """Of a JSON list, or of a cell that holds a list as JSON, as Go prints one, or joined by commas."""
    if isinstance(value, str):
        return [word for word in re.findall(r"[^\s,\[\]\"]+", value) if word not in ("null", "<nil>", "N/A")]
    return [each for each in value if isinstance(each, str)] if isinstance(value, list) else []


def _objects(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def read_text(line: str) -> list[Report] | None:
    """None if no tool writes such a line."""
    if match := _URL.fullmatch(line):
        # The brackets have no labels, and a page's title can look like any of them.
        failed = (match[2] or "").lstrip().startswith("[FAILED]")
        return [Report("httpx", url_host(match[1]), left_out="unanswered")] if failed else _url("httpx", match[1])
    if match := _SUBFINDER.fullmatch(line):
        return _host("subfinder", match[1])
    if (match := _DNSX.fullmatch(line)) and (match[2] or match[3]):
        name, word, answer = match.groups("")
        if word and not answer and word != "NOERROR":
            return [Report("dnsx", name, left_out="unanswered")]
        is_a_host = word in ("", "A", "AAAA", "CNAME", "MX", "NS", "PTR") and bool(_LISTED.fullmatch(answer))
        return _host("dnsx", name, answer if is_a_host else None)
    if (match := _AMASS.fullmatch(line)) and (match[1] or match[3]) and not line.startswith(_LOG_LEVELS):
        return _host("amass", match[2], match[3])
    if match := _AMASS_RELATION.fullmatch(line):
        left, left_type, relation, right, right_type = match.groups()
        is_a_host = right_type == "FQDN" or relation in ("a_record", "aaaa_record")
        return _host("amass", left, right if is_a_host else None) if left_type == "FQDN" else []
    words = re.findall(r"[^\s,;\"']+", re.split(r"\s#", line, maxsplit=1)[0])
    names = [word for word in words if _IS_NAME(word)]
    addresses = [word for word in words if _IS_ADDRESS(word) and BUILT_IN["ip"].normalise(word)]
    is_row = len(names) == len(addresses) == 1
    if all(map(_LISTED.fullmatch, words)):
        words = names + addresses if is_row and len(words) == 2 else words
        return _host(NAME_LIST, words[0], words[1:]) if words else []
    # A spreadsheet may have moved its columns or added some. A sentence has spaces where it has separators.
    is_table = len(words) == 3 or len(re.findall(r"[,;\t]", line)) >= 2
    return _host("subfinder", names[0], addresses) if is_row and is_table else None


def read_object(data: Any) -> list[Report] | None:
    """None if no tool writes such JSON."""
    match data:
        case {"type": str(kind), "scope_distance": distance}:
            return _bbot(kind, data.get("data") or data.get("data_json"), distance, data.get("resolved_hosts"))
        case {"url": str()} if not {"status_code", "status-code", "failed"}.isdisjoint(data):
            return _httpx(data)
        case {"host": str(name)} if "resolver" in data or "status_code" in data:
            return _dnsx(name, data)
        case {"host": str(name)} if "source" in data or "sources" in data:
            return _host("subfinder", name, data.get("ip"))
        case {"name": str(name), "domain": str()}:
            return _host("amass", name, [each.get("ip") for each in _objects(data.get("addresses"))])
        case {"domains": list(domains)} if any("names" in each for each in _objects(domains)):
            names = [name for each in _objects(domains) for name in _objects(each.get("names"))]
            return [report for name in names for report in read_object(name) or ()]
        case {"shodan": _} | {"hosts": list()}:
            return list(_theharvester(data))
        case str(line):
            return read_text(line.strip())
    return None


def is_header(cells: Sequence[str]) -> bool:
    return read_row(dict.fromkeys(cells, "")) is not None


def read_row(row: Mapping[str, str]) -> list[Report] | None:
    """A row of CSV, by its headings in snake case."""
    match row:
        case {"event_type": kind, "event_data": value}:
            return _bbot(kind, value, row.get("scope_distance"), row.get("ip_address"))
        case {"url": _, "status_code": _}:
            return _httpx(row)
    return None


def _httpx(data: Mapping[str, Any]) -> list[Report]:
    if str(data.get("failed")).lower() == "true":
        return [Report("httpx", url_host(data["url"]), left_out="unanswered")]
    # `host` is the address in some versions, and the name again in others.
    return _url("httpx", data["url"], *(data.get(key) for key in ("host", "host_ip", "a", "aaaa", "cname", "cnames")))


def _dnsx(name: str, data: Mapping[str, Any]) -> list[Report]:
    aliases = _texts(data.get("cname"))
    # With a CNAME, NXDOMAIN is about the end of the chain: the name exists, and dangles.
    if data.get("status_code", "NOERROR") != "NOERROR" and not aliases:
        return [Report("dnsx", name, left_out="unanswered")]
    # `a` can hold the addresses of mail and name servers too. The records say whose each one is.
    owners = {each.lower() for each in (name, *aliases)}
    records = [record.split() for record in _texts(data.get("all")) if record.strip()]
    foreign = {fields[-1] for fields in records if fields[0].lower().rstrip(".") not in owners}
    own = {fields[-1] for fields in records if fields[0].lower().rstrip(".") in owners}
    addresses = [each for key in ("a", "aaaa") for each in _texts(data.get(key)) if each in own or each not in foreign]
    is_mixed = not records and (data.get("mx") or data.get("ns"))
    return _host("dnsx", name, None if is_mixed else addresses, aliases, *map(data.get, ("mx", "ns", "ptr")))


def _bbot(kind: str, value: object, distance: object, resolved: object) -> list[Report]:
    if isinstance(value, dict):
        value = value.get(kind, value)
    if isinstance(value, dict):
        value = value.get("url")
    if not isinstance(value, str):
        return []
    match kind:
        case "DNS_NAME" | "DNS_NAME_UNRESOLVED" | "IP_ADDRESS":
            reports = _host("bbot", value, resolved)
        case "OPEN_TCP_PORT":
            reports = _host("bbot", url_host(value), resolved)
        case "URL":
            reports = _url("bbot", value, resolved)
        case "EMAIL_ADDRESS":
            reports = [_email("bbot", value)]
        case _:
            return []
    is_distant = re.search("[1-9]", str(distance))
    return [Report("bbot", reports[0].host, left_out="out-of-scope")] if is_distant else reports


def _theharvester(data: Mapping[str, Any]) -> Iterator[Report]:
    # What follows the first colon is addresses, and never a port.
    hosts = [entry.partition(":") for key in ("hosts", "vhosts") for entry in _texts(data.get(key))]
    for name, _, addresses in hosts:
        yield from _host("theharvester", name, [each for each in _texts(addresses) if _LISTED.fullmatch(each)])
    for url in (*_texts(data.get("interesting_urls")), *_texts(data.get("urls"))):
        yield from _url("theharvester", url)
    yield from (_email("theharvester", address) for address in _texts(data.get("emails")))
    asked = re.search(r"(?:^|\s)(?:-d|--domain)[ =](\S+)", str(data.get("cmd")))
    untied = [(kind, value) for kind in ("ip", "asn") for value in _texts(data.get(f"{kind}s"))]
    if untied and (asked or hosts):
        yield Report("theharvester", asked[1] if asked else hosts[0][0].removeprefix("*."), untied)
