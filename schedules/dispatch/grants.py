"""Keeps a schedule's grants, which live in the runs database, in step with the schedule.

A revision is committed together with the change that it makes to the grants, and the change is carried out afterwards.
So no grant is ever in force for a revision that was not stored, and a crash between the two is repaired.
"""

from uuid import UUID

from harvestview.lib import audit
from harvestview.lib.messages import listed
from runs import authorization
from runs.models import Grant
from schedules.models import Schedule


def carry_out(schedule: Schedule) -> None:
    """Makes the change that is waiting, if there is one. The caller holds the schedule's lock."""
    if schedule.pending_grants is None:
        return
    change = authorization.GrantChange.model_validate(schedule.pending_grants)
    targets = change.carry_out()
    schedule.pending_grants = None
    schedule.save(update_fields=["pending_grants"])
    if targets:
        detail = f"{change.terms['activity']} on {listed(targets)}. {change.terms['note']}".strip()
        audit.report(
            change.actor, "authorized", kind="schedule", identifier=schedule.id, name=schedule.name, detail=detail
        )


def finish(schedule_id: UUID) -> None:
    with Schedule.locked(schedule_id) as schedule:
        if schedule:
            carry_out(schedule)


def recover() -> None:
    for schedule_id in Schedule.objects.filter(pending_grants__isnull=False).values_list("id", flat=True):
        finish(schedule_id)


def withdraw_orphans() -> None:
    """Those of schedules that are gone, as release 1.0.0 or an older backup of the schedules may have left them."""
    # In this order, since a schedule is stored before its grants.
    granted = set(Grant.objects.filter(series__gt="", withdrawn_at=None).values_list("series", flat=True).distinct())
    if granted:
        for series in granted.difference(map(str, Schedule.objects.values_list("id", flat=True))):
            authorization.withdraw(authorization.current_grants(series), audit.SYSTEM)
