"""The plain way to tell changes, for comparison: each daily run less the one before."""

from tests.simulation.judge import Told
from tests.support.dns import SERVFAIL


def heard(runs):
    last, ever = {}, set()
    for run in runs.all:
        if run.schedule != "Daily":
            continue
        names = {run.target}.union(*(reply.names for reply in run.replies.values()))
        now = {name: _answer(runs, name, run.day) for name in sorted(names)}
        before = last.get(run.target, now)
        yield from (Told(run.day, "gone", name) for name in before if name not in now)
        for name, answer in now.items():
            if name not in before:
                yield Told(run.day, "returned" if (run.target, name) in ever else "new", name)
            elif answer == SERVFAIL:
                now[name] = before[name]
            elif before[name] not in (answer, SERVFAIL):
                kind = "gone" if not answer else "returned" if (name, "resolved") in ever and not before[name] else ""
                yield Told(run.day, kind or "changed", name, before[name], answer)
            ever |= {(run.target, name), (name, "resolved" if answer else "")}
        last[run.target] = now


def _answer(runs, name, day):
    """A name's own records, so that the addresses behind a CNAME raise no alarm."""
    records = runs.resolve(name, day) or []
    if records == SERVFAIL:
        return records
    dangles = any(runs.resolve(each.split()[1], day) is None for each in records if each.startswith("CNAME"))
    return " ".join(sorted(records)) + " dangles" * dangles
