import pytest

from tests.support.installation import Installation, wait_for
from tests.upgrades.folders import DATABASES, FOLDERS, STILL, load

# One occurrence and one follow-up were still to be reviewed. A later occurrence has already told of an address that
# is gone, and the company site has had all its changes told.
PENDING = """
UPDATE schedules_occurrence SET reviewed = 0 WHERE id = 'e0b47f5e75494aef9a47e48bd173d04c';
UPDATE schedules_revision SET alerts = replace(alerts, '"breach"', '"ip"') WHERE targets LIKE '%larkfield%';
UPDATE schedules_dispatch SET follow_up = 'crtsh' WHERE run_id = '88f522ed8b7c4a50a5b4e5836e653854';
DELETE FROM alerts_delivery;
"""


@pytest.mark.parametrize("first", ["schedules", "runs"])
def test_upgrading_announces_nothing_old_and_all_that_was_pending(listener, first):
    with Installation(migrated=False) as site:
        site.home.mkdir()
        for name in DATABASES:
            edits = f"{PENDING} UPDATE alerts_channel SET url = '{listener.url()}';" if name == "schedules" else ""
            load((FOLDERS / "1.0.0" / f"{name}.sql").read_text() + edits, site.home / f"{name}.sqlite")
        site.command("migrate", "--database", first).check_returncode()
        site.serve(**STILL)

        def digests():
            return {alert["type"]: alert["title"] for alert in listener.received if "changes" in alert}

        wait_for(lambda: len(digests()) == 2, "both digests")
    assert sorted(alert["title"] for alert in listener.received if "changes" in alert) == [
        "Brand domains, weekly: 5 new between occurrences",
        "Shops, daily with DNS: 1 changed, 18 new",
    ]
