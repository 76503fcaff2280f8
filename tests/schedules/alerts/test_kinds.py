import json
import re
from pathlib import Path

import pytest
from django.db.models.functions import Now
from django.urls import reverse

from schedules.alerts import messages, outbox
from schedules.alerts.models import Delivery

# One alert of each kind, with the title and the lines that 1.0.0 gave it.
STORED = [json.loads(line) for line in Path(__file__).with_name("stored_by_1.0.0.jsonl").read_text().splitlines()]


def test_the_manual_has_a_row_for_every_kind_and_names_its_payload():
    manual = (Path(__file__).parents[3] / "docs/alerts.md").read_text()
    table = manual.partition("| `type` | When |")[2].partition("\n\n")[0]
    names = [name for row in table.splitlines()[1:] for name in re.findall("`(.+?)`", row.split("|")[1])]
    assert sorted(names) == sorted(messages.KINDS)
    webhook = set(re.findall(r'[`"](\w+)[`"]', manual.partition("## Webhook format")[2]))
    assert {field for kind in messages.KINDS.values() for field in kind.model_fields} <= webhook


@pytest.mark.django_db(databases="__all__")
@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["alert"]["type"])
def test_an_alert_that_was_stored_by_1_0_0_is_shown_and_sent(stored, webhook, listener, operator):
    delivery = Delivery.objects.create(channel=webhook, alert=stored["alert"], next_attempt_at=Now())
    outbox.deliver()
    title = stored["title"].replace("from follow-ups", "between occurrences")
    assert listener.received == [stored["alert"] | {"title": title}]
    page = operator.get(reverse("alerts:delivery", args=[delivery.id]))
    test = "This is only a test, and nothing needs to be done."
    lines = [line.replace("This channel works.", test) for line in stored["lines"]]
    assert sorted(re.findall("<li>([^<]+)</li>", page.text)) == sorted(lines)
