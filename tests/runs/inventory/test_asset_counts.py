"""The list of assets works out its count in several ways, which must all agree with its rows."""

import pytest

from runs.inventory.filters import AssetFilter
from runs.inventory.views import assets
from runs.triage.models import Profile
from tests.support.checked import checked, up
from tests.support.visits import visit

pytestmark = pytest.mark.django_db(databases="__all__")


@pytest.fixture(autouse=True)
def _assets(db):
    for target in ("a.example", "archived.example"):
        live = {f"up{number}": up() for number in range(60)}
        checked(target, dns=live | {f"down{number}": {"status": "nxdomain"} for number in range(70)})
    Profile.objects.create(target="archived.example", archived=True)


def test_the_count_is_that_of_the_rows(viewer):
    for query in (
        *({}, {"type": "hostname"}, {"target": "archived.example"}, {"q": "up"}),
        *({"liveness": "live"}, {"liveness": "dead"}, {"liveness": "dead", "state": "present"}),
    ):
        count = len(AssetFilter(**query).assets())
        assert count > 50
        address = "/assets/?" + "&".join(map("=".join, query.items()))
        assert visit(viewer, address).texts("#assets [role=status]") == [f"{count} assets"], query


def test_a_search_with_very_many_matches_says_that_there_are_more(viewer, monkeypatch):
    monkeypatch.setattr(assets, "_MOST_MATCHES_COUNTED", 55)
    page = visit(viewer, "/assets/?q=up")
    assert page.texts("#assets [role=status]") == ["More than 55 assets"]
    assert "of more than 55 assets" in page.text
