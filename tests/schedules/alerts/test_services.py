"""Digests as Apprise's own plugins send them, to listeners on loopback."""

import html
import re

import apprise
import pytest

from schedules.alerts import channels, outbox
from tests.schedules.alerts.conftest import Listener
from tests.schedules.alerts.test_digests import LINK, change, digest, previews, problem
from tests.support.site import Reply
from tests.support.work import ALICE

pytestmark = pytest.mark.django_db(databases="__all__")

SLACK = "slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ"
# Each service's URL, its limit, and where its request has the text.
SERVICES = {
    "slack": (SLACK, 35_000, lambda sent: sent["attachments"][0]["text"]),
    "slack with blocks": (
        f"{SLACK}?blocks=yes",
        3000,
        lambda sent: sent["attachments"][0]["blocks"][1]["text"]["text"],
    ),
    "teams": (
        "workflows://127.0.0.1:{tls}/workflow/signature?image=no",
        1000,
        lambda sent: sent["attachments"][0]["content"]["body"][-1]["text"],
    ),
    "discord": (f"discord://{'1' * 24}/{'t' * 64}", 2000, lambda sent: sent["content"]),
    "telegram": ("tgram://123456789:abcdefg_hijklmnop/100", 4096, lambda sent: sent["text"]),
    "mattermost": ("mmost://127.0.0.1:{plain}/token", 4000, lambda sent: sent["text"]),
}


@pytest.fixture(params=SERVICES)
def sent(request, listener, monkeypatch, tls):
    """Sends a digest to one service, and gives the lines that its reader sees."""
    url, limit, text_of = SERVICES[request.param]
    # Slack, Discord and Telegram have their addresses on their plugins' classes.
    plugin = type(apprise.Apprise.instantiate(url.format(plain=1, tls=1)))
    for address in ("webhook_url", "api_url", "notify_url"):
        monkeypatch.setattr(plugin, address, listener.url("/service"), raising=False)
    if request.param == "telegram":
        listener.fallback = Reply('{"ok": true, "result": {}}')

    def sent(changes, problems=()):
        channel = channels.add("chat", "apprise", url.format(plain=listener.port, tls=secure.port), ALICE)
        outbox.add(digest(changes, problems), [channel])
        outbox.deliver()
        assert channel.deliveries.get().state == "sent"
        (message,) = listener.received + secure.received
        sent.message, text = message, text_of(message)
        assert len(text) <= limit
        return html.unescape(re.sub(r"[\\`]", "", text)).replace("\xa0", " ").splitlines()

    with Listener(fallback=Reply("ok"), tls=tls) as secure:
        yield sent


def test_a_long_digest_fits_in_whole_lines_and_ends_with_the_rest_and_the_link(sent):
    crowd = previews(1200, "a-long-and-generated-name-{}")
    *shown, rest, link = sent([*crowd, *previews(150, live=True), change("vpn", live=True)])
    first, second, *others = (line for line in shown if "example.com" in line)
    assert first == "New live hostname of example.com: vpn.example.com (first reported by crtsh)"
    assert second == "*.review.example.com: 150 new, live"
    assert len(others) >= 5
    assert all(line.endswith("(first reported by crtsh)") for line in others)
    assert (rest, link) == (f"And {1200 - len(others):,} more changes.", LINK)


@pytest.mark.parametrize("sent", ["slack", "slack with blocks", "teams"], indirect=True)
def test_slack_gets_an_attachment_and_teams_an_adaptive_card_each_with_the_title(sent, request):
    sent([change("vpn")])
    (attachment,), service = sent.message["attachments"], request.node.callspec.params["sent"]
    if service == "teams":
        assert sent.message["type"] == "message"
        assert attachment["contentType"] == "application/vnd.microsoft.card.adaptive"
        assert attachment["content"]["type"] == "AdaptiveCard"
        title = attachment["content"]["body"][0]["text"]
    else:
        title = attachment["title"] if service == "slack" else attachment["blocks"][0]["text"]["text"]
    assert title == "Watch: 1 new"


@pytest.mark.parametrize("sent", ["mattermost", "slack"], indirect=True)
def test_a_chat_shows_harvestview_as_the_sender(sent):
    sent([change("vpn")])
    assert "HarvestView" in (sent.message.get("username"), sent.message.get("attachments", [{}])[0].get("footer"))


def test_problems_fit_and_what_has_no_room_is_counted(sent):
    problems = [problem(f"name-{index}", f"check-{index // 4}") for index in range(400)]
    *shown, rest, link = sent([change("vpn")], [*problems, problem("worst", "takeover", "critical")])
    first, *others = (line for line in shown if "example.com" in line)
    assert first == "Critical: takeover. worst.example.com fails."
    assert (rest, link) == (f"And {400 - len(others)} more problems and 1 more change.", LINK)


def test_text_that_grows_when_it_is_escaped_still_fits(sent):
    *_, rest, link = sent([change("", type="record", value=f"{index} {'<&>.' * 25}") for index in range(80)])
    assert (rest.endswith("more changes."), link) == (True, LINK)
