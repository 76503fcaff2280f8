from harvestview.lib.targets import is_address
from runs.engine.execution import Execution
from runs.engine.sources.source import Source
from runs.engine.stop import Stop


def _collect(execution: Execution) -> None:
    addresses = [execution.target] if is_address(execution.target) else _resolve(execution)
    for address in addresses:
        reply = execution.http.get(f"/{address}", accept=(404,))
        if reply.status != 404:
            _, names = reply.listing("hostnames", beside="ip")
            execution.add("ip", address)
            execution.add_all("hostname", names)
        elif not reply.mentions('"detail"'):
            raise Stop("http-404", f"{reply.sender} answered with HTTP 404.")


def _resolve(execution: Execution) -> list[str]:
    # Imported here so that reading the registry does not load dnspython.
    from runs.engine.dns.resolver import Resolver

    resolver = Resolver(execution)
    resolution = resolver.resolve(execution.target)
    resolver.report_failures([execution.target])
    return [*resolution.a, *resolution.aaaa]


SOURCE = Source(
    name="shodanInternetDB",
    title="Shodan InternetDB",
    description="Names that Shodan has seen at the target's own addresses.",
    url="https://internetdb.shodan.io",
    collect=_collect,
    activity="P1",
    target_kinds=("domain", "ip"),
    result_types=("hostname", "ip"),
)
