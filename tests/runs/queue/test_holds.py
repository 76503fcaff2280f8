import pytest

from runs.models import RunTemplate
from runs.queue import holds
from runs.queue.patience import Unanswered
from tests.support.work import finished_run

pytestmark = pytest.mark.django_db(databases="__all__")


def test_a_follow_up_asks_the_resolvers_that_its_run_was_given():
    authorization = {"activity": "P1", "targets": ["example.com"]}
    run = finished_run(sources=["shodanInternetDB"], dns_resolvers=["127.0.0.1:5353"], authorization=authorization)
    follow_up = holds.hold(Unanswered(run.id, "shodanInternetDB"))
    assert RunTemplate.objects.get(digest=follow_up.template).options["dns_resolvers"] == ["127.0.0.1:5353"]
