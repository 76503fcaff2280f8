"""Who said that P1 or P2 work on a target is allowed, and whether that still holds."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, field_validator

from harvestview.lib import audit
from harvestview.lib.bulk import chunks, insert_rows
from harvestview.lib.fields import Text
from harvestview.lib.messages import listed
from harvestview.lib.targets import InvalidTarget, normalise_target
from runs.models import Grant


def checked_target(text: str) -> str:
    try:
        return normalise_target(text)
    except InvalidTarget as error:
        raise ValueError(f"{text[:80]!r} is not a target: {error}") from None


Target = Annotated[str, AfterValidator(checked_target)]


class Authorization(BaseModel):
    """The operator's word that these targets may get DNS queries (P1), or be contacted as well (P2)."""

    model_config = ConfigDict(extra="forbid")

    activity: Literal["P1", "P2"]
    targets: Annotated[list[Target], Field(max_length=10_000), AfterValidator(lambda targets: sorted(set(targets)))]
    note: Text = Field(default="", max_length=1000)
    expires_at: AwareDatetime | None = None

    @field_validator("expires_at")
    @classmethod
    def _lies_ahead(cls, expires_at: datetime | None) -> datetime | None:
        if expires_at and expires_at <= timezone.now():
            raise ValueError("This authorization has expired. Give a later time, or none")
        if expires_at and expires_at.year > 2200:
            raise ValueError("Give a time before the year 2201, or none")
        return expires_at and expires_at.astimezone(UTC)


class NotCovered(ValueError):
    command_hint = "If that work is allowed, say so with --authorize P1 or P2."


def require_cover(authorization: Authorization | None, activity: str, targets: Iterable[str]) -> None:
    """Raises NotCovered, for a request's validator, unless every target is covered at `activity` or higher."""
    if activity == "P0":
        return
    covered = set(authorization.targets) if authorization and authorization.activity >= activity else set()
    if missing := [target for target in targets if target not in covered]:
        raise NotCovered(f"{activity} work needs an authorization, and none covers {listed(missing, 100)}")


def latest(grant: Grant | None) -> Grant | None:
    """The grant that decides today for a run which was given this one: its series may have a newer one."""
    if grant and grant.series and grant.withdrawn_at:
        return Grant.objects.filter(series=grant.series, target=grant.target).latest("id")
    return grant


def refusal(grant: Grant | None, activity: str) -> str:
    """Why work of this class may not go ahead now, or nothing if it may."""
    if activity == "P0":
        return ""
    if grant is None:
        return "Not authorized: no authorization covers this target."
    if grant.withdrawn_at:
        return f"Not authorized: {grant.withdrawn_by} withdrew the authorization."
    if grant.expires_at and grant.expires_at <= timezone.now():
        return f"Not authorized: the authorization expired on {grant.expires_at:%Y-%m-%d at %H:%M} UTC."
    if grant.activity < activity:
        return f"Not authorized: this is {activity} work, and the authorization covers only {grant.activity}."
    return ""


def current_grants(series: str) -> QuerySet[Grant]:
    """The series' grants that nobody has withdrawn. Some may have expired."""
    return Grant.objects.filter(series=series, withdrawn_at=None)


def current_authorizations(many_series: Iterable[str]) -> dict[str, dict[str, Any]]:
    """For each series that has one, the authorization as a request would give it."""
    found: dict[str, dict[str, Any]] = {}
    for some in chunks(many_series):
        grants = Grant.objects.filter(series__in=some, withdrawn_at=None)
        for series, target, activity, note, expires_at in grants.values_list(
            "series", "target", "activity", "note", "expires_at"
        ):
            terms: dict[str, Any] = {"activity": activity, "targets": [], "note": note, "expires_at": expires_at}
            found.setdefault(series, terms)["targets"].append(target)
    for authorization in found.values():
        authorization["targets"].sort()
    return found


def grant_once(authorization: Authorization, target: str, actor: audit.Actor) -> Grant:
    """A grant for one run and its retries."""
    terms = authorization.model_dump(exclude={"targets"})
    return Grant.objects.create(target=target, **terms, granted_by=actor.name, granted_at=timezone.now())


class GrantChange(BaseModel):
    """What makes an authorization all that a series has. It can be stored, and carried out later or twice.

    A grant's terms are never rewritten: other terms end it, and begin a new one.
    """

    series: str
    actor: audit.Actor
    at: datetime
    terms: dict[str, Any]
    add: list[str]
    replace: list[int]
    withdraw: list[int]
    # Withdrawals that whoever gave this authorization knew of.
    known: list[int]
    last_grant: int

    @classmethod
    def plan(cls, series: str, given: Authorization | None, actor: audit.Actor, at: datetime) -> Self | None:
        """None if the series has just that already."""
        wanted, terms = (set(given.targets), given.model_dump(exclude={"targets"})) if given else (set(), {})
        held = dict(current_grants(series).values_list("target", "id"))
        alike = set(current_grants(series).filter(**terms).values_list("target", flat=True)) if held else set()
        known = list(newly_withdrawn(series).values_list("id", flat=True))
        if held.keys() == alike == wanted and not known:
            return None
        return cls(
            series=series,
            actor=actor,
            at=at,
            terms=terms,
            add=sorted(wanted - held.keys()),
            replace=[held[target] for target in (wanted & held.keys()) - alike],
            withdraw=[held[target] for target in held.keys() - wanted],
            known=known,
            last_grant=Grant.objects.filter(series=series).aggregate(last=Max("id", default=0))["last"],
        )

    def carry_out(self) -> list[str]:
        """Gives the targets that it has authorized anew."""
        with transaction.atomic(using="runs"):
            if Grant.objects.filter(series=self.series, id__gt=self.last_grant).exists():
                return []
            current, targets = current_grants(self.series), [*self.add]
            ended = {"withdrawn_at": self.at, "withdrawn_by": self.actor.name}
            for ids in chunks(self.known):
                Grant.objects.filter(id__in=ids).update(newly_withdrawn=False)
            for ids in chunks(self.withdraw):
                current.filter(id__in=ids).update(**ended)
            # One that somebody has withdrawn since this was planned stays withdrawn.
            for ids in chunks(self.replace):
                targets += current.filter(id__in=ids).select_for_update().values_list("target", flat=True)
                current.filter(id__in=ids).update(**ended, replaced=True)
            targets.sort()
            shared = {"series": self.series, "granted_by": self.actor.name, "granted_at": self.at}
            insert_rows(Grant, ("target",), [(target,) for target in targets], **shared, **self.terms)
        return targets


def newly_withdrawn(series: str) -> QuerySet[Grant]:
    return Grant.objects.filter(series=series, newly_withdrawn=True)


def withdraw(grants: QuerySet[Grant], actor: audit.Actor) -> int:
    """Withdraws grants by hand. Runs that have not started yet then fail as not authorized."""
    affected = list(grants.filter(withdrawn_at=None).values_list("series", "target"))
    ended = {"withdrawn_at": timezone.now(), "withdrawn_by": actor.name, "newly_withdrawn": True}
    count = grants.filter(withdrawn_at=None).update(**ended)
    if count:
        targets = listed([target for _, target in affected])
        audit.report(actor, "withdrew", kind="authorization", identifier=affected[0][0], name=targets)
    return count
