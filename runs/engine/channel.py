"""The child's end of the pipe, shared by all its threads."""

import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from queue import SimpleQueue

from runs.engine.config import Allowance
from runs.engine.messages import Finding, Found, Message, Permit, PermitRequest, Producer
from runs.engine.stop import Interrupted

_BATCH_SIZE = 2000
_MAX_POSTED = 200
_FLUSH_SECONDS = 0.25


class Channel:
    """Sends messages whole and in order, gathers findings into batches, and hands out permits."""

    def __init__(self, connection: Connection, on_hang_up: Callable[[], None] = lambda: None) -> None:
        self.stopping = threading.Event()
        self._connection = connection
        self._on_hang_up = on_hang_up
        self._lock = threading.Lock()
        self._writers: set[int] = set()
        self._is_interrupt_due = False
        self._is_closed = False
        self._batches: dict[Producer, list[Finding]] = {}
        self._posted: list[Message] = []
        self._tickets = itertools.count(1)
        self._waiting: dict[int, SimpleQueue[Permit | None]] = {}
        threading.Thread(target=self._listen, name="channel", daemon=True).start()

    def add(self, producer: Producer, finding: Finding) -> None:
        with self._lock:
            batch = self._batches.setdefault(producer, [])
            batch.append(finding)
        if len(batch) >= _BATCH_SIZE:
            self.send()

    def post(self, message: Message) -> None:
        """For what can wait a moment. Waking the worker for every step of a crawl costs more than the step."""
        with self._lock:
            self._posted.append(message)
        if len(self._posted) >= _MAX_POSTED:
            self.send()

    def send(self, *messages: Message, last: bool = False) -> None:
        """Sends the findings so far, what was posted, and then the messages. After the `last`, nothing is sent."""
        with self._uninterrupted(), self._lock:
            if self._is_closed:
                return
            self._is_closed = last
            batches, self._batches = self._batches, {}
            posted, self._posted = self._posted, []
            try:
                for message in (*(Found(*batch) for batch in batches.items()), *posted, *messages):
                    self._connection.send(message)
            except OSError:
                self._hang_up()

    def ask(self, provider: str, rate: Allowance) -> Permit:
        ticket = next(self._tickets)
        answer = self._waiting[ticket] = SimpleQueue()
        permit = None
        if not self.stopping.is_set():
            self.send(PermitRequest(ticket, provider, rate))
            permit = answer.get()
        del self._waiting[ticket]
        if permit is None:
            raise Interrupted
        return permit

    def interrupt(self) -> None:
        """For a signal handler: raises in the main thread, but never in the middle of a message."""
        if self.stopping.is_set():
            return
        self._stop()
        if threading.get_ident() in self._writers:
            self._is_interrupt_due = True
        else:
            raise Interrupted

    @contextmanager
    def _uninterrupted(self) -> Iterator[None]:
        self._writers.add(threading.get_ident())
        try:
            yield
        finally:
            self._writers.discard(threading.get_ident())
        if self._is_interrupt_due and threading.current_thread() is threading.main_thread():
            self._is_interrupt_due = False
            raise Interrupted

    def _listen(self) -> None:
        try:
            while not self._is_closed:
                if self._connection.poll(_FLUSH_SECONDS):
                    permit = self._connection.recv()
                    if answer := self._waiting.get(permit.ticket):
                        answer.put(permit)
                else:
                    self.send()
        except (EOFError, OSError):
            if not self._is_closed:
                self._hang_up()

    def _hang_up(self) -> None:
        self._is_closed = True
        self._on_hang_up()
        self._stop()

    def _stop(self) -> None:
        self.stopping.set()
        for answer in list(self._waiting.values()):
            answer.put(None)
