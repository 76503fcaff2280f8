"""However runs are taken in, sliced or pruned, a rebuild gives the same problems."""

from unittest.mock import patch

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from runs.inventory import projection, replay, retention, slices
from runs.inventory.models import Asset, Change, Problem, ProblemEvent, Tally, Target
from tests.support.checked import DOWN, checked, dangling, registered, site, takeover, up
from tests.support.evidence import Gave
from tests.support.inventory_rows import rows

_FAILURES = [{"status": "error"}, {"status": "nxdomain"}]
_OF_NAME = [
    *_FAILURES,
    {"a": ["192.0.2.1"]},
    {"a": ["10.0.0.1"]},
    {"a": ["10.0.0.2"], "wildcard": True},
    *map(dangling, ("old.other.test", "d1.cloudfront.net", "us.azurewebsites.net")),
]
_OF_TARGET = [up(SPF=[], DMARC=[]), up(SPF=["v=spf1 -all"]), up(**{"missing MX": ["mx.other.test"]}), DOWN, *_FAILURES]
_SITES = [site(), site(403), site(days_left=2), site(verdict="expired"), site(cause="timeout"), site(cause="refused")]
_REGISTRATIONS = [None, registered(), registered(5), registered(registrar="Other"), {"registered": False}]


def _for_names(values, **others):
    return st.none() | st.fixed_dictionaries(others, optional=dict.fromkeys("abc", st.sampled_from(values)))


_RUN = st.fixed_dictionaries(
    {
        "crtsh": st.sampled_from(["a b c", "a", Gave("", "failed", "http-500")]),
        "dns": _for_names(_OF_NAME, **{"@": st.sampled_from(_OF_TARGET)}),
        "sites": _for_names(_SITES, **{"@": st.sampled_from(_SITES)}),
        "takeovers": _for_names([takeover(True), takeover(False)]),
        "registration": st.sampled_from(_REGISTRATIONS),
        "run": st.sampled_from([{}, {}, {}, {"origin": "imported"}]),
    }
)


def _stored():
    lists = [rows(model, "id") for model in (ProblemEvent, Change, Tally)]
    return list(Problem.objects.order_by("id").values()), rows(Asset, "type", "value"), rows(Target), lists


@pytest.mark.django_db(databases="__all__")
@settings(max_examples=25, deadline=None)
@given(
    steps=st.lists(st.tuples(_RUN, st.sampled_from(["wait", "take in", "slice", "prune"])), min_size=3, max_size=7),
)
def test_a_rebuild_equals_taking_runs_in_as_they_come(steps):
    with transaction.atomic(using="runs"):
        for number, (evidence, then) in enumerate(steps):
            checked(**evidence, days_ago=len(steps) - number, signal=False)
            if then != "wait":
                with patch.object(slices, "SIZE", 2 if then == "slice" else slices.SIZE):
                    projection.project("example.com")
            if then == "prune":
                assert sum(retention.prune_runs(timezone.now()))
        projection.project("example.com")
        stored = _stored()
        for model in (Asset, Change, Tally, Target, Problem, ProblemEvent):
            model.objects.all().delete()
        replay.rebuild("example.com")
        assert _stored() == stored
        transaction.set_rollback(True, using="runs")
