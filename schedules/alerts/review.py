"""Decides when alerts are due: as an occurrence ends, and between occurrences. Each is made in one transaction."""

from collections.abc import Mapping
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from harvestview.lib.bulk import chunks
from harvestview.lib.steps import run_steps
from runs.inventory.models import Tally
from runs.inventory.projection import batch_is_projected, not_yet_projected
from runs.triage import profiles
from schedules.alerts import composing, cursors, failures, problems
from schedules.alerts.models import Channel, Failure, FollowUpDigest
from schedules.models import ACTIVE, Dispatch, Occurrence, Schedule, State

_FOLLOW_UPS_EVERY = timedelta(days=1)
# While changes keep coming anywhere, a schedule looks no more often whether they are its own.
_LOOK_EVERY = timedelta(minutes=5)
# A deferral this long is no longer a restart or a passing fault.
_OVERDUE_AFTER = timedelta(minutes=10)
# Urgent problems that turn up one after another are gathered for so long, or a batch would send a message for each.
_URGENT_EVERY = timedelta(minutes=1)
# An urgent problem waits no longer for the digest of an occurrence that is under way.
_URGENT_WAITS = timedelta(minutes=10)


def review() -> None:
    """The cluster calls it periodically. It is safe on several machines at once."""
    ready = list(_ready().values_list("id", "schedule", "finished_at", "schedule__revision__alerts"))
    _pass_over([id for id, _, finished_at, choice in ready if finished_at and not choice["channels"]])
    without_channel = _ended_follow_ups().filter(schedule__in=Schedule.objects.filter(follow_up_digest=None))
    if without_channel.exists():
        without_channel.update(reviewed=True)
    last_tally = Tally.objects.aggregate(last=Max("id", default=0))["last"]
    due = _due_between_occurrences(last_tally).order_by("looked_at").values_list("schedule", flat=True)
    event_sum = problems.event_sum()
    perhaps_urgent = _perhaps_urgent(event_sum).order_by("event_sum").values_list("schedule", flat=True)

    steps = [partial(_review_occurrence, schedule, id) for id, schedule, _, choice in ready if choice["channels"]]
    steps += [partial(_review_urgent_problems, schedule, event_sum) for schedule in perhaps_urgent]
    steps += [partial(_review_between_occurrences, schedule, last_tally) for schedule in due]
    run_steps((f"reviewing the schedule {step.args[0]}", step) for step in steps)


def _ready() -> QuerySet[Occurrence]:
    """Those that have finished, and once, those that have been deferred for long."""
    noted = Failure.objects.filter(
        schedule=OuterRef("schedule"), producer=failures.NOT_DISPATCHED, last_seen__gte=OuterRef("scheduled_for")
    )
    overdue = Q(~Exists(noted), outcome=Occurrence.Outcome.DEFERRED, created_at__lt=timezone.now() - _OVERDUE_AFTER)
    return Occurrence.objects.filter(Q(finished_at__isnull=False) | overdue, reviewed=False).order_by("scheduled_for")


def _pass_over(occurrence_ids: list[UUID]) -> None:
    """For schedules without a channel. Their failures are not followed, so an old one would hide the next."""
    for ids in chunks(occurrence_ids):
        occurrences = Occurrence.objects.filter(id__in=ids)
        Failure.objects.filter(schedule__in=occurrences.values("schedule")).delete()
        occurrences.update(reviewed=True)


def _review_occurrence(schedule_id: UUID, occurrence_id: UUID) -> None:
    with Schedule.locked(schedule_id) as schedule:
        occurrence = Occurrence.objects.filter(id=occurrence_id, reviewed=False).first()
        if not (schedule and occurrence and batch_is_projected(occurrence.batch)):
            return
        if not occurrence.finished_at and occurrence.outcome != Occurrence.Outcome.DEFERRED:
            return  # It has been dispatched since it was listed, and will be reviewed once it ends.
        path = reverse("schedules:occurrence", args=[schedule.id, occurrence.id])
        about = {"id": occurrence.batch, "scheduled_for": occurrence.scheduled_for.isoformat()}
        dispatches = occurrence.dispatches.filter(follow_up="")
        run_ids = list(dispatches.values_list("run_id", flat=True))
        targets, choice = schedule.revision.targets, schedule.revision.alerts
        everyone = cursors.locked_channels(choice["channels"])
        # Before the digest, which leaves out what these have told.
        for concerned, kind, content in failures.of_teams(occurrence, everyone):
            composing.announce(schedule, concerned, kind, path, occurrence=about, **content)
        # One that was skipped has checked nothing, and must not tell half of what a running one finds.
        news = {channel: composing.take_news(channel, targets, choice) for channel in everyone if run_ids}
        for each, channels in composing.alike(news):
            is_all_its_own = {change.run_id for change in each.changes} <= {*map(str, run_ids)}
            tag = channels[0].tag_filter
            digest = composing.digest(each, tag, path if is_all_its_own and not tag else None)
            incomplete = dispatches.exclude(evidence_status="complete").values_list("target", flat=True)
            digest["incomplete_targets"] = len(profiles.among(incomplete, tag))
            composing.announce(schedule, channels, "digest", occurrence=about, **digest)
        Occurrence.objects.filter(id=occurrence.id).update(reviewed=bool(occurrence.finished_at))


def _ended_follow_ups() -> QuerySet[Dispatch]:
    # Given schedules too, the index leads straight to them, however many others are waiting or have ended.
    ended = sorted(set(State.values).difference(ACTIVE))
    return Dispatch.objects.filter(reviewed=False, follow_up__gt="", reviewed__in=[False], state__in=ended)


def _being_checked() -> QuerySet[Occurrence]:
    """Those whose own digest is still to come."""
    return Occurrence.objects.filter(reviewed=False, outcome=Occurrence.Outcome.DISPATCHED)


def _due_between_occurrences(last_tally: int) -> QuerySet[FollowUpDigest]:
    """Those that may have something to tell. This reads no target, so it costs the same for one as for 10,000."""
    now = timezone.now()
    # A run that changes anything leaves a tally. They can be committed out of order, hence the daily look.
    has_reason = (
        Q(looked_at=None)
        | Q(looked_at__lte=now - _FOLLOW_UPS_EVERY)
        | (Q(looked_at__lte=now - _LOOK_EVERY) & ~Q(last_tally=last_tally))
        | Exists(_ended_follow_ups().filter(schedule=OuterRef("schedule")))
    )
    rested = FollowUpDigest.objects.filter(has_reason).exclude(made_at__gt=now - _FOLLOW_UPS_EVERY)
    return rested.exclude(schedule__in=_being_checked().values("schedule"))


def _review_between_occurrences(schedule_id: UUID, last_tally: int) -> None:
    with Schedule.locked(schedule_id) as schedule:
        state = _due_between_occurrences(last_tally).filter(schedule=schedule_id).first()
        follow_ups = list(_ended_follow_ups().filter(schedule=schedule_id).values_list("run_id", flat=True))
        if not (schedule and state) or not_yet_projected(follow_ups):
            return
        state.looked_at, state.last_tally, news = timezone.now(), last_tally, {}
        for channel in cursors.locked_channels(schedule.revision.alerts["channels"]):
            targets = {*schedule.revision.targets} - _about_to_be_told(channel, _being_checked())
            if len(targets) < schedule.revision.target_count:
                state.last_tally = -1  # The other schedule may ask for fewer types, so look again soon.
            news[channel] = composing.take_news(channel, targets, schedule.revision.alerts)
        _send_follow_up_digest(schedule, state, news)
        for ids in chunks(follow_ups):
            Dispatch.objects.filter(run_id__in=ids).update(reviewed=True)


def _just_begun() -> QuerySet[Occurrence]:
    return _being_checked().filter(created_at__gt=timezone.now() - _URGENT_WAITS)


def _perhaps_urgent(event_sum: int) -> QuerySet[FollowUpDigest]:
    """Those that have not looked since some problem last had an event, and may send now."""
    now = timezone.now()
    return (
        FollowUpDigest.objects.exclude(event_sum=event_sum)
        .exclude(made_at__gt=now - _URGENT_EVERY)
        .exclude(schedule__in=_just_begun().values("schedule"))
        .exclude(schedule__in=_being_checked().values("schedule"), made_at__gt=now - _URGENT_WAITS)
    )


def _review_urgent_problems(schedule_id: UUID, event_sum: int) -> None:
    """Brings the follow-up digest forward, so that a problem arrives together with the change that caused it."""
    with Schedule.locked(schedule_id) as schedule:
        state = _perhaps_urgent(event_sum).filter(schedule=schedule_id).first()
        if not (schedule and state):
            return
        targets, choice = {*schedule.revision.targets}, schedule.revision.alerts
        # Lesser problems and resolutions leave no tally, and the daily digest must look for them too.
        state.event_sum, state.last_tally, news = event_sum, -1, {}
        for channel in cursors.locked_channels(choice["channels"]):
            urgent = problems.urgent_targets(channel, targets, choice["min_severity"])
            if urgent and (waiting := urgent & _about_to_be_told(channel, _just_begun())):
                state.event_sum, urgent = None, urgent - waiting
            if urgent:
                at_rest = targets - _about_to_be_told(channel, _being_checked())
                news[channel] = composing.News(
                    cursors.take_news(channel, at_rest, choice),
                    problems.take_news(channel, at_rest | urgent, choice["min_severity"]),
                )
        _send_follow_up_digest(schedule, state, news)


def _send_follow_up_digest(schedule: Schedule, state: FollowUpDigest, news: Mapping[Channel, composing.News]) -> None:
    for each, channels in composing.alike(news):
        composing.announce(schedule, channels, "follow-up-digest", **composing.digest(each, channels[0].tag_filter))
        state.made_at = timezone.now()
    state.save()


def _about_to_be_told(channel: Channel, occurrences: QuerySet[Occurrence]) -> set[str]:
    """The targets that these are checking for this channel. One digest is better than two halves."""
    choices = occurrences.values_list("id", "schedule__revision__alerts")
    ours = chunks(id for id, choice in choices if channel.name in choice["channels"])
    return {
        target
        for ids in ours
        for target in Dispatch.objects.filter(occurrence__in=ids).values_list("target", flat=True)
    }
