"""People who change schedules at bad moments."""

import time
from concurrent.futures import ThreadPoolExecutor

from runs.authorization import current_grants
from runs.models import Grant
from schedules.models import Schedule
from tests.support.installation import wait_for


def race_with_dispatch(world):
    schedule = world.random.choice(world.meddled)
    path = f"/schedules/{schedule['schedule_id']}"

    def cancel():
        for occurrence in world.ask("GET", f"{path}/occurrences?limit=1") or []:
            world.ask("POST", f"{path}/occurrences/{occurrence['occurrence_id']}/cancel")

    acts = {
        "pause": lambda: world.ask("POST", f"{path}/pause"),
        "replace": lambda: world.ask("PUT", path, world.definition(schedule["name"], size=4)),
        "delete": lambda: world.ask("DELETE", path),
        "run now": lambda: world.ask("POST", f"{path}/run-now"),
        "cancel": cancel,
    }
    chosen = {name: world.random.uniform(0, 0.15) for name in world.random.sample(sorted(acts), 2)}

    def act(name):
        time.sleep(chosen[name])
        acts[name]()

    world.next_hour()
    with ThreadPoolExecutor() as threads:
        list(threads.map(act, chosen))
    if "delete" in chosen:
        world.meddled.remove(schedule)
        world.meddled.append(world.add_schedule("meddled"))
    world.ask("POST", f"{path}/resume")


def edit_stale_copy(world):
    """A colleague pauses or withdraws between the reading and the saving, and the clock may be set back meanwhile."""
    with world.side_schedule(resolves=True, timing=world.NEVER) as (schedule, path, definition):
        tag = world.site.request("GET", path).headers["ETag"]
        world.step(world.random.choice([0, -5]))
        world.site.api(*world.random.choice([("POST", f"{path}/pause"), ("DELETE", f"{path}/authorization")]))
        before = world.site.api("GET", path)
        reply = world.site.request("PUT", path, definition, headers={"If-Match": tag})
        assert reply.status_code == 409, f"A stale edit was answered with {reply.status_code}"
        assert world.site.api("GET", path) == before, "A refused edit changed the schedule"
    assert not current_grants(schedule.series).exists(), "Grants outlived their schedule"


def crash_while_authorizing(world):
    """Whichever revision is stored, its grants and no others must come into force, and the earlier stay on record."""
    with world.side_schedule(resolves=True, timing=world.NEVER) as (schedule, path, definition):
        grants = Grant.objects.filter(series=schedule.series)
        recorded = set(grants.values_list("id", "target", "note", "granted_at"))
        edited = world.definition(definition["name"], size=3, resolves=True, timing=world.NEVER)
        edited["authorization"]["note"] = "edited"
        point = world.random.choice(["revision-written", "revision-committed", "grants-committed"])
        with world.crash_at(point):
            world.ask("PUT", path, edited)
        wait_for(Schedule.objects.filter(id=schedule.id, pending_grants__isnull=True).exists, "the grants")
        schedule.refresh_from_db()
        given = (definition, edited)[schedule.revision.number - 1]["authorization"]
        in_force = sorted(current_grants(schedule.series).values_list("target", "note"))
        assert in_force == [(target, given["note"]) for target in given["targets"]], f"After {point}: {in_force}"
        assert recorded <= set(grants.values_list("id", "target", "note", "granted_at")), "A grant was rewritten"
