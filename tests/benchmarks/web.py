"""The web action as a real run over 1,000 hosts, of which a tenth take connections on both ports and never answer."""

import tempfile
from collections import Counter
from contextlib import ExitStack

import trustme

from runs.engine import forkserver
from tests.benchmarks.harness import Stopwatch, installation, report, use_databases_of
from tests.support.certificates import serving
from tests.support.raw_site import raw_site
from tests.support.site import Site

TARGET = "example.com"
NAMES = [f"h{number}.{TARGET}" for number in range(1000)]
HANGING = "127.0.0.2"


def measure():
    authority = trustme.CA()
    with ExitStack() as stack:
        bundle = stack.enter_context(tempfile.NamedTemporaryFile())
        authority.cert_pem.write_to_path(bundle.name)
        https = stack.enter_context(Site({"/": "<title>Hello</title>"}, tls=serving(authority, f"*.{TARGET}")))
        stack.enter_context(raw_site(address=HANGING, port=https.port))
        http = stack.enter_context(raw_site(address=HANGING))
        settings = {
            "HARVESTVIEW_ALLOW_NETWORKS": "127.0.0.0/8",
            "HARVESTVIEW_WEB_PORTS": f"{https.port},{http.port}",
            "REQUESTS_CA_BUNDLE": bundle.name,
        }
        site = stack.enter_context(installation(**settings))
        site.dns.zone |= {name: f"A {https.address if n % 10 else HANGING}" for n, name in enumerate(NAMES)}
        site.providers.hosts("crt-name", TARGET, NAMES)
        use_databases_of(site)
        from tests.support.work import finished_run

        authorization = {"activity": "P2", "targets": [TARGET]}
        with forkserver.running(), Stopwatch() as watch:
            run = finished_run(TARGET, sources=["crt-name"], limit=10_000, web=True, authorization=authorization)
        sites = run.findings.filter(type="site").values_list("details", flat=True)
        outcomes = Counter(details.get("status") or details["cause"] for details in sites)
        assert (run.evidence_status, outcomes) == ("complete", {200: 900, "timeout": 100}), outcomes
        report("The web action on 1,000 hosts, of which 100 hang (SQLite)", watch.seconds, "s", at_most=120)


if __name__ == "__main__":
    measure()
