"""The command-line form of a schedule request."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any, get_args
from zoneinfo import ZoneInfo

from django.utils import timezone

from harvestview.lib.cli.arguments import comma_separated, read_file
from harvestview.lib.errors import BadFile, Invalid
from runs.inventory.checks import Severity
from runs.management import arguments
from runs.triage.profiles import ProfileRequest
from schedules.files.definitions import Definition, read_definitions, without_state
from schedules.recurrence.timing import Frequency, Timing, timezone_names
from schedules.request import ScheduleRequest
from schedules.target_lists import TargetList, UnreadableList, read_targets

FILE_MIB = 8
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def add_definition_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="One schedule as YAML or JSON. Options override it.")
    parser.add_argument("--name")
    targets = parser.add_mutually_exclusive_group()
    targets.add_argument("--targets", "--target", action="extend", type=comma_separated, help="Parted by commas.")
    targets.add_argument("--targets-file", metavar="FILE", help="Text, CSV, TSV or xlsx, as `targets` reads it.")
    add_column_argument(parser)
    parser.add_argument("--overlap-policy", choices=["skip", "queue"], help="While an earlier batch still runs.")
    parser.add_argument("--paused", dest="enabled", action="store_false", default=None)
    timing = parser.add_argument_group("when it is due")
    timing.add_argument("--frequency", choices=get_args(Frequency))
    timing.add_argument("--start-at", metavar="TIME", help="Without an offset it is in --timezone. Default: now.")
    timing.add_argument("--timezone", metavar="ZONE", help="Such as Europe/Berlin. Default UTC.")
    timing.add_argument("--interval", type=int, metavar="N", help="Every so many hours, days, weeks or months.")
    timing.add_argument("--weekdays", type=_weekdays, metavar="DAYS", help="Such as mon,thu or 1,4.")
    timing.add_argument("--cron", metavar="EXPRESSION", help="Five fields. It implies --frequency cron.")
    alerts = parser.add_argument_group("alerts")
    alerts.add_argument("--channel", dest="channels", action="append", metavar="NAME", help="Repeat it for several.")
    alerts.add_argument("--min-severity", choices=Severity.labels, help="Of problems that alert. Default medium.")
    arguments.add_run_arguments(parser)
    arguments.add_authorization_arguments(parser)


def add_column_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--column", help="The header, number or letter of the targets' column, or Sheet!column.")


def read_target_file(name: str, column: str | None) -> TargetList:
    try:
        return read_targets(read_file(name, most_mib=FILE_MIB), name, column)
    except UnreadableList as error:
        choices = f" Give --column with one of: {', '.join(error.choices)}." if error.choices else ""
        raise BadFile(f"{error}{choices}") from None


def schedule_request(
    options: Mapping[str, Any], present: Definition
) -> tuple[ScheduleRequest, dict[str, ProfileRequest]]:
    """The file, or else `present`, with whatever the options change; and what the list of targets says of them."""
    fields = without_state(_one_definition(options["file"]) if options["file"] else present)
    fields |= _given(options, "name", "targets", "overlap_policy", "enabled")
    if found := options["targets_file"] and whole_list(options["targets_file"], options["column"]):
        fields["targets"] = found.targets
    run, timing = fields.get("run", {}), fields.get("timing", {})
    # Anything but a mapping is left for the request to refuse.
    if isinstance(run, dict) and isinstance(timing, dict):
        fields |= {"run": run | arguments.run_options(options), "timing": _timing(timing, options)}
    if (given := _given(options, "channels", "min_severity")) and isinstance(alerts := fields.get("alerts", {}), dict):
        fields["alerts"] = alerts | given
    if terms := arguments.authorization_terms(options):
        fields["authorization"] = terms | {"targets": fields.get("targets", [])}
    return ScheduleRequest.model_validate(fields), found.profiles if found else {}


def _given(options: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: options[name] for name in names if options[name] is not None}


def _one_definition(name: str) -> Definition:
    definitions = read_definitions(read_file(name, most_mib=FILE_MIB), name)
    if len(definitions) != 1:
        raise BadFile(f"{name} holds {len(definitions):,} schedules. `harvestview schedules apply` takes several.")
    return definitions[0]


def whole_list(name: str, column: str | None) -> TargetList:
    found = read_target_file(name, column)
    if found.rejected:
        first = found.rejected[0]
        raise BadFile(
            f"{name}, line {first.number}: {first.text}: {first.reason.rstrip('.')}. "
            "`harvestview targets FILE` shows every rejected line."
        )
    return found


def _timing(present: dict[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    given = _given(options, *Timing.model_fields)
    if "cron" in given:
        given.setdefault("frequency", "cron")
    if given.get("frequency", present.get("frequency")) != present.get("frequency"):
        present = {name: value for name, value in present.items() if name in ("start_at", "timezone")}
    timing = {"start_at": timezone.now().replace(microsecond=0)} | present | given
    if "start_at" in given and (zone := str(timing.get("timezone", "UTC"))) in timezone_names():
        with suppress(ValueError):  # the request says what is wrong with it
            start = datetime.fromisoformat(given["start_at"])
            timing["start_at"] = start if start.tzinfo else _on_the_clock(start, ZoneInfo(zone))
    return timing


def _on_the_clock(start: datetime, zone: ZoneInfo) -> datetime:
    local = start.replace(tzinfo=zone)
    if local.timestamp() > local.replace(fold=1).timestamp():
        # Moving it past the gap would move every later occurrence too.
        raise Invalid(f"The clocks skip {start:%H:%M} on {start:%Y-%m-%d} in {zone}. Start on another day.")
    return local


def _weekdays(text: str) -> list[int]:
    days = []
    for word in comma_separated(text.lower()):
        matches = [number for number, day in enumerate(_WEEKDAYS, 1) if day.startswith(word) or word == str(number)]
        if len(matches) != 1:
            raise ArgumentTypeError(f"{word!r} is not a weekday. Write mon to sun, or 1 to 7")
        days += matches
    return days
