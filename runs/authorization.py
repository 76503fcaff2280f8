"""Who said that P1 or P2 work on a target is allowed, and whether that still holds."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from django.db import transaction
from django.db.models import QuerySet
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
    return Grant.objects.create(target=target, **authorization.model_dump(exclude={"targets"}), **_signature(actor))


def grant_series(series: str, authorization: Authorization | None, actor: audit.Actor) -> bool:
    """Makes `authorization` all that the series has, and says whether that authorized anything anew.

    A target that stays keeps its row, so its queued runs stay covered.
    """
    wanted = set(authorization.targets) if authorization else set()
    with transaction.atomic(using="runs"):
        held = dict(current_grants(series).values_list("target", "id"))
        for ids in chunks(grant_id for target, grant_id in held.items() if target not in wanted):
            _withdraw(Grant.objects.filter(id__in=ids), actor)
        if authorization is None:
            return False
        terms = authorization.model_dump(exclude={"targets"})
        changed = current_grants(series).exclude(**terms).update(**terms, **_signature(actor))
        added = [(target,) for target in authorization.targets if target not in held]
        insert_rows(Grant, ("target",), added, series=series, **terms, **_signature(actor))
    return bool(changed or added)


def withdraw(grants: QuerySet[Grant], actor: audit.Actor) -> int:
    """Withdraws grants by hand. Runs that have not started yet then fail as not authorized."""
    affected = list(grants.filter(withdrawn_at=None).values_list("series", "target"))
    count = _withdraw(grants, actor)
    if count:
        targets = listed([target for _, target in affected])
        audit.report(actor, "withdrew", kind="authorization", identifier=affected[0][0], name=targets)
    return count


def _withdraw(grants: QuerySet[Grant], actor: audit.Actor) -> int:
    return grants.filter(withdrawn_at=None).update(withdrawn_at=timezone.now(), withdrawn_by=actor.name)


def _signature(actor: audit.Actor) -> dict[str, Any]:
    return {"granted_by": actor.name, "granted_at": timezone.now()}
