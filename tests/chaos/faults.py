"""Each fault takes the world, harms only processes that the harness started, and undoes what cannot heal by itself."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

import psutil

from runs.models import Run
from tests.chaos.machine import FRESH_SECONDS, LEASE_SECONDS
from tests.support.installation import wait_for


def kill_server(world):
    _kill_machine(world, "serve")
    began = time.monotonic()
    world.start("serve")
    started = time.monotonic()
    probe = wait_for(lambda: world.ask("POST", "/runs", {"target": "probe.example", "sources": ["crtsh"]}), "a probe")
    wait_for(lambda: world.read(Run.objects.filter(id=probe["run_id"], started_at__isnull=False).exists), "work")
    world.resume_seconds.append((time.monotonic() - began, started - began))


def kill_further_machine(world):
    name = world.random.choice(["first", "second"])
    _kill_machine(world, name)
    _await_end_of(world, world.read(lambda: list(_executing().values_list("id", flat=True))))
    world.start(name)


def kill_sentinel(world):
    sentinel, _ = world.cluster(_any_machine(world))
    _send(signal.SIGKILL, [sentinel])
    wait_for(lambda: not _those([sentinel], lambda process: process.status() != "zombie"), "the sentinel to die")


def kill_q2_process(world):
    """One that is at work if there is one, and otherwise an idle worker, the pusher or the monitor."""
    members = world.cluster(_any_machine(world))[1]
    _send(signal.SIGKILL, [world.random.choice(world.random.choice([_at_work(members) or members, members]))])


def kill_child(world):
    """A run's process or, now and then, the fork server that they come from."""
    everything = [process for server in world.machines.values() for process in server.processes()]
    engine = _those(everything, lambda process: "runs.engine.forkserver" in process.cmdline())
    _send(signal.SIGKILL, world.random.sample(engine, min(1, len(engine))))


def freeze_worker(world):
    members = world.cluster(_any_machine(world))[1]
    with _frozen(partial(_send, processes=[world.random.choice(_at_work(members) or members)])):
        time.sleep(LEASE_SECONDS + 1)


def freeze_every_cluster(world):
    """Health must say so."""
    # The whole group, since a cluster that has just been restarted may still be forking.
    with _frozen(*(partial(os.killpg, world.cluster(name)[0].pid) for name in world.machines)):
        time.sleep(FRESH_SECONDS + 0.5)
        health = wait_for(lambda: world.ask("GET", "/schedules/health"), "an answer about health")
        assert (health["worker_available"], health["scheduler_available"]) == (False, False), "Health is wrong"


def restart_postgresql(world):
    world.postgres.stop()
    time.sleep(world.random.uniform(0, 1))
    assert world.site.session.get(f"{world.site.url}/healthz").status_code == 503, "Health claims a stopped database"
    world.postgres.start()


def fill_disk(world):
    """A file size limit of nothing makes the kernel refuse every write, as a full disk does."""

    def limit(size):
        writers = world.postgres.processes() if world.postgres else world.machines["serve"].processes()
        for process in writers:
            with suppress(psutil.Error):
                process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    limit(0)
    world.next_hour()
    time.sleep(world.random.uniform(0.3, 1.5))
    for _ in range(2):  # again, for any that was forked meanwhile
        limit(psutil.RLIM_INFINITY)
    if world.postgres:  # It shuts down when it cannot write its log, so its operator has to start it.
        world.postgres.stop()
        world.postgres.start()


def step_clock(world):
    world.clock.step(world.random.choice([-7200, -90, -5, 5, 90, 5 * 3600]))


def race_with_dispatch(world):
    schedule = world.random.choice(world.meddled)
    path = f"/schedules/{schedule['schedule_id']}"

    def cancel():
        for occurrence in world.ask("GET", f"{path}/occurrences?limit=1") or []:
            world.ask("POST", f"{path}/occurrences/{occurrence['occurrence_id']}/cancel")

    acts = {
        "pause": lambda: world.ask("POST", f"{path}/pause"),
        "replace": lambda: world.ask("PUT", path, world.definition(schedule["name"], size=6)),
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
        world.add_schedule("meddled")
    world.ask("POST", f"{path}/resume")


ANYWHERE = [
    *(kill_server, kill_sentinel, kill_q2_process, kill_child, freeze_worker, freeze_every_cluster),
    *(fill_disk, step_clock, race_with_dispatch),
]
ON_POSTGRESQL = [kill_further_machine, restart_postgresql]


def _any_machine(world):
    return world.random.choice(sorted(world.machines))


def _kill_machine(world, name):
    server = world.machines[name]
    server.stop(signal.SIGKILL)
    wait_for(lambda: not server.processes(), "the killed machine's processes to end")


def _executing():
    return Run.objects.filter(slot__isnull=False)


def _await_end_of(world, run_ids):
    wait_for(lambda: world.read(_executing().filter(id__in=run_ids or []).count) == 0, "others to take over")


def _at_work(members):
    """All have the cluster's lease holder open. One that is dispatching, executing or delivering has its own too."""
    return _those(members, lambda process: sum(file.path.endswith(".holder") for file in process.open_files()) > 1)


def _those(processes, condition):
    found = []
    for process in processes:
        with suppress(psutil.Error):
            found += [process] if condition(process) else []
    return found


def _send(number, processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


@contextmanager
def _frozen(*senders):
    """Each sender takes a signal's number, and sends it to what is to be frozen."""
    for send in senders:
        send(signal.SIGSTOP)
    try:
        yield
    finally:
        for send in senders:
            send(signal.SIGCONT)
