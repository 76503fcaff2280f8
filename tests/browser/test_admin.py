import pytest

from harvestview.lib.audit import SYSTEM
from runs.models import Run
from runs.operations import cancel_run
from schedules.models import Schedule
from schedules.operations import run_now
from tests.support.browser import sign_in
from tests.support.people import make_user
from tests.support.work import make_schedule, queued_run


@pytest.mark.django_db(databases="__all__", transaction=True)
def test_the_admin_works_under_the_content_security_policy(page, live_server, worker):
    run_now(make_schedule().id, SYSTEM)
    sign_in(page, live_server.url, make_user("operator"))
    page.goto(f"{live_server.url}/admin/schedules/schedule/")
    page.check("#action-toggle")
    page.select_option("select[name=action]", "pause")
    page.click("button[name=index]")
    page.get_by_text("Paused: 1 schedule.").wait_for()
    assert not Schedule.objects.get().enabled
    page.get_by_role("link", name="Watch").click()
    page.get_by_role("link", name="Its occurrences").click()
    page.click(".field-dispatches_made a")
    page.click(".field-run a")
    page.get_by_text('"sources"').wait_for()


@pytest.mark.django_db(databases="__all__", transaction=True)
def test_a_double_click_on_an_action_sends_it_once(page, live_server, worker):
    cancel_run(queued_run().id, SYSTEM)
    sign_in(page, live_server.url, make_user("operator"))
    page.goto(f"{live_server.url}/admin/runs/run/")
    page.check("#action-toggle")
    page.select_option("select[name=action]", "retry")
    # Whether a real second click arrives before the reply is a matter of chance.
    page.evaluate("""() => {
        const button = document.querySelector("button[name=index]");
        sessionStorage.sent = "";
        window.addEventListener("submit", (event) => (sessionStorage.sent += !event.defaultPrevented));
        button.click();
        button.click();
    }""")
    page.get_by_text("Retried: 1 run.").wait_for()
    assert (page.evaluate("sessionStorage.sent"), Run.objects.count()) == ("truefalse", 2)
