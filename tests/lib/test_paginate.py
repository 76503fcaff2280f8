import pytest
from django.contrib.auth.models import Group

from runs.doors.pages import paginate

pytestmark = pytest.mark.django_db


def test_a_long_list_gives_its_true_count(rf, django_assert_num_queries):
    Group.objects.bulk_create(Group(name=f"team {number}") for number in range(1234))
    with django_assert_num_queries(2):
        page = paginate(rf.get("/?page=2"), Group.objects.filter(name__startswith="team").order_by("id"))
    assert (page.first, page.last, page.total, page.total_is_exact) == (51, 100, 1234, True)


@pytest.mark.parametrize(("number", "total", "is_exact"), [(1, 100, False), (2, 150, False), (3, 200, True)])
def test_counting_can_stop_some_way_ahead(rf, number, total, is_exact):
    Group.objects.bulk_create(Group(name=f"team {number}") for number in range(200))
    teams = Group.objects.filter(name__startswith="team").order_by("id")
    page = paginate(rf.get(f"/?page={number}"), teams, count_ahead=100)
    assert (page.total, page.total_is_exact) == (total, is_exact)
