import json
import re

import requests

from tests.support.installation import Installation, wait_for
from tests.support.postgres import free_port

PUBLIC = "https://harvestview.example.com"


def test_the_deployment_checks_pass_with_an_https_address(installation):
    checked = installation.command("check", "--deploy", "--fail-level", "WARNING", HARVESTVIEW_PUBLIC_URL=PUBLIC)
    assert checked.returncode == 0, checked.stderr


def test_behind_a_tls_proxy_with_json_logs():
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with (
        Installation(HARVESTVIEW_PUBLIC_URL=PUBLIC, HARVESTVIEW_LOG_FORMAT="json") as site,
        requests.Session() as proxy,
    ):
        server = site.start("serve", "--port", str(port))
        site.url, proxy.trust_env = url, False
        proxy.headers.update({"Host": "harvestview.example.com", "Origin": PUBLIC})

        page = proxy.get(server.first_account_url.replace(PUBLIC, url), allow_redirects=False)
        assert page.status_code == 200
        assert "max-age=" in page.headers["Strict-Transport-Security"]
        assert "Secure" in page.headers["Set-Cookie"]

        def fail_to_sign_in(client):
            form = {"username": "ada", "password": "wrong", "csrfmiddlewaretoken": page.cookies["harvestview_csrf"]}
            headers = {"X-Forwarded-For": client, "Cookie": f"harvestview_csrf={form['csrfmiddlewaretoken']}"}
            return proxy.post(f"{url}/sign-in/", form, headers=headers).status_code

        # Only the last address is the proxy's word. A client can make up those before it.
        assert [fail_to_sign_in(f"192.0.2.{attempt}, 198.51.100.1") for attempt in range(5)][-1] == 429
        assert fail_to_sign_in("198.51.100.2") == 200

        run_id = site.api("POST", "/runs", {"target": "example.com", "sources": ["crtsh"]})["run_id"]
        wait_for(lambda: re.search(rf'{run_id}.*"completed".*\n', server.output), "the run's last line")
        lines = [json.loads(line) for line in server.output.splitlines() if run_id in line]
        assert {line["status"] for line in lines if line["run_id"] == run_id} == {"queued", "running", "completed"}
        assert proxy.get(f"{url}/healthz").status_code == 200
