"""A world's runs through the product's own dns-resolve, rule, checks and digests, with no database or socket between.

A year takes seconds this way. What it leaves out is covered by `on_server`.
"""

import random
import threading
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from unittest import mock
from uuid import uuid4

import dns.message
import dns.rcode
import dns.rrset

from runs.engine import actions
from runs.engine.dns import resolver
from runs.engine.execution import Execution, Run
from runs.engine.messages import Producer, Resolved
from runs.engine.stop import Stop
from runs.inventory import rule
from runs.inventory.checks import Severity
from runs.inventory.dns import is_due
from runs.inventory.history import History
from runs.inventory.models import Problem
from runs.inventory.state import DNS_RESOLVE, Answer, Observation, State
from schedules.alerts import choosing, folding, outbox, problems
from schedules.alerts.models import Channel
from tests.simulation import judge
from tests.simulation.runs import PROVIDERS, SCHEDULES
from tests.support.dns import SERVFAIL
from tests.support.engine import make_job

_FIRST_DAY = datetime(2030, 1, 1, tzinfo=UTC)
_HOURS = {None: 3, "Weekly": 5, "Daily": 6}
_TOPICS = choosing.topics({"types": ["breach", "email", "hostname", "record"], "sampled": False})
_JOB = make_job({"HARVESTVIEW_DNS_RESOLVERS": "127.0.0.1:1", "HARVESTVIEW_DNS_RATE": "unlimited"})
_query = resolver._query


def heard(runs):
    """What one channel, which both schedules share, is told."""
    random.seed(runs.world.seed)  # for the names that dns-resolve makes up
    histories, channel = defaultdict(History), _Channel()
    for number, run in enumerate(runs.all):
        at = _FIRST_DAY + timedelta(days=run.day, hours=_HOURS[run.schedule], seconds=number / 100)
        history = histories[run.target]
        observation = _observe(runs, run, at, history)
        history.inventory, announcements = rule.advance(history.inventory, observation)
        history.judge(observation, [observation])
        channel.note(observation, announcements)
        if run.schedule and run.target == (targets := SCHEDULES[run.schedule].targets)[-1]:
            news = channel.take_changes(targets), [*channel.take_problems({each: histories[each] for each in targets})]
            if any(news):
                yield from judge.read(run.day, outbox.new_alert("digest", **folding.digest(*news)))


class _Channel:
    """Keeps what `schedules.alerts` keeps in the database, and leaves the choice of what is news to that."""

    def __init__(self):
        self._untold, self._told, self._told_problems = [], [], {}

    def note(self, run, announcements):
        for each in announcements:
            fields = each._asdict() | {"kind": str(each.kind), "target": run.target, "at": run.at.isoformat()}
            if choosing.topic_of(each.kind, each.type, fields.pop("sampled")) in _TOPICS:
                self._untold.append(choosing.Change(**fields))

    def take_changes(self, targets):
        news = choosing.without_repeats([each for each in self._untold if each.target in targets], self._told)
        self._untold = [each for each in self._untold if each.target not in targets]
        self._told += map(choosing.Told.of, news)
        return news

    def take_problems(self, histories):
        rows = [
            Problem(target=target, check_name=check, subject=subject, **known._asdict())
            for target, history in histories.items()
            for (check, subject), known in history.problems.items()
            if known.severity <= Severity.MEDIUM
        ]
        for key, row in problems._latest(rows).items():
            if problems._is_news(row, self._told_problems.get(key)):
                self._told_problems[key] = problems._as_told(Channel(), row)
                if not row.replaced_by:
                    yield problems._as_news(row, row.evidence)


def _observe(runs, run, at, history):
    answers, dates, resolutions = [], {}, {}
    for source, reply in run.replies.items():
        found = {("hostname", name) for name in reply.names}
        answers.append(Answer(source, found, reply.looks_whole, **actions.testimony(Producer("source", source))))
        for key in found if PROVIDERS[source].has_certificates else ():
            # These sources date only a certificate that is too young to be a renewal.
            if run.day - (issued := runs.issued(key[1], run.day)) < 14:
                dates[key] = int((_FIRST_DAY + timedelta(days=issued)).timestamp())
    if run.resolves:
        answer, resolutions = _resolve(runs, run, _inputs(history, run.target, int(at.timestamp())))
        answers.append(answer)
    answered = any(reply.fault != "fails" for reply in run.replies.values())
    more = {"resolutions": resolutions, "target": run.target, "dates": dates, "sources_answered": answered}
    return Observation(str(uuid4()), at, answers, **more)


def _inputs(history, target, now):
    """What `runs.inventory.inputs` reads from the database."""
    inventory = history.inventory
    hosts = {name: asset for (type, name), asset in inventory.assets.items() if type == "hostname"}
    due = [name for name, each in hosts.items() if each.state != State.GONE or not each.dns or is_due(each.dns, now)]
    failing = {subject for (_, subject), problem in history.problems.items() if not problem.resolved_at}
    checks = {name: each.dns for name, each in hosts.items()} | {target: inventory.itself.dns}
    live = {name: check for name, check in checks.items() if check and check.resolves_by_itself and check.addresses}
    last_answers = {name: [*check.addresses, *check.cname[:1]] for name, check in live.items()}
    return {"known_hostnames": sorted({*due, *failing.intersection(hosts)}), "last_answers": last_answers}


class _Pipe:
    """Keeps what an execution would send to its worker."""

    def __init__(self):
        self.stopping, self.found, self.resolutions = threading.Event(), set(), {}

    def add(self, producer, finding):
        self.found.add(finding[:2])

    def send(self, message):
        if isinstance(message, Resolved):
            self.resolutions |= {each.name: each for each in message.resolutions}

    post, ask = send, None


def _resolve(runs, run, inputs):
    pipe, producer, stop = _Pipe(), Producer("action", DNS_RESOLVE), None
    shared = Run(replace(_JOB, target=run.target, inputs=inputs), pipe)
    for name in sorted({name for reply in run.replies.values() for name in reply.names}):
        shared.keep("hostname", name)
    execution = Execution(shared, producer)

    def query(name, kind, *server):
        code, chain, values = _recurse(runs, run.day, name, kind)
        return _read(kind, code, values)._replace(chain=chain)

    # One name at a time, so that the same seed always makes up the same names.
    with mock.patch.object(resolver, "_query", query), mock.patch.object(resolver.Resolver, "each", map):
        try:
            actions.find(DNS_RESOLVE).run(execution)
        except Stop as error:
            stop = error
    is_complete = execution.finish(stop).status == "completed"
    return Answer(DNS_RESOLVE, pipe.found, is_complete, **actions.testimony(producer)), pipe.resolutions


def _recurse(runs, day, name, kind):
    """A reply's code, its CNAME chain, and its records."""
    records, chain = runs.resolve(name, day), ()
    if records and records[0].startswith("CNAME"):
        chain = (records[0].split()[1],)
        records = runs.resolve(chain[0], day)
    if records in (None, SERVFAIL):
        return records or "NXDOMAIN", chain, ()
    return "NOERROR", chain, tuple(each.partition(" ")[2] for each in records if each.startswith(f"{kind} "))


@cache
def _read(kind, code, values):
    """The product's reading of such a reply. It is slow, and so is done once for each different one."""
    reply = dns.message.make_response(dns.message.make_query("asked.example", kind))
    reply.set_rcode(dns.rcode.from_text(code))
    if values:
        records = dns.rrset.from_text_list(
            "asked.example.", 60, "IN", kind, values, origin=dns.name.root, relativize=False
        )
        reply.find_rrset(reply.answer, "asked.example.", "IN", kind, create=True).update(records)
    with mock.patch("dns.query.udp_with_fallback", return_value=(reply, False)):
        return _query("asked.example", kind, "127.0.0.1", 1)
