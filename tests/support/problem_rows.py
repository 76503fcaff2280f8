"""Problems written straight to the database, for tests of what shows them."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from runs.inventory.checks import CHECKS
from runs.inventory.models import Problem


def stored_problem(subject="old.example.com", check="dangling-cname", *, days_ago=1, **fields):
    at = timezone.now() - timedelta(days=days_ago)
    usual = {"id": uuid4(), "target": "example.com", "severity": CHECKS[check].severity, "run_id": uuid4()}
    usual |= {"evidence": f"{subject} fails.", "opened_at": at, "last_seen": at, "position": 1}
    return Problem.objects.create(subject=subject, check_name=check, **usual | fields)
