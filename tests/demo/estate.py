"""Some 190 made-up domains, as untidy as those of a company that has bought others, and a few sites with TLS."""

from datetime import UTC, datetime, timedelta
from itertools import product
from random import Random

from tests.support.certificates import self_signed, serving
from tests.support.dns import SERVFAIL
from tests.support.providers import Answer
from tests.support.site import Reply

SOURCES = ["rapiddns", "shodanct"]
_NAMES = "acorn bramble copse dunlin fennel gorse heron ivy juniper kestrel linnet marram nettle osprey plover quince"
_TRADES = ("", "-bank", "-books", "-careers", "-events", "-foods", "-group", "-hotels", "-labs", "-pay", "-shop", "-uk")
DOMAINS = [f"{name}{trade}.example" for name, trade in product(_NAMES.split(), _TRADES)]
_LABELS = "api app autodiscover beta blog cdn crm dev ftp git help intranet jobs m news old portal sso test vpn webmail"
APEX = ['TXT "v=spf1 -all"', "NS ns1.dns.test", "MX 10 mx.mail.test"]
_ELSEWHERE = dict.fromkeys(("ns1.dns.test", "mx.mail.test", "edge.cdn.test", "cdn.test"), "A 198.51.100.7")
_ELSEWHERE |= {"azurewebsites.net": "A 198.51.100.8"}

# The only target whose sites are contacted. All of its names are on loopback.
CLOUD = "larkfield-cloud.example"
_SITES = {"": "Larkfield Cloud", "www.": "Larkfield Cloud", "app.": "Sign in", "status.": "All systems go"}
_SITES |= {"billing.": "Billing", "wiki.": "Staff wiki", "printer.": "Printer <b>setup</b>"}


def populate(providers, dns):
    """Most names that the providers list are long dead."""
    dns.zone |= _ELSEWHERE
    listed = {}
    for index, domain in enumerate(DOMAINS):
        chance = Random(domain)
        labels = ["www", *chance.sample(_LABELS.split(), chance.choice([0, 0, 1, 2, 3, 5, 12]))]
        address = f"A 203.0.113.{1 + index % 40}"
        dns.zone[domain] = [address, *(APEX[1:] if index % 9 == 4 else APEX)]
        for label in labels:
            if label == "www" or chance.random() < 0.3:
                dns.zone[f"{label}.{domain}"] = chance.choice([address, address, "CNAME edge.cdn.test"])
        listed[domain] = [f"{label}.{domain}" for label in labels]
    for name, records in _odd_names().items():
        listed[".".join(name.split(".")[-2:])].append(name)
        dns.zone[name] = records
    dns.zone["*.review.heron-labs.example"] = "A 203.0.113.99"
    listed["heron-labs.example"] += [f"pr-{number}.review.heron-labs.example" for number in range(400, 430)]
    for source, (domain, names) in product(SOURCES, listed.items()):
        providers.hosts(source, domain, names)
    _spoil_domains(providers, dns)

    providers.hosts("crtsh", CLOUD, [label + CLOUD for label in _SITES if label])
    dns.zone |= {label + CLOUD: "A 127.0.0.1" for label in _SITES} | {CLOUD: ["A 127.0.0.1", *APEX]}


def _odd_names():
    odd = {
        "promo.acorn-shop.example": "CNAME acorn-promo.azurewebsites.net",
        "summer-sale-2019.campaigns.eu-west.marketing.juniper-hotels.example": "CNAME landing.retired.cdn.test",
        "db.dunlin-pay.example": "A 10.20.0.14",
        "nas.ivy-group.example": ["A 192.168.1.20", "AAAA fd00::20"],
        "lab.osprey-labs.example": SERVFAIL,
    }
    return odd | {f"static.{domain}": f"CNAME {domain.partition('.')[0]}.old.cdn.test" for domain in DOMAINS[7::31]}


def _spoil_domains(providers, dns):
    dns.zone["gorse-uk.example"] = [*APEX, "NS ns2.old.dns.test"]
    dns.zone["nettle-foods.example"] = [*APEX, "MX 20 backup.old.mail.test"]
    for name in [name for name in dns.zone if name.endswith("copse-events.example")]:
        del dns.zone[name]
    providers.registry.forget("copse-events.example")
    providers.registry.register("plover-books.example", statuses=["client hold"])
    for days, domain in ((6, "kestrel-bank.example"), (19, "linnet.example")):
        providers.registry.register(domain, expires_at=datetime.now(UTC) + timedelta(days=days))
    for source, domain in product(SOURCES, ("bramble-uk.example", "quince-careers.example")):
        providers.script(source, Answer(404), target=domain)


def certificates(authority):
    """The `tls` of the one server behind all of CLOUD's names."""
    usual = serving(authority, CLOUD, *(f"{label}.{CLOUD}" for label in ("www", "app")), days_old=40)
    others = {
        f"status.{CLOUD}": serving(authority, f"status.{CLOUD}", days_left=8, days_old=82),
        f"billing.{CLOUD}": serving(authority, f"billing.{CLOUD}", days_left=-3, days_old=93),
        f"printer.{CLOUD}": self_signed(f"printer.{CLOUD}"),
    }
    usual.sni_callback = lambda socket, name, _: setattr(socket, "context", others.get(name, usual))
    return usual


def front_page(request):
    label = request.headers["Host"].partition(CLOUD)[0]
    return Reply(f"<title>{_SITES.get(label, '').replace('<', '&lt;')}</title>", 401 if label == "wiki." else 200)
