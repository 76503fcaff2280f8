"""The command-line form of a run request."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from harvestview.lib.bounded_json import MOST_VALUES, TooManyValues, parse_json
from harvestview.lib.cli.arguments import comma_separated, read_file
from harvestview.lib.decoding import decode
from harvestview.lib.errors import BadFile, Invalid, TooLarge
from runs.authorization import NotCovered
from runs.engine import actions
from runs.request import RunOptions

_NO_LIMIT = "none"
_NUMBERS = {
    "start": "An offset, where the provider has one.",
    "source_workers": "Sources asked at once. Default 3.",
    "deadline_seconds": "From 30 to 86400. Default 1800, or none with a long action such as --dns-resolve or --web.",
}
# Any other option is given as text, which the request reads.
_HOW_GIVEN: dict[type, dict[str, Any]] = {bool: {"action": BooleanOptionalAction}, list: {"type": comma_separated}}


def add_run_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("what a run does")
    group.add_argument(
        "-s",
        "--sources",
        action="extend",
        type=comma_separated,
        metavar="NAMES",
        help="Sources, or selectors such as all and subdomains, parted by commas.",
    )
    group.add_argument(
        "-l",
        "--limit",
        type=_limit,
        metavar="N",
        help="With this many findings, a source asks for no more. Give none for no limit. Default 500.",
    )
    for name, about in _NUMBERS.items():
        group.add_argument(f"--{name.replace('_', '-')}", type=int, metavar="N", help=about)
    group.add_argument("--no-hosts", action="store_true", default=None, help="Drop hostname findings.")
    group.add_argument("--proxies", action=BooleanOptionalAction, help="Go through the configured proxies.")
    for action in actions.registry().values():
        for name, default in action.defaults.items():
            declared = action.options.model_fields[name]
            about = f"{declared.title or name} ({action.activity}). {declared.description or ''}".replace("%", "%%")
            group.add_argument(f"--{name.replace('_', '-')}", help=about, **_HOW_GIVEN.get(type(default), {}))
    group.add_argument("--dns-resolvers", type=comma_separated, metavar="IPS", help="Each as ip or ip:port.")
    group.add_argument("--pages", metavar="FILE", help="A JSON file with a page recipe, or a list of them (P2).")
    group.add_argument("--priority", choices=["low", "normal", "high"])


def _limit(text: str) -> int | str:
    try:
        return _NO_LIMIT if text.lower() in (_NO_LIMIT, "null") else int(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is neither a number nor none") from None


def run_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those that were given, as fields of a run request."""
    given = {name: options[name] for name in RunOptions.model_fields if options.get(name) is not None}
    if given.get("limit") == _NO_LIMIT:
        given["limit"] = None
    if "pages" in given:
        given["pages"] = _read_recipes(given["pages"])
    return given


def add_authorization_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("authorization")
    group.add_argument(
        "--authorize",
        type=str.upper,
        choices=["P1", "P2"],
        help="Your word that the targets may get DNS queries (P1), or be contacted as well (P2).",
    )
    group.add_argument("--authorization-note", metavar="TEXT", help="Who allowed it, such as a ticket.")
    group.add_argument("--authorization-expires", metavar="TIME", help="Such as 2030-06-30T00:00:00Z.")


def authorization_terms(options: Mapping[str, Any]) -> dict[str, Any] | None:
    """An authorization that lacks only its targets."""
    note, expires_at = options["authorization_note"], options["authorization_expires"]
    if options["authorize"]:
        return {"activity": options["authorize"], "note": note or "", "expires_at": expires_at}
    if note or expires_at:
        raise Invalid("A note or an expiry needs --authorize too.")
    return None


def lacks_authorization(error: ValidationError) -> bool:
    """Cover is checked only once all else is valid, so its lack is never one problem of several."""
    return error.error_count() == 1 and isinstance(error.errors()[0].get("ctx", {}).get("error"), NotCovered)


def _read_recipes(name: str) -> list[Any]:
    data = read_file(name, most_mib=8)
    try:
        recipes = parse_json(decode(data, "strict"))
    except TooManyValues:
        raise TooLarge(f"{name} holds more than the limit of {MOST_VALUES:,} values.") from None
    except ValueError as error:
        raise BadFile(f"{name} is not JSON: {error}.") from None
    return recipes if isinstance(recipes, list) else [recipes]
