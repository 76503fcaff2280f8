"""Gathers a channel's news, and makes a schedule's alert of it, with links to the lists behind it."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.urls import reverse

from runs.triage import profiles
from schedules.alerts import cursors, folding, outbox, problems
from schedules.alerts.choosing import Change, Problem
from schedules.alerts.models import Channel
from schedules.models import Schedule


class News(NamedTuple):
    changes: list[Change]
    problems: list[Problem]


def take_news(channel: Channel, targets: Collection[str], choice: Mapping[str, Any]) -> News:
    return News(
        cursors.take_news(channel, targets, choice), problems.take_news(channel, targets, choice["min_severity"])
    )


def alike(news: Mapping[Channel, News]) -> Iterator[tuple[News, list[Channel]]]:
    """Channels that have the same tags and news get one alert, under one ID."""
    for channel, its in news.items():
        channels = [other for other in news if news[other] == its and other.tags == channel.tags]
        if any(its) and channel == channels[0]:
            yield its, channels


def digest(news: News, tag: str, path_of_changes: str | None = None) -> dict[str, Any]:
    listing = _problem_list(news.problems, tag) if news.problems else None
    path = (path_of_changes or _feed(news.changes, tag)) if news.changes else listing
    owners = profiles.owners_of({change.target for change in news.changes} | {each.target for each in news.problems})
    return {**folding.digest(*news), "owners": owners, "path": path, "problems_url": outbox.link(listing)}


def _problem_list(told: list[Problem], tag: str) -> str:
    """The path of a list that has the open ones among these, or else the resolved ones."""
    still_open = [problem for problem in told if not problem.resolved_at]
    query = {} if still_open else {"state": "resolved"}
    if len(targets := {problem.target for problem in still_open or told}) == 1:
        query["target"] = targets.pop()
    elif tag:
        query["tag"] = tag
    return reverse("inventory:problems", query=query)


def _feed(changes: list[Change], tag: str) -> str:
    """The path of a list that has all of these changes, whichever runs found them."""
    # The list goes by days in its reader's time zone, which may be up to twelve hours behind.
    query = {"since": str((datetime.fromisoformat(changes[0].at) - timedelta(hours=12)).date())}
    if len({change.target for change in changes}) == 1:
        query["target"] = changes[0].target
    elif tag:
        query["tag"] = tag
    return reverse("inventory:changes", query=query)


def announce(schedule: Schedule, channels: list[Channel], kind: str, path: str, **content: Any) -> None:
    alert = outbox.new_alert(
        kind, schedule={"id": schedule.series, "name": schedule.name}, url=outbox.link(path), **content
    )
    outbox.add(alert, channels)
