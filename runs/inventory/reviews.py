"""Reviewing assets. `triage.Review` is the record, and `Asset.review` is a copy from which lists count quickly."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Case, OuterRef, Subquery, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field

from harvestview.lib import audit
from harvestview.lib.bulk import chunks, insert_rows, update_rows
from harvestview.lib.errors import NotFound
from harvestview.lib.fields import Text
from harvestview.lib.messages import listed
from harvestview.lib.web.filters import TargetName
from runs.inventory.models import Asset
from runs.inventory.state import Arrival
from runs.triage.models import Review, Verdict
from runs.triage.profiles import Note

MOST_AT_ONCE = 10_000
KEY = ("target", "type", "value")
_Key = tuple[str, str, str]


class AssetKey(BaseModel):
    """Other fields are ignored, so that the assets of a reply can be sent back as they are."""

    target: TargetName
    type: Text
    value: Text


class ReviewTerms(BaseModel):
    model_config = ConfigDict(extra="forbid")

    verdict: Verdict
    note: Note = ""


class ReviewRequest(ReviewTerms):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "verdict": "expected",
                    "assets": [{"target": "example.com", "type": "hostname", "value": "www.example.com"}],
                }
            ]
        }
    )

    assets: list[AssetKey] = Field(min_length=1, max_length=MOST_AT_ONCE, fail_fast=True)

    def keys(self) -> set[_Key]:
        return {(asset.target, asset.type, asset.value) for asset in self.assets}


def review(keys: Collection[_Key], terms: ReviewTerms, actor: audit.Actor) -> int:
    """Gives the verdict to all of the assets or to none, and says how many they are."""
    ordered, verdict = sorted(set(keys)), terms.verdict.value
    with transaction.atomic(using="runs"):
        ids = _ids(ordered)
        if unknown := [f"{value} ({type} of {target})" for target, type, value in sorted({*ordered} - ids.keys())]:
            raise NotFound(f"Nothing was changed, because there is no such asset: {listed(unknown, 5)}.")
        update_rows(Asset, ["review"], [(ids[key], verdict) for key in ordered])
        insert_rows(
            Review, KEY, ordered, verdict=verdict, note=terms.note, reviewed_by=actor.name, reviewed_at=timezone.now()
        )
    if ordered:
        names, detail = listed([value for _, _, value in ordered], 50), ": ".join(filter(None, [verdict, terms.note]))
        audit.report(actor, "reviewed", kind="asset", identifier=ordered[0][0], name=names, detail=detail)
    return len(ordered)


def _ids(keys: Collection[_Key]) -> dict[_Key, int]:
    values = defaultdict[tuple[str, str], list[str]](list)
    for target, type, value in keys:
        values[target, type].append(value)
    return {
        (target, type, value): id
        for (target, type), all_of_them in values.items()
        for some in chunks(all_of_them)
        for value, id in Asset.objects.filter(target=target, type=type, value__in=some).values_list("value", "id")
    }


def at_first(arrival: str) -> str | None:
    return None if arrival == Arrival.BASELINE else Verdict.UNREVIEWED.value


def copy_verdicts(target: str) -> None:
    """Sets each `Asset.review` of the target from the record, after a rebuild."""
    latest = Review.objects.filter(**{name: OuterRef(name) for name in KEY}).order_by("-id").values("verdict")[:1]
    unseen = Case(When(arrival=Arrival.BASELINE, then=None), default=Value(Verdict.UNREVIEWED.value))
    rows = Asset.objects.filter(target=target).values_list("id", "review", Coalesce(Subquery(latest), unseen))
    update_rows(Asset, ["review"], [(id, right) for id, stored, right in rows if stored != right])
