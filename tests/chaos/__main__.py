"""`make chaos`: seeded faults against real processes, and then a check that nothing was lost, doubled or stuck.

The seed fixes the order of the faults. The moments at which they land still vary from one try to the next.
"""

import argparse
import multiprocessing
import random
import signal
import sys
import time
import traceback
from collections import Counter, defaultdict

from tests.chaos.world import busy_world
from tests.support.installation import wait_for


def experiment(database, options):
    began = time.monotonic()
    with busy_world(database, options.seed) as world:
        from tests.chaos import faults, invariants

        kinds = faults.ANYWHERE + (faults.ON_POSTGRESQL if world.postgres else faults.ON_SQLITE)
        kinds = [kind for kind in kinds if not options.only or kind.make.__name__ in options.only]
        plan = draw(kinds, 0 if options.each_once else options.faults, options.seed)
        settle(world)  # The first answers are the baseline, after which there can be changes.
        world.fail_provider()
        world.next_hour()
        settle(world)

        violations, seconds = [], defaultdict(list)
        for number, kind in enumerate(plan, 1):
            name, since = kind.make.__name__, time.monotonic()
            print(f"{database}, {since - began:.0f} s: fault {number} of {len(plan)}: {name}", file=sys.stderr)
            violations += suffer(world, kind)
            seconds[name].append(time.monotonic() - since)

        world.undo_steps_back()
        for _ in range(2):  # The first step of the clock may interrupt runs. The second finds none executing.
            world.next_hour()
            world.await_recovery()
            settle(world)
        for server in world.machines.values():
            server.stop()
        world.history.note()
        violations += [f"{check.__name__}: {problem}" for check in invariants.ALL for problem in check(world)]
        title = f"{database}, seed {options.seed}: {len(plan)} faults in {time.monotonic() - began:.0f} s"
        print("\n  ".join([f"{title}, {len(violations)} violations", *report(world, seconds)]), flush=True)
        assert not violations, "\n".join(violations[:50])


def draw(kinds, count, seed):
    """Each kind once, and the rest by weight."""
    chance = random.Random(seed)
    plan = kinds + chance.choices(kinds, [kind.weight for kind in kinds], k=max(0, count - len(kinds)))
    chance.shuffle(plan)
    return plan


def suffer(world, kind):
    """Makes one fault while there is work to disturb, and gives the violation that it found, if any."""
    from runs.queue.lifecycle import startable_runs

    if not startable_runs().exists():
        world.next_hour()
    time.sleep(world.random.uniform(0, 0.3))
    began, violations = time.monotonic(), []
    try:
        kind.make(world)
    except Exception:
        violations.append(f"{kind.make.__name__}: {traceback.format_exc()}")
        print(*violations, file=sys.stderr)
    world.await_health()
    if kind.crashes:
        # A sentinel takes a moment to notice a dead worker, and a connection to find that it is broken.
        world.crashes.append((began, time.monotonic() + 2))
    wait_for(lambda: world.read(lambda: world.history.note() or True), "the databases")
    return violations


def settle(world):
    from runs.inventory.projection import waiting_runs
    from runs.models import Run
    from schedules.alerts.models import Delivery
    from schedules.models import ACTIVE, Dispatch, Occurrence, Schedule

    def unfinished():
        waiting = (
            Schedule.objects.filter(next_run_at__lte=world.clock.now()),
            Run.objects.filter(completed_at=None),
            Dispatch.objects.filter(state__in=ACTIVE),
            waiting_runs(),
            Occurrence.objects.filter(reviewed=False),
            Delivery.objects.filter(state="pending"),
        )
        return [row for rows in waiting for row in rows[:1]]

    try:
        world.call_until("reconcile", lambda: not unfinished(), "the work to drain")
    except AssertionError:
        print("Stuck:", [vars(row) for row in unfinished()], file=sys.stderr)
        raise


def report(world, seconds):
    for name, times in sorted(seconds.items()):
        yield f"{len(times):4} {name}, {sum(times) / len(times):.1f} s each"
    runs, copies = world.history.runs.values(), world.webhook.copies
    yield f"occurrences: {dict(Counter(each.outcome for each in world.history.occurrences.values()))}"
    yield f"runs: {dict(Counter(run.status for run in runs))}, {sum(run.is_follow_up for run in runs)} follow-ups"
    yield f"alerts: {len(copies)}, of which {sum(len(each) > 1 for each in copies.values())} arrived more than once"
    yield f"problems opened or resolved: {sum(map(len, world.domains.steps.values()))}"
    slowest, starting = max(world.resume_seconds, default=(0, 0))
    yield f"slowest return to work after a kill of the server: {slowest:.1f} s, {starting:.1f} s of it starting"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=500, help="for each database, and at least one of each kind")
    parser.add_argument("--each-once", action="store_true", help="make one fault of each kind")
    parser.add_argument("--only", nargs="+", metavar="FAULT", help="make only these kinds")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database", choices=["SQLite", "PostgreSQL"], help="default: both, side by side")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it stops its servers
    databases = [options.database] if options.database else ["SQLite", "PostgreSQL"]
    # Each needs a process of its own, because a process can set Django up only once.
    forks = [multiprocessing.get_context("fork").Process(target=experiment, args=(each, options)) for each in databases]
    for fork in forks:
        fork.start()
    for fork in forks:
        fork.join()
    sys.exit(any(fork.exitcode for fork in forks))
