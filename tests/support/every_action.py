"""A run's options as theHarvester writes them, and a small estate on loopback that gives each action something."""

from contextlib import contextmanager

from tests.support.dns import DnsServer
from tests.support.providers import KEY, Answer
from tests.support.raw_site import closed_port
from tests.support.site import Reply, Site

ADDRESS = "192.0.2.10"
PERMIT = {"activity": "P2", "targets": ["example.com"]}


def _front_page(request):
    is_hidden = request.headers["Host"].startswith("intranet.")
    return Reply("Staff only", 401) if is_hidden else "<title>Welcome</title>"


@contextmanager
def every_action(providers, configure):
    """Gives every request field that theHarvester has, with each action switched on.

    The address that Shodan and RouteViews know is only ever a source's finding, so nothing connects to it.
    """
    zone = dict.fromkeys(["example.com", "shop.example.com", "api.shop.example.com"], "A 127.0.0.1")
    zone["old.shop.example.com"] = "CNAME gone.vendor.test"
    providers.hosts("crtsh", "example.com", ["shop.example.com"])
    providers.script("hackertarget", Answer(body=f"shop.example.com,{ADDRESS}\n"))
    providers.networks.ports[ADDRESS] = [443]
    providers.networks.announced["192.0.2.0/24"] = [64500]
    with DnsServer(zone) as dns, Site({"/": _front_page, "/openapi.json": "{}"}) as site, closed_port() as https:
        configure(
            HARVESTVIEW_SOURCE_SHODAN_KEY=KEY,
            HARVESTVIEW_ALLOW_NETWORKS="127.0.0.1",
            HARVESTVIEW_WEB_PORTS=f"{https.port},{site.port}",
            HARVESTVIEW_SITE_RATE="unlimited",
            HARVESTVIEW_DNS_RATE="unlimited",
        )
        yield {
            "target": "example.com",
            "sources": ["crtsh", "hackertarget"],
            "limit": 100,
            "start": 0,
            "source_workers": 2,
            "deadline_seconds": 900,
            "proxies": False,
            "no_hosts": False,
            "dns_brute": True,
            "dns_lookup": True,
            "dns_resolve": True,
            "dns_resolvers": [dns.address],
            "dns_recursive_depth": 2,
            "dns_recursive_query_limit": 5000,
            "dns_recursive_runtime_seconds": 600.0,
            "routeviews": True,
            "shodan": True,
            "screenshot": True,
            "takeover": True,
            "api_scan": True,
            "api_scan_paths": ["/openapi.json", "/api/a,b"],
            "vhost": True,
            "vhost_endpoint": site.url(),
            "vhost_candidates": ["intranet.example.com"],
            "vhost_request_limit": 50,
            "vhost_runtime_seconds": 600.0,
            "vhost_timeout_seconds": 60.0,
            "vhost_concurrency": 2,
            "vhost_insecure": True,
        }
