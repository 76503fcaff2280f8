"""YAML or JSON, as editors save it, with bounds on what reading it can cost."""

import re
from collections.abc import Hashable
from typing import Any

import yaml

from harvestview.lib.bounded_json import MOST_VALUES, TooManyValues, parse_json
from harvestview.lib.decoding import decode
from harvestview.lib.errors import BadFile

_DEEPEST = 30
# No list may hold more: neither targets nor schedules.
_LONGEST = 10_000
# A value weighs its characters and 16 more, each time that an alias repeats it. This is room for 8 MiB of targets.
_HEAVIEST = 16 * 2**20
_VALUE_WEIGHT = 16
_FENCE_OR_COMMENT = re.compile(r"^(?:```\w*|[ \t]*// .*)[ \t\r]*$", re.MULTILINE)
# Only in the indentation and after a line's key, where no value can be meant.
_HARD_SPACING = re.compile(r'^[ \xa0-]*(?:"?\w+"?:[ \xa0]*)?', re.MULTILINE)
_KEPT_TYPES = {f"tag:yaml.org,2002:{name}" for name in ("bool", "null", "merge")}


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Leaves times and odd numbers as text, where YAML 1.1 would read 9:30 as 570 and 010 as 8."""

    yaml_implicit_resolvers = {
        start: [resolver for resolver in resolvers if resolver[0] in _KEPT_TYPES]
        for start, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen: set[Hashable] = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise _problem(f"{key.value[:80]} is given twice", key)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


_Loader.add_implicit_resolver("tag:yaml.org,2002:int", re.compile(r"(?:0|[1-9][0-9]{0,17})$"), list("0123456789"))


def read_documents(data: bytes, filename: str) -> list[Any]:
    """A JSON file has one, and a YAML file any number."""
    text = decode(data).rstrip("\0\x1a").lstrip("\ufeff")
    # What a chat or a web page leaves in copied text. Blanking keeps the line numbers.
    text = _FENCE_OR_COMMENT.sub("", text)
    if "\xa0" in text:
        text = _HARD_SPACING.sub(lambda match: match[0].replace("\xa0", " "), text)
    json_problem = None
    if text.lstrip().startswith(("[", "{")):
        try:
            return [parse_json(text)]
        except TooManyValues:
            raise _too_many_values(filename) from None
        except ValueError as error:
            # It may still be YAML, which forgives comments and trailing commas.
            json_problem = f"{filename} is not valid JSON: {error}."
    try:
        _check_bounds(text, filename)
        return [document for document in yaml.load_all(text, _Loader) if document is not None]
    except yaml.MarkedYAMLError as error:
        # PyYAML's own message quotes the line, which may hold a secret header.
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        reason = ", ".join(filter(None, [error.context, error.problem]))
        remedy = " Indent with spaces, not tabs." if re.search(r"(?m)^ *\t", text) else ""
        raise BadFile(json_problem or f"{filename}{line}: this is not valid YAML ({reason}).{remedy}") from None
    except yaml.YAMLError:
        raise BadFile(f"{filename} holds control characters. Save it as plain YAML or JSON.") from None


def _check_bounds(text: str, filename: str) -> None:
    """Walks the parser's events, which builds nothing."""
    total = 0
    opened: list[tuple[str | None, int]] = []
    weights: dict[str | None, int] = {}
    # How many more entries each open collection may have, beginning with the file's own documents.
    room = [_LONGEST]
    values = 0
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.NodeEvent):
            values += 1
            room[-1] -= 1
            if room[-1] < 0:
                line = f", line {event.start_mark.line + 1}" if event.start_mark else ""
                raise BadFile(f"{filename}{line}: a list or map has more than the limit of {_LONGEST:,} entries.")
            if values > MOST_VALUES:
                raise _too_many_values(filename)
        if getattr(event, "tag", None):
            raise _problem("tags such as !!binary are not read", event)
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            room.append(_LONGEST * (2 if isinstance(event, yaml.MappingStartEvent) else 1))
            # An alias to something that is still open would make it endless.
            weights[event.anchor] = _HEAVIEST
            total += _VALUE_WEIGHT
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            room.pop()
            weights[anchor] = total - before
        elif isinstance(event, yaml.ScalarEvent):
            weights[event.anchor] = _VALUE_WEIGHT + len(event.value)
            total += weights[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            total += weights.get(event.anchor, 0)
        if len(opened) > _DEEPEST:
            raise BadFile(f"{filename} is nested more than {_DEEPEST} levels deep.")
        if total > _HEAVIEST:
            raise BadFile(f"{filename} expands to more than {_HEAVIEST // 2**20} MiB. Use fewer aliases, or split it.")


def _too_many_values(filename: str) -> BadFile:
    return BadFile(f"{filename} holds more than the limit of {MOST_VALUES:,} values. Split it.")


def _problem(reason: str, place: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=reason, problem_mark=place.start_mark)
