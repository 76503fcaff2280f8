"""Which page recipes are broken now, kept up as runs end so that nobody need search their history."""

from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from harvestview.lib.bulk import chunks
from runs.models import Execution, RecipeFailure, Run

# Nothing will try a single run's recipe again, so its failure would otherwise be shown for ever.
_SINGLE_RUN_SHOWN_FOR = timedelta(days=7)


def current() -> QuerySet[RecipeFailure]:
    return RecipeFailure.objects.filter(Q(series__gt="") | Q(last_at__gt=timezone.now() - _SINGLE_RUN_SHOWN_FOR))


def note(run: Run, executions: Iterable[Execution]) -> None:
    """Call it in the transaction that ends the run."""
    for execution in () if run.trial else executions:
        kind, _, recipe = execution.name.partition(":")
        if kind != "page" or execution.stop_reason in Execution.OUR_OWN_DOING:
            continue
        if execution.stop_reason in Execution.ANSWERED:
            RecipeFailure.objects.filter(target=run.target, recipe=recipe).delete()
            continue
        cause, now = execution.error_type or execution.stop_reason, timezone.now()
        latest = {"run": run, "series": run.series, "cause": cause, "detail": execution.detail, "last_at": now}
        RecipeFailure.objects.update_or_create(
            target=run.target, recipe=recipe, defaults=latest, create_defaults=latest | {"since": now}
        )


def keep_only(series: str, targets_by_recipe: Mapping[str, Collection[str]]) -> None:
    """Forgets the failures of what a series no longer checks."""
    rows = list(RecipeFailure.objects.filter(series=series).values_list("id", "target", "recipe"))
    for ids in chunks(row_id for row_id, target, recipe in rows if target not in targets_by_recipe.get(recipe, ())):
        RecipeFailure.objects.filter(id__in=ids).delete()
