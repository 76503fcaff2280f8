"""Keeps how far each channel has been told of each target, whichever schedule tells it and whichever run found it.

Call these in a transaction on the schedules database. They hold the channels' rows until it ends, since two
schedules that share a channel share its cursors.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone

from harvestview.lib.bulk import chunks, insert_rows, update_rows
from runs.inventory import models as inventory
from runs.triage import mutes, profiles
from schedules.alerts import choosing, problems
from schedules.alerts.choosing import Change, Told
from schedules.alerts.models import REMEMBERED_FOR, Channel, Cursor, FollowUpDigest, ToldChange
from schedules.models import Revision, Schedule


def locked_channels(names: Iterable[str]) -> list[Channel]:
    return list(Channel.objects.filter(name__in=names).order_by("id").select_for_update(no_key=True))


def follow(schedule: Schedule, before: Revision | None, after: Revision | None) -> None:
    """Call it when a schedule is made, replaced or deleted. What joins is told no change from before now."""
    had: list[str] = before.alerts["channels"] if before else []
    has: list[str] = after.alerts["channels"] if after else []
    for channel in locked_channels({*had, *has}):
        if after and channel.name in has:
            _join(channel, _latest(after.targets), choosing.topics(after.alerts))
        if before and channel.name in had and not (after and channel.name in has and _covers(after, before)):
            _leave(channel, before.targets, schedule, after)
    if has:
        # Whatever has joined may be owed open problems, and a new channel need not wait for the day's digest.
        afresh = {"looked_at": None, "event_sum": None} | ({"made_at": None} if {*has} - {*had} else {})
        FollowUpDigest.objects.update_or_create(afresh, schedule_id=schedule.id)
    elif had:
        FollowUpDigest.objects.filter(schedule=schedule.id).delete()


def _covers(after: Revision, before: Revision) -> bool:
    return {*after.targets} >= {*before.targets} and choosing.topics(after.alerts) >= choosing.topics(before.alerts)


def take_news(channel: Channel, targets: Collection[str], choice: Mapping[str, Any]) -> list[Change]:
    """The changes that the channel is still to be told, oldest first. From now on they count as told."""
    topics, latest = choosing.topics(choice), _latest(targets)
    # A cursor goes back too, or after a restore of older runs it would pass over those that take their positions.
    # A target without any position is waiting for its first run or for a rebuild.
    moving = [
        cursor
        for cursor in _join(channel, latest, topics)
        if latest[cursor.target] and any(cursor.positions[topic] != latest[cursor.target] for topic in topics)
    ]
    # The cursors of other teams' targets move too, so that one which gets the tag later brings no old changes.
    its_own = profiles.among(targets, channel.tag_filter)
    changes = sorted(
        _untold([cursor for cursor in moving if cursor.target in its_own], latest, topics), key=lambda change: change.at
    )
    news = choosing.without_repeats(changes, _told(channel, {change.value for change in changes}))
    ToldChange.objects.filter(channel=channel, at__lt=timezone.now() - REMEMBERED_FOR).delete()
    insert_rows(ToldChange, Told._fields, map(Told.of, news), channel=channel.id)
    for cursor in moving:
        cursor.positions |= dict.fromkeys(topics, latest[cursor.target])
    _save(moving)
    return news


def realign(*, keep_untold: bool) -> None:
    """For when either database has been replaced, after which new runs may take positions that count as told.

    Without `keep_untold`, the two have no past in common, and every channel starts from now.
    """
    with transaction.atomic(using="schedules"):
        for channel in locked_channels(Channel.objects.values_list("name", flat=True)):
            cursors = list(channel.cursors.all())
            latest = _latest([cursor.target for cursor in cursors])
            rows = []
            for cursor in cursors:
                end = latest[cursor.target]
                positions = {topic: min(told, end) if keep_untold else end for topic, told in cursor.positions.items()}
                rows.append((cursor.id, positions, [position for position in cursor.skipped if position <= end]))
            update_rows(Cursor, ["positions", "skipped"], rows)
            problems.rewind(channel)


def _latest(targets: Collection[str]) -> dict[str, int]:
    """The position of each target's last run that is wholly in the inventory. A large one is stored in slices."""
    latest = dict.fromkeys(targets, 0)
    for names in chunks(targets):
        latest.update(inventory.Target.objects.filter(name__in=names).values_list("name", "position"))
    return latest


def _cursors(channel: Channel, targets: Iterable[str]) -> list[Cursor]:
    return [cursor for names in chunks(targets) for cursor in channel.cursors.filter(target__in=names)]


def _save(cursors: Iterable[Cursor]) -> None:
    update_rows(Cursor, ["positions"], [(cursor.id, cursor.positions) for cursor in cursors])


def _join(channel: Channel, latest: Mapping[str, int], topics: set[str]) -> list[Cursor]:
    """Starts whatever the channel does not follow yet at `latest`, and gives the cursors that it had."""
    cursors = _cursors(channel, latest)
    lacking = [cursor for cursor in cursors if topics - cursor.positions.keys()]
    for cursor in lacking:
        cursor.positions = dict.fromkeys(topics, latest[cursor.target]) | cursor.positions
    _save(lacking)
    joining = latest.keys() - {cursor.target for cursor in cursors}
    rows = ((target, dict.fromkeys(topics, latest[target])) for target in joining)
    insert_rows(Cursor, ("target", "positions"), rows, channel=channel.id)
    return cursors


def _leave(channel: Channel, targets: Collection[str], schedule: Schedule, after: Revision | None) -> None:
    """Forgets what no schedule asks for any more, or whoever asked for it next would be told all that came between."""
    others = Schedule.objects.exclude(id=schedule.id).values_list("revision", "revision__alerts")
    asking = [id for id, choice in others if channel.name in choice["channels"]]
    revisions = [row for ids in chunks(asking) for row in Revision.objects.filter(id__in=ids).only("alerts", "targets")]
    wanted = defaultdict[str, set[str]](set)
    for revision in [*revisions, after] if after and channel.name in after.alerts["channels"] else revisions:
        topics = choosing.topics(revision.alerts)
        for target in revision.targets:
            wanted[target] |= topics
    problems.forget(channel, {*targets} - wanted.keys(), wanted.keys())
    cursors = [cursor for cursor in _cursors(channel, targets) if cursor.positions.keys() - wanted[cursor.target]]
    for cursor in cursors:
        cursor.positions = {topic: cursor.positions[topic] for topic in wanted[cursor.target] & {*cursor.positions}}
    _save(cursor for cursor in cursors if cursor.positions)
    for ids in chunks(cursor.id for cursor in cursors if not cursor.positions):
        Cursor.objects.filter(id__in=ids).delete()


def _untold(cursors: Iterable[Cursor], latest: Mapping[str, int], topics: set[str]) -> Iterator[Change]:
    # Targets that are checked together stand at the same position, so that a few queries serve thousands.
    by_position = defaultdict[int, dict[str, Cursor]](dict)
    for cursor in cursors:
        by_position[min(cursor.positions[topic] for topic in topics)][cursor.target] = cursor
    unmuted = inventory.Change.objects.exclude(mutes.muted())
    for since, of_target in by_position.items():
        for targets in chunks(of_target):
            rows = unmuted.filter(target__in=targets, position__gt=since).order_by("position")
            fields = ("kind", "target", "type", "value", "reason", "run_id", "at", "old", "new", "live")
            for row in rows.values(*fields, "position", "sampled"):
                position, sampled, cursor = row.pop("position"), row.pop("sampled"), of_target[row["target"]]
                topic = choosing.topic_of(row["kind"], row["type"], sampled)
                if topic in topics and cursor.is_owed(topic, position) and position <= latest[cursor.target]:
                    yield Change(**row | {"run_id": str(row["run_id"]), "at": row["at"].isoformat()})


def _told(channel: Channel, values: Iterable[str]) -> Iterator[Told]:
    for some in chunks(values):
        rows = ToldChange.objects.filter(channel=channel, value__in=some).order_by("id")
        yield from map(Told._make, rows.values_list(*Told._fields))
