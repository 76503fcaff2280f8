"""Owners, tags, notes and archiving: reading them, filtering by them and changing them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any

from django.db import transaction
from django.db.models import Q
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from harvestview.lib import audit
from harvestview.lib.bulk import chunks, insert_rows, update_rows
from harvestview.lib.errors import Invalid
from harvestview.lib.fields import Text
from harvestview.lib.messages import listed
from runs.triage.models import Profile, Tag

LONGEST_OWNER = 200
LONGEST_NOTE = 1000
_LONGEST_TAG = 50
_MOST_TAGS = 20
_COLUMNS = ("owner", "note", "archived")


def split_tags(text: str) -> list[str]:
    """In their one spelling, so that `Web Shop` and `web shop` are the same tag."""
    return sorted({" ".join(part.lower().split()) for part in re.split(r"[,;|\n]", text)} - {""})


def _checked_tags(given: list[str]) -> list[str]:
    tags = split_tags(",".join(given))
    if len(tags) > _MOST_TAGS:
        raise ValueError(f"There can be at most {_MOST_TAGS} tags")
    if any(len(tag) > _LONGEST_TAG for tag in tags):
        raise ValueError(f"A tag can have at most {_LONGEST_TAG} characters. Put commas between tags")
    return tags


Tags = Annotated[
    list[Text], BeforeValidator(lambda tags: [tags] if isinstance(tags, str) else tags), AfterValidator(_checked_tags)
]
Note = Annotated[
    Text,
    BeforeValidator(lambda text: "" if text is None else text),
    StringConstraints(max_length=LONGEST_NOTE),
    AfterValidator(lambda text: text.replace("\r\n", "\n").strip()),
]
_Owner = Annotated[
    Note, StringConstraints(max_length=LONGEST_OWNER), AfterValidator(lambda name: " ".join(name.split()))
]


class ProfileRequest(BaseModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"owner": "Web team", "tags": ["shops"]}]}
    )

    owner: _Owner = Field("", description="A person or a team. Null or empty removes it.")
    tags: Tags = Field([], description="They replace the target's tags, and are kept in lower case.")
    note: Note = ""
    archived: bool = False


def tagged(tags: str) -> Q:
    """For any model with a `target`. Of several tags with commas between them, one is enough."""
    return Q(target__in=Tag.objects.filter(name__in=split_tags(tags)).values("target"))


def owned_by(owner: str) -> Q:
    owner = " ".join(owner.split())
    # SQLite ignores the case of ASCII letters only, except in a regular expression, which is slower.
    is_same = Q(owner__iexact=owner) if owner.isascii() else Q(owner__iregex=f"^{re.escape(owner)}$")
    return Q(target__in=Profile.objects.filter(is_same).values("target"))


def archived(column: str = "target") -> Q:
    return Q(**{f"{column}__in": Profile.objects.filter(archived=True).values("target")})


def not_archived(column: str = "target") -> Q:
    # Even an empty condition would be tested on each of a million rows that are counted.
    return ~archived(column) if Profile.objects.filter(archived=True).exists() else Q()


def among(targets: Iterable[str], tag: str | None = None, owner: str | None = None) -> set[str]:
    """Those that have one of these tags, if any is given, and this owner, if one is given."""
    if not (tag or owner):
        return set(targets)
    matching = Profile.objects.filter(tagged(tag) if tag else Q(), owned_by(owner) if owner else Q())
    return set(matching.values_list("target", flat=True)).intersection(targets)


def owners_of(targets: Iterable[str]) -> dict[str, str]:
    """Without those that have none."""
    owned = Profile.objects.exclude(owner="").values_list("target", "owner")
    return {target: owner for some in chunks(targets) for target, owner in owned.filter(target__in=some)}


def read(targets: Collection[str]) -> dict[str, dict[str, Any]]:
    """The fields of a `ProfileRequest`, for those that have a profile."""
    found, tags = {}, defaultdict[str, list[str]](list)
    for some in chunks(targets):
        for target, name in (
            Tag.objects.filter(target__in=some).order_by("target", "name").values_list("target", "name")
        ):
            tags[target].append(name)
        for target, *values in Profile.objects.filter(target__in=some).values_list("target", *_COLUMNS):
            found[target] = dict(zip(_COLUMNS, values, strict=True), tags=tags[target])
    return found


def describe(requests: Mapping[str, ProfileRequest], actor: audit.Actor) -> list[str]:
    """Changes all of the targets or none, and gives those that now differ. It does not ask who still lists them."""
    if not requests:
        return []
    blank = ProfileRequest().model_dump()
    with transaction.atomic(using="runs"):
        unknown = requests.keys() - (before := read(requests)).keys()
        Profile.objects.bulk_create([Profile(target=target) for target in unknown], 200, ignore_conflicts=True)
        before |= dict.fromkeys(unknown, blank)
        changes = {}
        for target, request in requests.items():
            given = request.model_dump(exclude_unset=True)
            if differing := {name: value for name, value in given.items() if value != before[target][name]}:
                changes[target] = differing
        for column in _COLUMNS:
            update_rows(Profile, [column], [(target, new[column]) for target, new in changes.items() if column in new])
        retagged = {target: new["tags"] for target, new in changes.items() if "tags" in new}
        for some in chunks(retagged):
            Tag.objects.filter(target__in=some).delete()
        insert_rows(Tag, ("target", "name"), ((target, tag) for target, tags in retagged.items() for tag in tags))
    _report(changes, sorted(unknown - changes.keys()), actor)
    return sorted({*changes, *unknown})


def retag(targets: Collection[str], actor: audit.Actor, *, add: str = "", remove: str = "") -> list[str]:
    """Leaves their other tags alone."""
    if not (split_tags(add) or split_tags(remove)):
        raise Invalid("Give a tag first.")
    with transaction.atomic(using="runs"):
        present = read(targets)
        had: dict[str, list[str]] = {target: present[target]["tags"] if target in present else [] for target in targets}
        wanted = {target: {*tags, *split_tags(add)}.difference(split_tags(remove)) for target, tags in had.items()}
        return describe({target: ProfileRequest(tags=[*tags]) for target, tags in wanted.items()}, actor)


def bring_back(targets: Iterable[str], actor: audit.Actor) -> None:
    """Takes any of these out of the archive."""
    if returning := set(Profile.objects.filter(archived=True).values_list("target", flat=True)).intersection(targets):
        describe(dict.fromkeys(returning, ProfileRequest(archived=False)), actor)


def _report(changes: Mapping[str, Mapping[str, Any]], added: list[str], actor: audit.Actor) -> None:
    """One entry for each action, however many targets it took."""
    done = defaultdict[str, dict[str, str]](dict, added=dict.fromkeys(added, ""))
    for target, new in sorted(changes.items()):
        if "archived" in new:
            done["archived" if new["archived"] else "unarchived"][target] = ""
        values = {name: ", ".join(value) if name == "tags" else value for name, value in new.items()}
        if words := [f"{name}: {value or 'none'}" for name, value in values.items() if name != "archived"]:
            done["described"][target] = "; ".join(words)
    for action, details in done.items():
        if names := list(details):
            alike = {*details.values()}
            detail = alike.pop() if len(alike) == 1 else listed([f"{name} ({details[name]})" for name in names], 200)
            audit.report(actor, action, kind="target", identifier=names[0], name=listed(names, 50), detail=detail)
