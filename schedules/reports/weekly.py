"""What a period came to, and the message that tells a channel so once a week."""

from datetime import UTC, datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from harvestview.lib.steps import run_steps
from runs.inventory.liveness import Liveness
from runs.inventory.models import Asset, Change, Problem, ProblemEvent, Target
from runs.inventory.state import Kind
from runs.triage import mutes, profiles
from runs.triage.models import Profile, Verdict
from runs.triage.states import ProblemState, in_state
from schedules.alerts import outbox
from schedules.alerts.messages.report import Report, ReportedHost, ReportedProblem
from schedules.alerts.models import Channel, end_of_last_week
from schedules.reports.coverage import Coverage, Result

MOST_LISTED = 50
# So that the checks of Sunday night have ended, and the message is there when the week's work begins.
_SENT_AFTER = timedelta(hours=6)


def report(since: datetime, until: datetime, tag: str | None = None, owner: str | None = None) -> Report:
    ours = Q(profiles.not_archived(), profiles.tagged(tag) if tag else Q(), profiles.owned_by(owner) if owner else Q())
    coverage = Coverage(since, until, narrow=partial(profiles.among, tag=tag, owner=owner))
    totals = coverage.totals()
    has_gaps = totals.keys() - {Result.COMPLETE, Result.PENDING}
    gaps = coverage.targets_with_gaps() if has_gaps else []
    known = {*Profile.objects.filter(ours).values_list("target", flat=True)}
    if not (tag or owner):
        known.update(Target.objects.filter(profiles.not_archived("name")).values_list("name", flat=True))

    def problems(kind: str) -> QuerySet[Problem]:
        events = ProblemEvent.objects.filter(kind=kind, at__gte=since, at__lt=until)
        return Problem.objects.filter(ours, id__in=events.values("problem")).order_by("severity", "subject", "id")

    opened, resolved = problems(ProblemEvent.Kind.OPENED), problems(ProblemEvent.Kind.RESOLVED)
    # A name is often found by one run and resolved by a later one. These are the columns of one index.
    live_since = Asset.objects.filter(liveness=Liveness.LIVE, target=OuterRef("target"), value=OuterRef("value"))
    is_live = Q(live=True) | Exists(live_since)
    new = Change.objects.filter(
        is_live, ours, ~mutes.muted(), kind=Kind.NEW, type="hostname", at__gte=since, at__lt=until
    )
    hosts = sorted(new.values_list("target", "value"))
    waiting = Asset.objects.filter(ours, review__in=[Verdict.UNREVIEWED, Verdict.INVESTIGATE]).values_list("review")

    listed = {"opened": list(opened[:MOST_LISTED]), "resolved": list(resolved[:MOST_LISTED])}
    named = {each.target for some in listed.values() for each in some} | {target for target, _ in hosts[:MOST_LISTED]}
    owners = profiles.owners_of(named)
    return Report(
        since=since.astimezone(UTC),
        until=until.astimezone(UTC),
        tags=profiles.split_tags(tag or ""),
        owner=owner,
        coverage={"planned": totals.total(), **{result.value: totals[result] for result in Result}},
        pruned_before=coverage.pruned_before,
        counts={
            "targets_with_gaps": len(gaps),
            "unscheduled": len(known.difference(coverage.targets)),
            "opened": opened.count(),
            "resolved": resolved.count(),
            "new_live_hosts": len(hosts),
            "open": Problem.objects.filter(ours, in_state(ProblemState.OPEN)).count(),
            Verdict.UNREVIEWED.value: 0,
            Verdict.INVESTIGATE.value: 0,
            **dict(waiting.annotate(count=Count("*"))),
        },
        targets_with_gaps=gaps[:MOST_LISTED],
        opened=[_reported(each, owners) for each in listed["opened"]],
        resolved=[_reported(each, owners) for each in listed["resolved"]],
        new_live_hosts=[
            ReportedHost(target=target, owner=owners.get(target), value=value) for target, value in hosts[:MOST_LISTED]
        ],
    )


def _reported(problem: Problem, owners: dict[str, str]) -> ReportedProblem:
    return ReportedProblem(
        problem_id=str(problem.id),
        target=problem.target,
        owner=owners.get(problem.target),
        subject=problem.subject,
        severity=problem.get_severity_display(),
        title=problem.declaration.title,
        is_resolved=bool(problem.resolved_at),
    )


def send_due() -> None:
    """The cluster calls it periodically. It is safe on several machines at once."""
    until = end_of_last_week(timezone.now() - _SENT_AFTER)
    due = Channel.objects.filter(reported_until__lt=until)
    run_steps((f"the weekly report for {channel}", partial(_send, channel, until)) for channel in due)


def _send(channel: Channel, until: datetime) -> None:
    """After weeks in which nothing ran, one message covers them all."""
    assert channel.reported_until is not None
    made = report(channel.reported_until, until, channel.tag_filter)
    query = {"since": str(made.since.date()), "until": str(made.last_moment().date())}
    path = reverse("estate:report", query=query | ({"tag": channel.tag_filter} if channel.tags else {}))
    with transaction.atomic(using="schedules"):
        if Channel.objects.filter(id=channel.id, reported_until=channel.reported_until).update(reported_until=until):
            outbox.add(outbox.new_alert("weekly-report", report=made, url=outbox.link(path)), [channel])
