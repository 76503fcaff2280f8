"""`make demo`: the real product in a throwaway folder, with a made-up history and stand-ins for every provider."""

import argparse
import secrets
import signal
from contextlib import ExitStack, contextmanager, suppress

import trustme

from tests.benchmarks.harness import use_databases_of
from tests.demo import estate
from tests.support.installation import Installation
from tests.support.pages import LOOPBACK
from tests.support.site import Site

NOTICE = "Demo: every domain, provider and finding here is made up, and it is all deleted when you stop it."


@contextmanager
def made_up_installation(**history):
    """Gives the installation, not yet started, and its administrator's password."""
    settings = LOOPBACK | {"HARVESTVIEW_NOTICE": NOTICE, "HARVESTVIEW_SITE_RATE": "unlimited"}
    with ExitStack() as stack:
        authority, site = trustme.CA(organization_name="Made-up Authority"), stack.enter_context(Site())
        secure = stack.enter_context(Site({"/": estate.front_page}, tls=estate.certificates(authority)))
        settings["HARVESTVIEW_WEB_PORTS"] = f"{secure.port},{site.port}"
        settings["REQUESTS_CA_BUNDLE"] = stack.enter_context(authority.cert_pem.tempfile())
        installation = stack.enter_context(Installation(**settings, HARVESTVIEW_DNS_RATE="unlimited"))
        use_databases_of(installation)
        from harvestview.access import users
        from harvestview.lib.audit import SYSTEM
        from tests.demo.history import live_through

        password = secrets.token_urlsafe(9)
        users.add("demo", password, "administrator", SYSTEM)
        live_through(installation.providers, installation.dns, site, **history)
        yield installation, password


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", default="0", help="default: any free one")
    port = parser.parse_args().port
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print("Making two weeks of history. Some 190 more domains then get their first check while you watch.", flush=True)
    with suppress(KeyboardInterrupt), made_up_installation() as (installation, password):
        from tests.demo.history import check_the_other_domains, fill_the_other_pages

        fill_the_other_pages()
        server = installation.start("serve", "--port", port)
        check_the_other_domains()
        print(
            f"The demo is at {server.url} (Ctrl-C stops it)\nSign in as demo, with the password {password}", flush=True
        )
        server.process.wait()
