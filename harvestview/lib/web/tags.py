"""The tags and filters that every page may use. They are built in, so templates need not load them."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from harvestview.lib.messages import counted
from harvestview.lib.targets import to_unicode

register = template.Library()

_STATES_BY_TONE = {
    "ok": "active complete completed delivered dispatched enabled expected live new present ready resolved sent taken",
    "warn": "cancelling changed deferred expiring high investigate late missed open partial rate-limited "
    "retrying worsened",
    "bad": "critical dangling down expired failed failing gone opened rejected",
    "busy": "medium returned running",
    "waiting": "held pending queued reserved unchecked unreviewed",
}
_TONES = {state: tone for tone, states in _STATES_BY_TONE.items() for state in states.split()}
_UNITS = (("year", 365 * 86400), ("month", 30 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))
_NOTHING = SafeString('<span class="muted">—</span>')


@register.filter
def tone(state: object) -> str:
    """The colour of a state, for a `tone-…` class."""
    return _TONES.get(str(state).replace("_", "-"), "quiet")


@register.simple_tag
def badge(state: object, label: str = "", colour: str = "") -> SafeString:
    if not state:
        return _NOTHING
    return format_html('<span class="badge tone-{}">{}</span>', colour or tone(state), label or _words(state))


@register.simple_tag
def progress(counts: Mapping[str, int] | None = None, legend: bool = True, **more: int) -> SafeString:
    """A bar with a part for each state, in the order given, and the same in words."""
    parts = {state: count for state, count in {**(counts or {}), **more}.items() if count}
    if not parts:
        return _NOTHING
    start, rectangles = 0, []
    for state, count in parts.items():
        rectangles.append((tone(state), start, count))
        start += count
    words = ", ".join(f"{count:,} {_words(state)}" for state, count in parts.items())
    return format_html(
        '<span class="progress">'
        '<svg viewBox="0 0 {} 1" preserveAspectRatio="none" aria-hidden="true">{}</svg>'
        '<span class="{}">{}</span></span>',
        start,
        format_html_join("", '<rect class="tone-{}" x="{}" width="{}" height="1"/>', rectangles),
        "legend-text" if legend else "visually-hidden",
        words,
    )


@register.simple_tag
def when(moment: datetime | None, otherwise: str = "") -> SafeString:
    """How long ago or ahead a moment is, with its exact time and zone beside it."""
    if not moment:
        return format_html('<span class="muted">{}</span>', otherwise) if otherwise else _NOTHING
    return format_html(
        '<time class="when" datetime="{}"><span>{}</span> <small>{}</small></time>',
        moment.isoformat(timespec="seconds"),
        relative(moment),
        exact(moment),
    )


@register.filter
def relative(moment: datetime) -> str:
    ahead = (moment - timezone.now()).total_seconds()
    for unit, length in _UNITS:
        if abs(ahead) >= length:
            count = round(abs(ahead) / length)
            span = counted(count, unit)
            return f"in {span}" if ahead > 0 else f"{span} ago"
    return "in under a minute" if ahead > 1 else "just now"


@register.filter
def exact(moment: datetime) -> str:
    local = timezone.localtime(moment)
    year = "" if local.year == timezone.localtime().year else f" {local.year}"
    zone = local.tzname() or ""
    return f"{local.day} {local:%b}{year}, {local:%H:%M} {zone if zone.isalpha() else f'UTC{zone}'}"


@register.filter
def duration(span: timedelta | float | None) -> str:
    """A timedelta, or a number of seconds, to its two largest units."""
    if not isinstance(span, timedelta | int | float):
        return "—"
    seconds = max(span.total_seconds() if isinstance(span, timedelta) else span, 0)
    if round(seconds, 3) < 1:
        return f"{seconds * 1000:.0f} ms"
    if round(seconds, 1) < 10:
        return f"{seconds:.1f} s"
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    parts = [(days, "d"), (hours, "h"), (minutes, "min"), (seconds, "s")]
    largest = next(index for index, (count, _) in enumerate(parts) if count)
    return " ".join(f"{count} {unit}" for count, unit in parts[largest : largest + 2] if count)


@register.filter
def milliseconds(count: float | None) -> str:
    return duration(count / 1000 if isinstance(count, int | float) else None)


@register.filter
def unicode(value: object) -> str:
    return to_unicode(str(value))


@register.simple_tag
def name(value: str) -> SafeString:
    """A name as people read it. Its ASCII form stays beside it, because Unicode names can look alike."""
    readable = to_unicode(value)
    if readable == value:
        return format_html('<span class="name">{}</span>', value)
    return format_html('<span class="name"><bdi>{}</bdi> <small>{}</small></span>', readable, value)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, view: str, identifier: object, label: str, count: int | None = None) -> SafeString:
    """A link in `nav.tabs`. It lands on the element `#tabs`, so that the page does not jump to its top."""
    url = reverse(view, args=[identifier])
    return format_html(
        '<a id="tab-{}" href="{}#tabs"{}>{}{}</a>',
        view.partition(":")[2],
        url,
        SafeString(' aria-current="page"' if url == context["request"].path else ""),
        label,
        "" if count is None else format_html(" <small>{}</small>", f"{count:,}"),
    )


@register.filter
def pairs(mapping: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """`mapping.items` in a template would find a key that someone has named "items"."""
    return list(mapping.items())


@register.simple_tag
def installation_notice() -> str:
    return str(settings.NOTICE)


def _words(state: object) -> str:
    return str(state).replace("_", " ").replace("-", " ")
