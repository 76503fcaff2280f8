"""The process that executes one run. The fork server calls `preload` once, and `serve` in each child."""

import logging
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

from runs.engine import sources
from runs.engine.channel import Channel
from runs.engine.execution import Execution, Run
from runs.engine.messages import Done, Job, Producer, Started
from runs.engine.stop import Interrupted, Stop

logger = logging.getLogger(__name__)

# The worker enforces the deadline. The child's own alarm is for a worker that is frozen.
_DEADLINE_GRACE_SECONDS = 5
_CLOSING_SECONDS = 2


def preload() -> None:
    """Does once what every child would otherwise do for itself."""
    import requests

    from runs.engine.http import transport

    sources.registry()
    # A bundle that cannot be read should fail the runs that need it, and not the fork server.
    with suppress(OSError):
        transport.tls_context(os.environ.get("REQUESTS_CA_BUNDLE", "").strip() or None)
    requests.Request("GET", "https://example.com/", params={"q": "a"}).prepare().prepare_body(None, None)
    "example.com".encode("idna")
    b"{}".decode("utf-8-sig")
    # Its warnings quote URLs, and so keys.
    logging.getLogger("urllib3").setLevel(logging.CRITICAL)


def preload_actions() -> None:
    """Apart from `preload`, because every module slows every fork and many installations use no action."""
    from runs.engine import actions

    actions.registry()


def serve(connection: Connection) -> None:
    """Receives one job and executes it. The caller leads its own process group, and exits afterwards.

    SIGTERM stops the work at once. The findings so far are sent, but no `Finished` and no `Done`: only the
    worker knows why the run was stopped.
    """
    try:
        job: Job = connection.recv()
    except (EOFError, OSError):
        return
    channel = Channel(connection, on_hang_up=_kill_group)

    def stop(*_: object) -> None:
        signal.alarm(_CLOSING_SECONDS)
        channel.interrupt()

    with suppress(Interrupted):
        signal.signal(signal.SIGALRM, _kill_group)
        if job.deadline_seconds:
            signal.alarm(job.deadline_seconds + _DEADLINE_GRACE_SECONDS)
        signal.signal(signal.SIGTERM, stop)
        execute(job, channel)
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # Also waits for any thread that is half-way through a message.
    channel.send(last=True)


def execute(job: Job, channel: Channel) -> None:
    """Asks the sources, `source_workers` at a time, and then takes the actions in turn."""
    run = Run(job, channel)
    waiting = deque(producer for producer in job.producers if producer.kind == "source")

    def ask_sources() -> None:
        with suppress(Interrupted, IndexError):
            while True:
                _execute_one(run, waiting.popleft())

    with run.resources:
        try:
            # Even a lone source gets a thread: a signal cannot interrupt a main thread that waits for DNS.
            count = min(job.source_workers, len(waiting))
            threads = [threading.Thread(target=ask_sources, daemon=True) for _ in range(count)]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
            for producer in job.producers:
                if producer.kind == "action":
                    _execute_one(run, producer)
        finally:
            # Before the resources are closed, which can be slow.
            channel.send()
    if not channel.stopping.is_set():
        channel.send(Done(), last=True)


def _execute_one(run: Run, producer: Producer) -> None:
    if run.channel.stopping.is_set():
        raise Interrupted
    execution, work = _prepare(run, producer)
    execution.send(Started(producer))
    stop = None
    try:
        if work is None:
            detail = f"No {producer.kind} named {producer.name} is installed on this worker."
            raise Stop(f"unknown-{producer.kind}", detail)
        if isinstance(work, sources.Source):
            work.check_can_run(run.job)
        if run.job.proxies and not run.job.config.proxies:
            raise Stop("proxy-unavailable", "The run asks for proxies and none is configured. Set HARVESTVIEW_PROXIES.")
        (work.collect if isinstance(work, sources.Source) else work)(execution)
    except Stop as error:
        stop = error
    except (Exception, SystemExit) as error:
        kind = type(error).__name__
        # The frames without the message, which could quote a key.
        logger.error("%s raised %s\n%s", producer.name, kind, "".join(traceback.format_tb(error.__traceback__)))
        detail = f"{producer.name} stopped on an unexpected {kind}. The worker's log says where."
        stop = Stop("internal-error", detail, error_type=kind)
    # Work that returned early because the run is stopping must not read as completed.
    if execution.stopping.is_set():
        raise Interrupted
    execution.send(execution.finish(stop))


def _prepare(run: Run, producer: Producer) -> tuple[Execution, sources.Source | Callable[[Execution], None] | None]:
    if producer.kind == "source":
        source = sources.find(producer.name)
        return Execution(run, producer, source.provider(run.job.config) if source else None), source
    from runs.engine import actions  # See `preload_actions`.

    if (action := actions.find(producer.name)) is None:
        return Execution(run, producer), None
    options = action.options.model_construct(**run.job.options)
    provider = action.provider.provider(run.job.config) if action.provider else None
    return Execution(run, producer, provider, options=options, types=actions.finding_types()), action.run


def _kill_group(*_: object) -> None:
    """Ends this process and whatever it started. Only a group that it leads can have its process ID."""
    with suppress(ProcessLookupError):
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)
