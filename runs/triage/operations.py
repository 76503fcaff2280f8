"""What the pages, the API, the admin and the commands can do."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Protocol

from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from harvestview.lib import audit
from harvestview.lib.errors import Conflict
from harvestview.lib.fields import Moment, Text
from harvestview.lib.messages import listed
from runs.triage.models import Acceptance

LONGEST_NOTE = 1000
_KEY = ("target", "check_name", "subject")


class _Problem(Protocol):
    """An `inventory.Problem`."""

    id: Any
    target: Any
    check_name: Any
    subject: Any
    severity: Any
    opened_at: Any
    resolved_at: Any


class AcceptRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"note": "The site closes next month."}]})

    note: Annotated[Text, StringConstraints(max_length=LONGEST_NOTE)] = Field(description="Why it needs no fixing.")
    until: Moment | None = Field(None, description="When it is open again. UTC if it has no offset.")

    @field_validator("note")
    @classmethod
    def _says_something(cls, note: str) -> str:
        if not note.strip():
            raise ValueError("Say why this needs no fixing")
        return note.strip()

    @field_validator("until")
    @classmethod
    def _lies_ahead(cls, until: datetime | None) -> datetime | None:
        if until and until <= timezone.now():
            raise ValueError("The end of an acceptance must be in the future")
        return until


def accept(problems: Sequence[_Problem], terms: AcceptRequest, actor: audit.Actor) -> None:
    """Accepts all of them or none. For one that is accepted already, the new terms replace the old."""
    _refuse_resolved(problems)
    now = timezone.now()
    rows = [
        Acceptance(
            **_key(problem),
            **terms.model_dump(),
            severity=problem.severity,
            accepted_by=actor.name,
            # The machine that ended the run may have a clock that is ahead of this one's.
            accepted_at=max(now, problem.opened_at),
        )
        for problem in problems
    ]
    replaced = ["note", "until", "severity", "accepted_by", "accepted_at"]
    Acceptance.objects.bulk_create(rows, 500, update_conflicts=True, unique_fields=_KEY, update_fields=replaced)
    end = f" (until {terms.until:%Y-%m-%d %H:%M} UTC)" if terms.until else ""
    _report(problems, actor, "accepted", terms.note + end)


def reopen(problems: Sequence[_Problem], actor: audit.Actor) -> None:
    """Takes their acceptances back. One that is open already stays so."""
    _refuse_resolved(problems)
    with transaction.atomic(using="runs"):
        reopened = [problem for problem in problems if Acceptance.objects.filter(**_key(problem)).delete()[0]]
    _report(reopened, actor, "reopened")


def _key(problem: _Problem) -> dict[str, str]:
    return {name: getattr(problem, name) for name in _KEY}


def _refuse_resolved(problems: Sequence[_Problem]) -> None:
    if resolved := [str(problem) for problem in problems if problem.resolved_at]:
        raise Conflict(f"Nothing was changed, because this is already resolved: {listed(resolved, 5)}.")


def _report(problems: Sequence[_Problem], actor: audit.Actor, action: str, detail: str = "") -> None:
    if problems:
        names = listed([str(problem) for problem in problems], 50)
        audit.report(actor, action, kind="problem", identifier=problems[0].id, name=names, detail=detail)
