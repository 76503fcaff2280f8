"""Giving masked recipe headers their saved values back, and removing the values that no run can use.

A value is given back only for hosts that it already went to. Otherwise someone who may edit a recipe, but not see its
secret, could have it sent to a host of theirs.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from harvestview.lib.bulk import chunks
from harvestview.lib.errors import Invalid
from harvestview.lib.messages import listed
from runs.engine.crawl.recipe import MASK
from runs.models import Run, RunTemplate
from runs.models.options import keeping_only, secrets_in
from runs.models.run import FINISHED

# Ample for the runs of a template that has just been stored to be queued.
_GRACE = timedelta(minutes=10)


class SavedRecipes:
    """Recipes as they were last saved, with their secrets, and the targets that they were saved for."""

    def __init__(self, recipes: Sequence[Mapping[str, Any]] = (), targets: Iterable[str] = ()) -> None:
        self.recipes = recipes
        self._by_name = {recipe["name"]: recipe for recipe in recipes}
        self._targets = set(targets)

    def unmasked(self, recipes: Iterable[Mapping[str, Any]], targets: Iterable[str]) -> list[dict[str, Any]]:
        """The recipes that are to take their place for `targets`, with real headers. Raises Invalid."""
        wanted = set(targets)
        return [{**recipe, "headers": self._headers(recipe, wanted)} for recipe in recipes]

    def _headers(self, recipe: Mapping[str, Any], targets: set[str]) -> dict[str, str]:
        headers = dict(recipe["headers"])
        for name in [name for name, value in headers.items() if value == MASK]:
            saved = self._by_name.get(recipe["name"])
            fault = f"The header {name} of the recipe {recipe['name']} is masked"
            if not saved or name not in saved["headers"] or _origin(saved) != _origin(recipe):
                raise Invalid(f"{fault}, and no value is saved for this name and host. Give its real value.")
            if "{target}" in _origin(recipe):
                added = (set(recipe["targets"]) or targets) - (set(saved["targets"]) or self._targets)
                if added:
                    raise Invalid(f"{fault}, and would now also go to {listed(sorted(added))}. Give its real value.")
            headers[name] = saved["headers"][name]
        return headers


def remove_from_templates(scheduled: set[str]) -> None:
    """Keeps the secrets that are still `scheduled`, and those of a run that has not ended or was started by hand.

    A run that was started by hand holds the only copy of its secret, which a retry needs.
    """
    settled = RunTemplate.objects.filter(secrets_stored_at__lt=timezone.now() - _GRACE)
    spare = [
        digest
        for digest, options in settled.values_list("digest", "options").iterator()
        if secrets_in(options) - scheduled
    ]
    users = Run.objects.filter(~Q(status__in=FINISHED) | Q(series="", trial=False))
    for some in chunks(spare):
        used = set(users.filter(template__in=some).values_list("template", flat=True).distinct())
        for template in settled.filter(digest__in=set(some) - used):
            options = keeping_only(template.options, scheduled)
            stored_at = template.secrets_stored_at if secrets_in(options) else None
            settled.filter(digest=template.digest).update(options=options, secrets_stored_at=stored_at)


def _origin(recipe: Mapping[str, Any]) -> str:
    """With its scheme, since plain HTTP would show the value to everyone on the way."""
    return "/".join(recipe["url"].split("/")[:3])
