"""A stand-in for every registry. The providers' `StandIn` serves it, and its `environment()` points runs here.

    providers.registry.register("example.com", expires_at=tomorrow, statuses=["client hold"])
    providers.registry.forget("lapsed.example")                  # 404
    providers.script("rdap", Answer(503), target="example.org")  # a fault, as for any provider

Until told otherwise, every domain is locked and expires in 2099. An answer is repeated for most of a day, so a test
that wants the registry asked again deletes the rows of `RegistryAnswer`, or moves the clock.
"""

from datetime import UTC, datetime

from tests.support.providers.answer import Answer

CONTACT = "Robin Holder"


def _entity(role, name):
    return {"roles": [role], "vcardArray": ["vcard", [["version", {}, "text", "4.0"], ["fn", {}, "text", name]]]}


def record(
    domain,
    *,
    registrar="Example Registrar",
    expires_at=datetime(2099, 3, 2, 10, tzinfo=UTC),
    statuses=("client transfer prohibited",),
    name_servers=("NS1.DNS.EXAMPLE", "NS2.DNS.EXAMPLE"),
):
    events = {"registration": datetime(2014, 3, 2, 10, tzinfo=UTC), "expiration": expires_at}
    return {
        "objectClassName": "domain",
        "ldhName": domain.upper(),
        "status": list(statuses),
        "events": [{"eventAction": action, "eventDate": at.isoformat()} for action, at in events.items() if at],
        "entities": [_entity("registrant", CONTACT), _entity("registrar", registrar)],
        "nameservers": [{"ldhName": name} for name in name_servers],
    }


class Registry:
    def __init__(self):
        self._records = {}

    def register(self, domain, **facts):
        """Takes the keywords of `record`."""
        self._records[domain] = record(domain, **facts)

    def forget(self, domain):
        self._records[domain] = Answer(404, "<html>Not found</html>")

    def target(self, request):
        return request.path.removeprefix("/domain/")

    def answer(self, request, *_):
        return self._records.get(request.target) or record(request.target)
