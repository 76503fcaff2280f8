"""The calculation against oracles that simply walk the calendar, or the clock, a step at a time."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cronsim import CronSim
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from schedules.recurrence import Timing

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
CLOCK_CHANGES = {
    "Europe/Berlin": ["2027-03-28", "2027-10-31"],
    "America/Havana": ["2027-03-14", "2027-11-07"],
    "America/Santiago": ["2027-04-04", "2027-09-05"],
    "America/Nuuk": ["2027-03-28", "2027-10-31"],
    "Australia/Lord_Howe": ["2027-04-04", "2027-10-03"],
    "Pacific/Chatham": ["2027-04-04", "2027-09-26"],
    "Pacific/Kiritimati": ["2028-02-29"],
    "Pacific/Pago_Pago": ["2027-01-31"],
}
seeded = settings(max_examples=60)


@st.composite
def starts(draw):
    """A zone, and an instant shortly before something awkward happens in it."""
    zone = draw(st.sampled_from(sorted(CLOCK_CHANGES)))
    day = datetime.fromisoformat(draw(st.sampled_from(CLOCK_CHANGES[zone]))).replace(tzinfo=ZoneInfo(zone))
    return zone, day.astimezone(UTC) + draw(st.integers(-96, 16)) * 15 * MINUTE


def walk_calendar(timing, days):
    start = timing.start_at.astimezone(ZoneInfo(timing.timezone))
    for elapsed in range(days):
        local = start + elapsed * DAY if elapsed else start
        months = (local.year - start.year) * 12 + local.month - start.month
        weeks = (elapsed + start.weekday()) // 7
        is_short_month_end = (local + DAY).day == 1 and local.day < start.day
        if {
            "daily": elapsed % timing.interval == 0,
            "weekly": weeks % timing.interval == 0 and local.isoweekday() in timing.weekdays,
            "monthly": months % timing.interval == 0 and (local.day == start.day or is_short_month_end),
        }[timing.frequency]:
            yield local.astimezone(UTC)


def walk_clock(timing, end):
    """Wakes every minute and looks at the clock, as the cron daemon does."""
    zone, now = ZoneInfo(timing.timezone), timing.start_at - DAY / 4

    def clock():
        return now.astimezone(zone).replace(tzinfo=None)

    cron, matches = CronSim(timing.cron, clock()), set()
    while (match := next(cron)) < clock() + 5 * DAY:
        matches.add(match)
    is_fixed = not any(field.startswith("*") for field in timing.cron.split()[:2])
    latest = clock()
    while (now := now + MINUTE) <= end:
        unseen = {latest + n * MINUTE for n in range(1, (clock() - latest) // MINUTE + 1)}
        if matches & (unseen if is_fixed else {clock()}) and now >= timing.start_at:
            yield now
        latest = max(latest, clock())


def assert_agrees(timing, expected, data):
    assert timing.upcoming(timing.start_at - DAY, len(expected)) == expected
    if expected:
        assert timing.first() == expected[0]
        instants = st.builds(
            lambda time, seconds: time + timedelta(seconds=seconds),
            st.sampled_from(expected),
            st.sampled_from([0, -0.5, -3600]),
        )
        due, now = data.draw(instants), data.draw(instants)
        missed = [time for time in expected if due < time <= now]
        assert timing.missed(due, now) == (len(missed), max(missed, default=None))


@seeded
@given(
    starts(),
    st.sampled_from(["daily", "weekly", "monthly"]),
    st.integers(1, 5),
    st.sets(st.integers(1, 7)),
    st.data(),
)
def test_calendar_timings_match_a_walk_through_the_days(start, frequency, interval, weekdays, data):
    weekdays = weekdays if frequency == "weekly" else ()
    timing = Timing(frequency=frequency, timezone=start[0], start_at=start[1], interval=interval, weekdays=weekdays)
    assert_agrees(timing, list(walk_calendar(timing, 400)), data)


@seeded
@given(starts(), st.integers(1, 365), st.data())
def test_hourly_counts_elapsed_hours(start, interval, data):
    timing = Timing(frequency="hourly", timezone=start[0], start_at=start[1], interval=interval)
    assert_agrees(timing, [start[1] + timedelta(hours=n * interval) for n in range(30)], data)


@seeded
@given(
    starts(),
    st.sampled_from(["*/20", "0", "30", "0,15,50"]),
    st.sampled_from(["*", "*/2", "0", "2", "1-3", "0,23"]),
    st.sampled_from(["* * *", "* * 0", "* * 6", "28 * 1"]),
    st.data(),
)
def test_cron_matches_a_daemon_that_watches_the_clock(start, minute, hour, days, data):
    timing = Timing(frequency="cron", timezone=start[0], start_at=start[1], cron=f"{minute} {hour} {days}")
    assert_agrees(timing, list(walk_clock(timing, start[1] + 1.5 * DAY)), data)


@seeded
@example(["0", "0", "L/2", "*", "5L,1#2"])
@given(st.lists(st.sampled_from(["*", "1"]) | st.text("0127*/-,#LW", max_size=5), min_size=5, max_size=5))
def test_any_cron_text_is_refused_or_is_due_and_can_be_described(fields):
    try:
        timing = Timing(frequency="cron", start_at="2027-01-01T00:00Z", cron=" ".join(fields))
    except ValidationError:
        return
    assert timing.first() >= timing.start_at
    assert timing.describe().endswith(", UTC")
