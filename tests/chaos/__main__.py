"""`make chaos`: seeded faults against real processes, and then a check that nothing was lost, doubled or stuck.

The seed fixes the order of the faults. The moments at which they land still vary from one try to the next.
"""

import argparse
import random
import sys
import time
from collections import Counter

from tests.benchmarks.harness import in_own_process
from tests.chaos.world import busy_world
from tests.support.installation import wait_for


def experiment(database, count, seed):
    with busy_world(database, seed) as world:
        from runs.models import Run
        from schedules.models import Occurrence
        from tests.chaos import faults, invariants

        kinds = faults.ANYWHERE + (faults.ON_POSTGRESQL if world.postgres else [])
        plan = (kinds * count)[:count]
        random.Random(seed).shuffle(plan)
        settle(world)  # The first answers are the baseline, after which there can be changes.
        for number, fault in enumerate(plan, 1):
            print(f"{database}: fault {number} of {count}: {fault.__name__}", file=sys.stderr)
            if Run.objects.filter(status="queued").count() < 20:
                world.next_hour()
            time.sleep(world.random.uniform(0, 0.5))
            fault(world)
            world.await_health()
            world.read(Run.objects.exists)  # Drops a connection that the fault has broken.
        settle(world)
        for server in world.machines.values():
            server.stop()

        problems = [f"{check.__name__}: {problem}" for check in invariants.ALL for problem in check(world)]
        print(f"{database}, seed {seed}: {count} faults, {len(problems)} violations")
        print("  occurrences:", dict(Counter(Occurrence.objects.values_list("outcome", flat=True))))
        print("  runs:", dict(Counter(Run.objects.values_list("status", flat=True))))
        print("  alerts received:", len(world.alerts))
        slowest, starting = max(world.resume_seconds, default=(0, 0))
        print(f"  slowest return to work after a kill of the server: {slowest:.1f} s, {starting:.1f} s of it starting")
        assert not problems, "\n".join(problems[:50])


def settle(world):
    from django.db import connections

    from runs.models import Run
    from schedules.alerts.models import Delivery
    from schedules.models import Occurrence, Schedule

    def unfinished():
        due = Schedule.objects.filter(next_run_at__lte=world.clock.now())
        waiting = (due, Run.objects.filter(completed_at=None), Occurrence.objects.filter(reviewed=False))
        return [row for rows in (*waiting, Delivery.objects.filter(state="pending")) for row in rows[:1]]

    connections.close_all()
    world.clock.step(3 * 3600)  # Past anything that a step backwards has left waiting.
    try:
        wait_for(lambda: not unfinished(), "the work to drain", seconds=180, pause=0.2)
    except AssertionError:
        print("Stuck:", [vars(row) for row in unfinished()], file=sys.stderr)
        raise


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=200, help="for each database")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database", choices=["SQLite", "PostgreSQL"], help="default: both in turn")
    options = parser.parse_args()
    for database in [options.database] if options.database else ["SQLite", "PostgreSQL"]:
        in_own_process(experiment, database, options.faults, options.seed)
