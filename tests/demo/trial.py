"""`python -m tests.demo.trial` starts the demo, signs in and looks at its pages. It is too slow for `make test`."""

import re
import subprocess
import sys

import lxml.html
import requests

from tests.demo.__main__ import NOTICE
from tests.support.installation import wait_for

SOMETHING_ON = {
    "/": "Shops",
    "/problems/?check=takeover": "promo.acorn-shop.example",
    "/problems/?check=registration-hold": "copse-events.example",
    "/problems/?check=certificate-expiring": "status.larkfield-cloud.example",
    "/problems/?state=accepted": "mail.larkfield.example",
    "/problems/?state=resolved": "cdn.tern.example",
    "/unanswered/": "bramble-uk.example",
    "/assets/?liveness=wildcard": "review.heron-labs.example",
    "/targets/larkfield-cloud.example/": "Made-up Authority",
    "/targets/?tag=shop": "Shop team",
    "/changes/?muted=true": "preview.tern.example",
    "/review/?review=investigate": "grafana.",
    "/report/": "checks planned",
    "/alerts/": "Weekly report for shop",
    "/schedules/": "Shops",
    "/runs/": ".example",
    "/changes/": ".example",
    "/assets/": ".example",
}


def look_at(url, password):
    with requests.Session() as session:
        session.trust_env = False
        sign_in = session.get(url)
        assert NOTICE in sign_in.text
        fields = dict(lxml.html.fromstring(sign_in.text).forms[-1].fields)
        session.post(sign_in.url, fields | {"username": "demo", "password": password}).raise_for_status()
        unchecked = "the first check has yet to end"
        assert unchecked in session.get(url).text
        wait_for(lambda: unchecked not in session.get(url).text, "the first check of the other domains", 900, pause=3)
        for path, something in SOMETHING_ON.items():
            text = lxml.html.fromstring(session.get(url + path).text).text_content()
            assert NOTICE in text, f"{path} is not labelled as a demo"
            assert something in text, f"{path} has nothing to show"


if __name__ == "__main__":
    with subprocess.Popen([sys.executable, "-m", "tests.demo"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            said = "".join(demo.stdout.readline() for _ in range(3))
            found = re.search(r"(http://\S+).*password (\S+)", said, re.DOTALL)
            assert found, f"The demo did not start: {said}"
            look_at(*found.groups())
        finally:
            demo.terminate()
    print("The demo works.")
