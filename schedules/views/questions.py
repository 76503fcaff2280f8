"""What the pages and the admin ask before they do something that its button does not say."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse

from harvestview.lib.messages import counted, listed
from harvestview.lib.web.views import ask_to_confirm, is_confirmed
from runs.request import RunOptions
from schedules import operations
from schedules.models import Occurrence, Schedule


def before_resuming(request: HttpRequest, schedules: Iterable[Schedule], back: str) -> HttpResponse | None:
    if is_confirmed(request) or not (names := [each.name for each in schedules if operations.fires_on_resume(each)]):
        return None
    return ask_to_confirm(
        request,
        question=f"Resume, and run {listed(names, 3)} at once?",
        consequence=f"The one time of {listed(names)} has passed, so resuming runs every target at once. "
        "To run at another time, edit the schedule first.",
        button="Resume and run now",
        back=back,
    )


def before_retrying(request: HttpRequest, occurrences: Iterable[Occurrence], back: str) -> HttpResponse | None:
    edited = [each for each in occurrences if each.revision_id != each.schedule.revision_id]
    if is_confirmed(request) or not (plans := [plan for each in edited if (plan := _what_a_retry_asks(each))]):
        return None
    question = "The schedule has been edited since. Retry with today's options?"
    return ask_to_confirm(request, question=question, consequence=" ".join(plans), button="Retry", back=back)


def _what_a_retry_asks(occurrence: Occurrence) -> str:
    revision = occurrence.schedule.revision
    targets, incomplete = operations.left_to_retry(occurrence, revision)
    if not targets:
        return ""
    work = [*revision.run["sources"], *RunOptions.model_construct(**revision.run).actions]
    work += [f"the recipe {recipe['name']}" for recipe in revision.run["pages"]]
    words = (
        f"For {counted(len(targets), 'target')} ({listed(targets, 5)}), the retry asks whichever of these has not "
        f"answered yet: {listed(work)}. It uses the options of revision {revision.number} and today's authorization."
    )
    if removed := sorted(incomplete.keys() - set(targets)):
        words += f" It leaves out {listed(removed, 5)}, which the schedule no longer has."
    return words
