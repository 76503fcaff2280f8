"""Trying a recipe before it is saved: an ordinary run of its first page, which the inventory ignores."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from pydantic import ValidationError

from harvestview.lib.errors import Refused
from harvestview.lib.targets import InvalidTarget, normalise_target
from harvestview.lib.web.views import actor, fragment_target, sentence, shows
from runs.engine.crawl.recipe import Recipe
from runs.models import Run
from runs.operations import submit_run
from runs.recipes import records
from runs.request import RunRequest, shown_options

_SHOWN_RECORDS = 50
_DEADLINE_SECONDS = 120


class Trial:
    def __init__(self, data: QueryDict | None) -> None:
        data = data or QueryDict()
        self.target = data.get("trial_target", "").strip()
        # The target that the operator has vouched for in this form, so that a second try need not ask.
        self.authorized = data.get("trial_authorized", "")
        self.asking_for = self.problem = ""
        self.run: Run | None = None
        self.is_outdated = False
        with suppress(ValueError):
            self.run = Run.objects.filter(id=UUID(data.get("trial_run", "")), trial=True).first()

    def forget_result(self) -> None:
        self.run, self.target, self.is_outdated = None, "", False

    def forget_unless_of(self, recipe: Recipe | None) -> None:
        """A result says nothing of a recipe that has been edited since."""
        typed = shown_options({"pages": [_first_page(recipe).model_dump(mode="json")] if recipe else []})
        if self.run and shown_options(self.run.template.options)["pages"] != typed["pages"]:
            self.run, self.is_outdated = None, True

    def start(self, request: HttpRequest, recipe: Recipe, targets: Sequence[str], authorized: str = "") -> None:
        if not request.user.has_perm("runs.add_run"):
            raise PermissionDenied
        self.run, self.is_outdated, self.authorized = None, False, authorized or self.authorized
        try:
            target = self._chosen_from([target for target in targets if recipe.applies_to(target)])
            body = {
                "target": target,
                "pages": [_first_page(recipe)],
                "proxies": "proxies" in request.POST,
                "deadline_seconds": _DEADLINE_SECONDS,
                "authorization": {"activity": "P2", "targets": [target], "note": f"A trial of {recipe.name}"},
            }
            run_request = RunRequest.model_validate(body)
            if target == self.authorized:
                self.run = submit_run(run_request, actor(request), trial=True)
            else:
                self.asking_for = target
        except ValidationError as error:
            self.problem = sentence(error.errors()[0]["msg"])
        except Refused as error:
            self.problem = str(error)

    def _chosen_from(self, targets: Sequence[str]) -> str:
        if not targets:
            raise Refused("First give a target that this recipe is for.")
        with suppress(InvalidTarget):
            if (target := normalise_target(self.target or targets[0])) in targets:
                return target
        raise Refused(f"Try it on one of the targets that this recipe is for, such as {targets[0]}.")

    def result(self) -> dict[str, Any] | None:
        return _result(self.run) if self.run else None


def _first_page(recipe: Recipe) -> Recipe:
    return recipe.model_copy(update={"follow": None, "max_pages": 1, "targets": []})


@shows("runs.view_run")
def trial_result(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = get_object_or_404(Run, id=run_id)
    if fragment_target(request) is None:
        return redirect("runs:detail", run.id)
    return render(request, "recipes/_trial_result.html", {"result": _result(run)})


def _result(run: Run) -> dict[str, Any]:
    found = run.findings.filter(type="record")
    return {
        "run": run,
        "execution": run.executions.first(),
        "count": found.count(),
        "shown": _SHOWN_RECORDS,
        "tables": records.tables(found[:_SHOWN_RECORDS]),
        "broken_page": run.page_snapshots.filter(worked=False).values_list("id", flat=True).first(),
    }
