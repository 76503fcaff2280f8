"""A stand-in for RouteViews and for Shodan's hosts. The providers' `StandIn` serves it.

providers.networks.ports["192.0.2.10"] = [22, 443]           # Shodan knows no other address
providers.networks.announced["192.0.2.0/24"] = [64500]       # each prefix with its origins
providers.script("routeviews", Answer(503), target="64500")  # a fault for one address or AS number
"""

from ipaddress import ip_address, ip_network

from tests.support.providers.answer import Answer

ORGANISATION = "Larkfield Example Ltd"
SEEN_AT = "2020-01-05T10:00:00+01:00"


def peer(number=64501, **changes):
    route = {"collector": "collector.example", "as_path": f"{number} 64500", "communities": "", "timestamp": SEEN_AT}
    return route | {"peer_asn": number, "peer_addr": "198.51.100.1"} | changes


class Networks:
    def __init__(self):
        self.ports = {}
        self.announced = {}

    def target(self, request):
        return request.query.get("asn") or request.path.rpartition("/")[2].partition("%2F")[0]

    def answer(self, request, *_):
        subject = request.target
        if request.source == "shodan":
            if subject not in self.ports:
                return Answer(404, {"error": "No information available for that IP."})
            banners = [{"port": port, "transport": "tcp"} for port in self.ports[subject]]
            return {"ip_str": subject, "asn": "AS64500", "org": ORGANISATION, "data": banners}
        if "/prefix/" in request.path:
            return [
                {"prefix": prefix, "origin_asn": origin, "rpki_state": "valid", "reporting_peers": [peer()]}
                for prefix, origins in self.announced.items()
                for origin in origins
                if ip_address(subject) in ip_network(prefix)
            ]
        own = [prefix for prefix, origins in self.announced.items() if int(subject) in origins]
        if "/asn/" in request.path:
            return own
        return {subject: {"timestamp": SEEN_AT, "prefix": [{prefix: "notfound"} for prefix in own]}} if own else {}
