"""Which changes are muted, and adding and removing mutes. Nothing is marked on a change, so a rebuild loses nothing."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import F, Lookup, Q
from django.db.models.sql.compiler import SQLCompiler
from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from harvestview.lib import audit
from harvestview.lib.errors import Conflict, NotFound
from harvestview.lib.fields import Moment, Text
from harvestview.lib.search import stored_spelling
from harvestview.lib.targets import InvalidTarget, normalise_target
from runs.triage.models import Mute
from runs.triage.profiles import Note

LONGEST_PATTERN = 300
# Each is a condition in every query for changes, and SQLite limits how deep those may be.
_MOST_MUTES = 500
_MOST_STARS = 5
_AS_LIKE = str.maketrans({"*": "%", "?": "_", "%": r"\%", "_": r"\_", "\\": "\\\\"})
_GENERATED = re.compile(r"(?<![a-z0-9])[0-9a-f]*[0-9][0-9a-f]*(?![a-z0-9])|[0-9]+")


class MuteRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"pattern": "*.preview.example.com"}]})

    pattern: Annotated[Text, StringConstraints(max_length=LONGEST_PATTERN)] = Field(
        description="It must match a whole value. * stands for any text, dots included, and ? for one character."
    )
    target: Text | None = Field(None, description="Without it, the mute holds for every target.")
    note: Note = ""
    until: Moment | None = Field(None, description="Changes from then on are not muted. UTC if it has no offset.")

    @field_validator("pattern")
    @classmethod
    def _is_usable(cls, pattern: str) -> str:
        pattern = re.sub(r"\*+", "*", pattern.strip())
        if not pattern.strip("*?."):
            raise ValueError("This pattern would match nearly everything. Give some part of a name")
        if pattern.count("*") > _MOST_STARS:
            raise ValueError(f"A pattern can have at most {_MOST_STARS} stars")
        # Hostnames are stored in punycode, and without a final dot.
        if "." in pattern and not re.search(r"[\s/:@]", pattern):
            return ".".join(map(_stored_label, pattern.lower().removesuffix(".").split(".")))
        return pattern

    @field_validator("target")
    @classmethod
    def _is_a_target(cls, target: str | None) -> str | None:
        try:
            return normalise_target(target) if target else None
        except InvalidTarget as error:
            raise ValueError(f"This is not a target, because {error}") from None

    @field_validator("until")
    @classmethod
    def _lies_ahead(cls, until: datetime | None) -> datetime | None:
        if until and until <= timezone.now():
            raise ValueError("The end of a mute must be in the future")
        return until

    def draft(self) -> Mute:
        return Mute(pattern=self.pattern, target=self.target or "", note=self.note, until=self.until)


def _stored_label(label: str) -> str:
    return label if label.isascii() else stored_spelling(f"{label}.example").removesuffix(".example")


class _Matches(Lookup[Any]):
    """A LIKE that ignores case. Django's `regex` would call Python for each row on SQLite."""

    def as_sql(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> tuple[str, list[Any]]:
        (column, first), (pattern, second) = (
            self.process_lhs(compiler, connection),
            self.process_rhs(compiler, connection),
        )
        operator = "ILIKE" if connection.vendor == "postgresql" else "LIKE"
        return f"{column} {operator} {pattern} ESCAPE '\\'", [*first, *second]


def matching(pattern: str) -> Q:
    """For any model with a `value`."""
    return Q(_Matches(F("value"), pattern.translate(_AS_LIKE)))


def covered_by(mutes: Iterable[Mute]) -> Q:
    """For filtering changes. Without any mute it matches none, and costs nothing."""
    everywhere, by_target, targets = Q(pk__in=[]), Q(), set()
    for mute in mutes:
        condition = matching(mute.pattern) & (Q(at__lt=mute.until) if mute.until else Q())
        if mute.target:
            by_target |= Q(target=mute.target) & condition
            targets.add(mute.target)
        else:
            everywhere |= condition
    # One test of the target spares most rows all the others.
    return everywhere | (Q(target__in=targets) & by_target)


def muted() -> Q:
    return covered_by(Mute.objects.all())


def propose(target: str, type: str, value: str) -> str:
    """A pattern for values like this one: its numbers and hashes may differ, or else its first label."""
    if type != "hostname" or not value.endswith(f".{target}"):
        return value
    labels = value.removesuffix(f".{target}").split(".")
    general = [label if label.startswith("xn--") else _GENERATED.sub("*", label) for label in labels]
    if general == labels and len(labels) > 1:
        general[0] = "*"
    # Never all of the target's names.
    return f"{'.'.join(general)}.{target}" if "".join(general).strip("*-") else value


def add(request: MuteRequest, actor: audit.Actor) -> Mute:
    """If the pattern is muted already for that target, the new note and end replace the old."""
    key = {"pattern": request.pattern, "target": request.target or ""}
    if Mute.objects.exclude(**key).count() >= _MOST_MUTES:
        raise Conflict(f"There are {_MOST_MUTES} mutes already, which is the limit. Remove some first.")
    terms = {"note": request.note, "until": request.until, "created_by": actor.name, "created_at": timezone.now()}
    mute, _ = Mute.objects.update_or_create(terms, pattern=key["pattern"], target=key["target"])
    end = f" (until {request.until:%Y-%m-%d %H:%M} UTC)" if request.until else ""
    audit.report(actor, "created", kind="mute", identifier=mute.id, name=str(mute), detail=(request.note + end).strip())
    return mute


def remove(mute_id: int, actor: audit.Actor) -> Mute:
    if not (mute := Mute.objects.filter(id=mute_id).first()):
        raise NotFound(f"There is no mute {mute_id}.")
    Mute.objects.filter(id=mute_id).delete()
    audit.report(actor, "deleted", kind="mute", identifier=mute.id, name=str(mute))
    return mute
