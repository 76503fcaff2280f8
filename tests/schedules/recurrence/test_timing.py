import json
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from pydantic import ValidationError

from schedules.recurrence import Timing

at = datetime.fromisoformat


def timing(frequency, start_at="2027-01-01T00:00Z", timezone="UTC", **fields):
    return Timing(frequency=frequency, start_at=start_at, timezone=timezone, **fields)


def following(timing, instant, count):
    return [f"{time:%Y-%m-%dT%H:%M}Z" for time in timing.upcoming(at(instant), count)]


def test_it_agrees_with_every_known_timing():
    lines = Path(__file__).with_name("known_timings.jsonl").read_text().splitlines()
    assert len(lines) == 120
    for known in map(json.loads, lines):
        upcoming = Timing(**known["timing"]).upcoming(at(known["after"]), 5)
        assert [time.isoformat() for time in upcoming] == known["next"], known


def test_daily_keeps_its_clock_time_when_the_clocks_go_back():
    daily = timing("daily", "2027-01-01T06:00+01:00", "Europe/Berlin")
    assert daily.after(at("2027-10-30T04:00Z")) == at("2027-10-31T05:00Z")


def test_a_skipped_or_repeated_clock_time_is_due_once():
    daily = timing("daily", "2027-01-01T02:30+01:00", "Europe/Berlin")
    assert following(daily, "2027-03-27T12:00Z", 2) == ["2027-03-28T01:30Z", "2027-03-29T00:30Z"]
    assert following(daily, "2027-10-30T12:00Z", 2) == ["2027-10-31T00:30Z", "2027-11-01T01:30Z"]


def test_a_start_in_the_second_of_two_repeated_hours_is_the_first_due_time():
    start = datetime(2027, 10, 31, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Berlin"))
    daily = timing("daily", start, "Europe/Berlin")
    assert following(daily, "2027-10-30T00:00Z", 2) == ["2027-10-31T01:30Z", "2027-11-01T01:30Z"]


def test_monthly_falls_on_the_last_day_and_comes_back():
    monthly = timing("monthly", "2027-01-31T09:00-05:00", "America/New_York")
    assert following(monthly, "2027-02-01T00:00Z", 2) == ["2027-02-28T14:00Z", "2027-03-31T13:00Z"]
    assert following(monthly, "2028-02-01T00:00Z", 1) == ["2028-02-29T14:00Z"]


@pytest.mark.parametrize(
    ("cron", "zone", "after", "expected"),
    [
        ("30 * * * *", "Europe/Helsinki", "2027-10-31T00:00Z", ["10-31T00:30", "10-31T01:30", "10-31T02:30"]),
        ("30 2 * * *", "Europe/Berlin", "2027-10-31T01:10Z", ["11-01T01:30"]),
        ("0 0 * * *", "Europe/Warsaw", "2027-03-27T23:00Z", ["03-28T22:00"]),
        ("15,45 2 * * *", "Europe/Berlin", "2027-03-27T12:00Z", ["03-28T01:00", "03-29T00:15"]),
        ("*/30 2 * * *", "Europe/Berlin", "2027-03-27T12:00Z", ["03-29T00:00"]),
        ("*/30 2 * * *", "Australia/Lord_Howe", "2027-04-03T00:00Z", ["04-03T15:30", "04-03T16:00"]),
    ],
)
def test_cron_follows_debians_rules_when_the_clocks_change(cron, zone, after, expected):
    found = following(timing("cron", timezone=zone, cron=cron), after, len(expected))
    assert found == [f"2027-{time}Z" for time in expected]


def test_the_first_due_time_is_at_or_after_the_start():
    assert timing("cron", cron="0 0 * * *").first() == at("2027-01-01T00:00Z")
    assert timing("cron", "2027-01-01T00:00:00.5Z", cron="0 0 * * *").first() == at("2027-01-02T00:00Z")
    assert timing("weekly", weekdays=[1], interval=2).first() == at("2027-01-11T00:00Z")


def test_once_is_due_once():
    once = timing("once", "2027-01-01T09:00:00.25+01:00")
    assert once.upcoming(at("2020-01-01T00:00Z"), 5) == [once.first()] == [at("2027-01-01T08:00:00.25Z")]
    assert once.missed(once.first(), at("2030-01-01T00:00Z")) == (0, None)


def test_a_day_of_downtime_misses_23_more_hours():
    hourly, now = timing("hourly"), at("2027-01-05T00:10Z")
    assert hourly.missed(at("2027-01-04T01:00Z"), now) == (23, at("2027-01-05T00:00Z"))
    assert hourly.after(now) == at("2027-01-05T01:00Z")


def test_it_counts_decades_of_missed_minutes():
    minutely = timing("cron", "2000-01-01T00:00Z", "Europe/Berlin", cron="* * * * *")
    now = at("2027-07-01T12:34Z")
    assert minutely.missed(minutely.first(), now) == ((now - minutely.first()) // timedelta(minutes=1), now)


@pytest.mark.parametrize("fields", [{"frequency": "monthly"}, {"frequency": "cron", "cron": "0 0 1 * *"}])
def test_nothing_is_due_after_the_last_date(fields):
    assert timing(**fields).after(datetime(9999, 12, 30, tzinfo=UTC)) is None


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"start_at": "9999-12-31T00:00Z"}, "start_at"),
        ({"start_at": "1999-12-31T00:00Z"}, "start_at"),
        ({"start_at": "2027-01-01T00:00"}, "start_at"),
        ({"start_at": 1800000000}, "start_at"),
        ({"timezone": ""}, "timezone"),
        ({"timezone": "../../etc/passwd"}, "timezone"),
        ({"timezone": "localtime"}, "timezone"),
        ({"interval": 366}, "interval"),
        ({"frequency": "once", "interval": 2}, "interval"),
        ({"weekdays": [1]}, "weekdays"),
        ({"frequency": "weekly", "weekdays": [0]}, "weekdays"),
        ({"cron": "* * * * *"}, "cron"),
        ({"frequency": "cron"}, "cron"),
        ({"frequency": "cron", "cron": "0 0 30 2 *"}, "cron"),
        ({"frequency": "cron", "cron": "0 0 */20 * 1#2"}, "cron"),
        ({"frequency": "cron", "cron": "* 2 * 3 0L", "timezone": "Europe/Berlin"}, "cron"),
        ({"frequency": "cron", "cron": "* * * * * *"}, "cron"),
        ({"frequency": "yearly", "cron": "* * * * *"}, "frequency"),
        ({"jitter": 5}, "jitter"),
    ],
)
def test_a_bad_timing_is_refused_at_its_field(fields, field):
    with pytest.raises(ValidationError) as refusal:
        timing(**{"frequency": "daily", **fields})
    assert [error["loc"][0] for error in refusal.value.errors()] == [field]


def test_it_reads_back_what_it_writes():
    weekly = timing("weekly", "2027-03-15T09:00:00+01:00", "Europe/Berlin", weekdays=[4, 1, 4])
    assert weekly.model_dump(mode="json") == {
        "frequency": "weekly",
        "start_at": "2027-03-15T09:00:00+01:00",
        "timezone": "Europe/Berlin",
        "interval": 1,
        "weekdays": [1, 4],
        "cron": None,
    }
    for original in (weekly, timing("once"), timing("cron", cron=" 0  9 * * MON ")):
        assert Timing.model_validate_json(original.model_dump_json()) == original


def test_weekly_defaults_to_the_local_weekday_of_the_start():
    assert timing("weekly", "2027-01-03T23:30Z", "Europe/Berlin").weekdays == (1,)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"frequency": "once"}, "Once, on 31 May 2027 at 09:00"),
        ({"frequency": "hourly", "interval": 6}, "Every 6 hours from 09:00"),
        ({"frequency": "daily"}, "Every day at 09:00"),
        ({"frequency": "weekly"}, "Every Monday at 09:00"),
        (
            {"frequency": "weekly", "interval": 2, "weekdays": [1, 3, 7]},
            "Every 2 weeks on Monday, Wednesday and Sunday at 09:00",
        ),
        ({"frequency": "monthly"}, "Every month on day 31 (or the month's last day) at 09:00"),
        ({"frequency": "cron", "cron": "30 6 * * 1-5"}, "At 06:30 on Monday through Friday"),
    ],
)
def test_it_describes_itself_in_plain_words(fields, words):
    described = timing(start_at="2027-05-31T13:00Z", timezone="America/New_York", **fields).describe()
    assert described == f"{words}, America/New_York"


@pytest.mark.parametrize(
    ("spelling", "plain"),
    [
        ("0 6 * * SAT-SUN", "0 6 * * 0,6"),
        ("0 6 * * mon-sun", "0 6 * * *"),
        ("0 6 * * 1,5-0", "0 6 * * 0,1,5,6"),
        ("0 6 * * MON-SUN/2", "0 6 * * 0,1,3,5"),
        ("0 6 * * SUN-SUN", "0 6 * * 0"),
        ("@hourly", "0 * * * *"),
        ("@DAILY", "0 0 * * *"),
        ("@midnight", "0 0 * * *"),
        ("@weekly", "0 0 * * SUN"),
        ("@monthly", "0 0 1 * *"),
        ("@yearly", "0 0 1 JAN *"),
        ("@annually", "0 0 1 JAN *"),
    ],
)
def test_cron_takes_the_spellings_that_people_use(spelling, plain):
    given, start = timing("cron", cron=spelling), at("2027-01-01T00:00Z")
    assert given.upcoming(start, 15) == timing("cron", cron=plain).upcoming(start, 15)
    assert given.describe().startswith("At ")


def test_reboot_is_refused_by_name():
    with pytest.raises(ValidationError, match="@reboot names no time"):
        timing("cron", cron="@reboot")
