"""Copies of the runs, occurrences and delivery log, so that the invariants still cover what has been pruned."""

from runs.models import Run
from schedules.alerts.models import Delivery
from schedules.models import ACTIVE, Occurrence


class History:
    def __init__(self):
        self.runs, self.occurrences = {}, {}
        # For each alert, its place in the order in which they were made. Neither clock nor arrival gives that.
        self.alerts = {}
        self._evidence, self._final = {}, set()

    def note(self):
        """Call it at least once in each day of the stepped clock, since nothing is pruned sooner."""
        self.alerts |= {str(alert): id for alert, id in Delivery.objects.values_list("alert_id", "id")}
        changing = set(Occurrence.objects.values_list("id", flat=True)) - self._final
        for occurrence in Occurrence.objects.filter(id__in=changing).prefetch_related("revision", "dispatches"):
            self.occurrences[occurrence.id] = occurrence
            if occurrence.reviewed and not any(each.state in ACTIVE for each in occurrence.dispatches.all()):
                self._final.add(occurrence.id)
        ended = set(Run.objects.exclude(completed_at=None).values_list("id", flat=True)) - self.runs.keys()
        for run in _with_evidence(Run.objects.filter(id__in=ended)).prefetch_related("events", "executions"):
            self.runs[run.id], self._evidence[run.id] = run, _evidence(run)

    def differences(self, kept_from):
        """A finished run that is too young to be pruned must read as it first did, compacted or not."""
        young = [run for run in self.runs.values() if run.completed_at >= kept_from]
        stored = _with_evidence(Run.objects.filter(completed_at__gte=kept_from)).in_bulk()
        for run in young:
            if run.id not in stored:
                yield f"{run} was pruned too early"
            elif _evidence(stored[run.id]) != self._evidence[run.id]:
                yield f"{run} no longer reads as it did"


def _with_evidence(runs):
    return runs.prefetch_related("findings", "resolutions")


def _evidence(run):
    """Without IDs, which compaction changes."""
    rows = [*run.findings.all(), *run.resolutions.all()]
    return sorted(str([getattr(row, each.attname) for each in row._meta.fields if each.name != "id"]) for row in rows)
