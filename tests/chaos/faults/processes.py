"""Processes that die or freeze, and a clock that jumps."""

import os
import signal
import time
from contextlib import contextmanager, suppress
from functools import partial

import psutil

from runs.models import Run
from tests.chaos.machine import FRESH_SECONDS, LEASE_SECONDS
from tests.support.installation import wait_for


def kill_server(world):
    world.kill("serve")
    began = time.monotonic()
    world.start("serve")
    started = time.monotonic()
    probe = world.probe()
    wait_for(lambda: world.read(probe.filter(started_at__isnull=False).exists), "work")
    world.resume_seconds.append((time.monotonic() - began, started - began))


def kill_further_machine(world):
    name = world.random.choice(["first", "second"])
    world.kill(name)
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


def kill_pgbouncer(world):
    """The machine behind it must come back by itself."""
    world.pooler.close()
    time.sleep(world.random.uniform(0, 0.5))
    world.start_pooler()
    world.await_heartbeat("second")


def step_clock(world):
    world.step(world.random.choice([-7200, -90, -5, 5, 90, 5 * 3600]))


def _any_machine(world):
    return world.random.choice(sorted(world.machines))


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
