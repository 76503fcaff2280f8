"""Keeps which problems each channel has heard of, and finds those that have opened, worsened or been fixed since.

A problem is a state, so this compares states and follows no positions. A channel that joins is therefore told what
is open, and a rebuild tells nothing. Call these as those of `cursors` are called.
"""

from collections.abc import Collection, Container, Iterable, Iterator
from datetime import datetime

from django.db.models import OuterRef, Q, Subquery, Sum
from django.utils import timezone

from harvestview.lib.bulk import chunks
from runs.inventory import models as inventory
from runs.inventory.checks import Severity
from runs.triage import profiles
from runs.triage.states import ProblemState, in_state
from schedules.alerts import failures
from schedules.alerts.choosing import Problem
from schedules.alerts.models import REMEMBERED_FOR, Channel, ToldProblem

_LATEST_EVENTS = 1000


def event_sum() -> int:
    """Differs whenever any problem has had an event. The highest ID would miss one that is committed out of order."""
    latest = inventory.ProblemEvent.objects.order_by("-id").values("id")[:_LATEST_EVENTS]
    return int(latest.aggregate(sum=Sum("id"))["sum"] or 0)


def urgent_targets(channel: Channel, targets: Collection[str], min_severity: str) -> set[str]:
    """Those with a problem of high or critical severity that the channel is still to be told."""
    least = min(Severity[min_severity.upper()], Severity.HIGH)
    return {row.target for row in _untold(channel, targets, least) if not row.resolved_at}


def take_news(channel: Channel, targets: Collection[str], min_severity: str) -> list[Problem]:
    """The problems and resolutions that the channel is still to be told. From now on they count as told."""
    rows = list(_untold(channel, targets, Severity[min_severity.upper()]))
    # These stay untold, so a target that is still unanswered when its sources recover is told then.
    unanswered = {row.target: row for row in rows if row.check_name == "unanswered" and not row.resolved_at}
    explained = {unanswered[target] for target in failures.explained(channel, unanswered)}
    rows = [row for row in rows if row not in explained]
    if rows:
        channel.told_problems.filter(is_resolved=True, at__lt=timezone.now() - REMEMBERED_FOR).delete()
    ToldProblem.objects.bulk_create(
        [_as_told(channel, row) for row in rows],
        100,
        update_conflicts=True,
        unique_fields=["channel", "subject", "check_name"],
        update_fields=["target", "severity", "is_resolved", "at"],
    )
    # One that gave way to another problem is not fixed, and that other one is the news.
    rows = [row for row in rows if not (row.resolved_at and row.replaced_by)]
    fixes = dict(_fixes(row for row in rows if row.resolved_at))
    return [_as_news(row, fixes.get(str(row.id), "") if row.resolved_at else row.evidence) for row in rows]


def forget(channel: Channel, dropped: Iterable[str], followed: Container[str]) -> None:
    """Of targets that the channel no longer follows, so that it is told what is open if they come back."""
    told = (row for targets in chunks(dropped) for row in channel.told_problems.filter(target__in=targets))
    for some in chunks(told):
        still_open = inventory.Problem.objects.filter(resolved_at=None, subject__in={row.subject for row in some})
        shared = {_key(row) for row in still_open if row.target in followed}
        ToldProblem.objects.filter(id__in=[row.id for row in some if _key(row) not in shared]).delete()


def rewind(channel: Channel) -> None:
    """An older copy of the runs has problems as they were before the channel last heard of them, which is no news."""
    for some in chunks(list(channel.told_problems.all())):
        rows = inventory.Problem.objects.filter(subject__in={told.subject for told in some})
        stored = {(row.target, _key(row)): row for row in rows}
        for told in some:
            if (row := stored.get((told.target, _key(told)))) and _judged_at(row) < told.at:
                earlier = _as_told(channel, row)
                earlier.id = told.id
                earlier.save()


def _key(row: inventory.Problem | ToldProblem) -> tuple[str, str]:
    """Without the target, since nested targets share their hosts, and those of one domain its registration."""
    return row.check_name, row.subject


def _judged_at(row: inventory.Problem) -> datetime:
    return row.resolved_at or row.last_seen


def _untold(channel: Channel, targets: Iterable[str], least: int) -> Iterator[inventory.Problem]:
    targets = profiles.among(targets, channel.tag_filter)
    wanted = (in_state(ProblemState.OPEN) & Q(severity__lte=least)) | in_state(ProblemState.RESOLVED)
    rows = [row for some in chunks(targets) for row in inventory.Problem.objects.filter(wanted, target__in=some)]
    latest = _latest(rows)
    subjects = chunks({subject for _, subject in latest})
    told = {_key(row): row for some in subjects for row in channel.told_problems.filter(subject__in=some)}
    return (row for key, row in latest.items() if _is_news(row, told.get(key)))


def _latest(rows: Iterable[inventory.Problem]) -> dict[tuple[str, str], inventory.Problem]:
    """Where two targets differ, the one that looked last is right."""
    return {_key(row): row for row in sorted(rows, key=lambda row: (_judged_at(row), row.target))}


def _is_news(row: inventory.Problem, told: ToldProblem | None) -> bool:
    if told is None:
        return not row.resolved_at
    if row.target != told.target and _judged_at(row) <= told.at:
        return False
    if row.resolved_at:
        return not told.is_resolved
    return told.is_resolved or row.severity < told.severity


def _fixes(resolved: Iterable[inventory.Problem]) -> Iterator[tuple[str, str]]:
    """What showed each to be fixed."""
    events = inventory.ProblemEvent.objects.filter(problem=OuterRef("id"), kind=inventory.ProblemEvent.Kind.RESOLVED)
    fix = Subquery(events.order_by("-position").values("evidence")[:1])
    for ids in chunks(row.id for row in resolved):
        for id, evidence in inventory.Problem.objects.filter(id__in=ids).values_list("id", fix):
            yield str(id), evidence or ""


def _as_told(channel: Channel, row: inventory.Problem) -> ToldProblem:
    same = {name: getattr(row, name) for name in ("target", "check_name", "subject", "severity")}
    return ToldProblem(channel=channel, is_resolved=bool(row.resolved_at), at=_judged_at(row), **same)


def _as_news(row: inventory.Problem, evidence: str) -> Problem:
    return Problem(
        problem_id=str(row.id),
        target=row.target,
        check=row.check_name,
        subject=row.subject,
        severity=Severity(row.severity).label,
        title=row.declaration.title,
        evidence=evidence,
        remedy=row.declaration.remedy,
        opened_at=row.opened_at.isoformat(),
        resolved_at=row.resolved_at.isoformat() if row.resolved_at else None,
        run_id=str(row.run_id),
    )
