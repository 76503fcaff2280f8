"""A real run with web and takeover, from the sites to the run's page and its exports."""

import json

import pytest
import trustme
from playwright.sync_api import expect

from runs.exchange.exporting import export_run
from tests.support.browser import check_page, sign_in
from tests.support.certificates import serving
from tests.support.dns import DnsServer
from tests.support.people import make_user
from tests.support.site import Reply, Site
from tests.support.work import finished_run

pytestmark = pytest.mark.django_db(databases="__all__", transaction=True)

ZONE = {
    "example.com": "A 127.0.0.1",
    "docs.example.com": "CNAME docs.github.io",
    "docs.github.io": "A 127.0.0.1",
    "intranet.example.com": "A 127.0.0.2",
    "shop.example.com": "CNAME shop.azurewebsites.net",
}


def front_page(request):
    if request.headers["Host"].startswith("docs."):
        return Reply("<title>Site not found</title>There isn't a GitHub Pages site here.", 404)
    return "<title>Tools &lt;b&gt;and&lt;/b&gt; more</title>"


def test_sites_and_takeover_checks_are_shown_worst_first_and_exported(
    live_server, page, configure, providers, tmp_path
):
    authority = trustme.CA(organization_name="Example CA")
    authority.cert_pem.write_to_path(bundle := tmp_path / "authority.pem")
    providers.hosts("crtsh", "example.com", [name for name in ZONE if name.endswith(".example.com")])
    tls = serving(authority, "example.com")
    with DnsServer(ZONE) as dns, Site({"/": front_page}, tls=tls) as https, Site({"/": front_page}) as http:
        configure(
            HARVESTVIEW_DNS_RESOLVERS=dns.address,
            HARVESTVIEW_ALLOW_NETWORKS="127.0.0.1",
            HARVESTVIEW_WEB_PORTS=f"{https.port},{http.port}",
            REQUESTS_CA_BUNDLE=str(bundle),
        )
        run = finished_run(web=True, takeover=True, authorization={"activity": "P2", "targets": ["example.com"]})
    assert run.evidence_status == "complete"

    sign_in(page, live_server.url, make_user("administrator"))
    page.goto(f"{live_server.url}/runs/{run.id}/")
    rows = page.locator("#evidence tbody tr")
    page.get_by_role("link", name="Sites").click()
    expect(rows).to_contain_text(["for another name", "Tools <b>and</b> more", "not contacted"])
    check_page(page)
    page.get_by_role("link", name="Takeover checks").click()
    expect(rows).to_contain_text(["unused name at GitHub Pages", "does not exist at Microsoft Azure", "no sign"])
    check_page(page)
    page.goto(f"{page.url.partition('#')[0]}?q=azure")
    expect(rows).to_have_count(1)

    def exported(format):
        return [json.loads(line) for line in b"".join(export_run(run, format).content).splitlines()]

    assert exported("jsonl")[0]["counts"] == {"hostname": 3, "site": 3, "takeover": 3}
    summary, *findings = exported("theharvester")
    assert summary["counts"] == {"hostname": 3, "takeover": 3}
    assert [each["details"]["status"] for each in findings[3:]] == ["indicator", "no-indicator", "indicator"]
