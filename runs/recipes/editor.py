"""Editing a form's recipes, of which there may be thousands.

One recipe is open at a time. The others travel with the form in one hidden field, so nothing is stored until
the form is saved, and no recipe has to be on the page to be kept.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict
from pydantic import BaseModel, ConfigDict, FailFast, TypeAdapter, ValidationError

from harvestview.lib.bounded_json import MOST_VALUES, TooManyValues, parse_json, refuse_wide_maps
from harvestview.lib.errors import Invalid
from harvestview.lib.web.views import sentence
from runs.engine.crawl.recipe import Recipe
from runs.recipes.form import RecipeForm
from runs.recipes.secrets import SavedRecipes
from runs.recipes.trial import Trial
from runs.request import shown_options

_LISTED = 20


class _Carried(BaseModel):
    """Just enough of a recipe to open it, because one that is no longer valid must be open to be mended."""

    model_config = ConfigDict(extra="allow")

    name: str
    url: str
    fields: dict[str, dict[str, Any]]
    targets: list[str]
    headers: dict[str, str]


_CARRIED = TypeAdapter(Annotated[list[_Carried], FailFast()])


def _carried_recipes(text: str) -> list[dict[str, Any]]:
    try:
        recipes: list[dict[str, Any]] = _CARRIED.dump_python(
            _CARRIED.validate_python(refuse_wide_maps(parse_json(text)))
        )
    except TooManyValues:
        raise BadRequest(f"The form's recipes hold more than the limit of {MOST_VALUES:,} values.") from None
    except ValueError:
        raise BadRequest("The form's recipes are damaged.") from None
    return recipes


class RecipeEditor:
    def __init__(self, data: QueryDict | None, saved: SavedRecipes | None = None) -> None:
        self.saved = saved or SavedRecipes()
        self.recipes: list[dict[str, Any]] = shown_options({"pages": self.saved.recipes})["pages"]
        self.search = data.get("recipe_search", "") if data else ""
        self.trial = Trial(data)
        self.form: RecipeForm | None = None
        self.position = 0
        if data and "recipes" in data:
            self.recipes = _carried_recipes(data.get("recipes", ""))
        if data and (position := data.get("open_recipe")):
            self.form, self.position = RecipeForm(data), self._position(position, len(self.recipes) + 1)
            if self.trial.run:
                # A form of its own, because reading one puts its faults on its fields.
                self.trial.forget_unless_of(RecipeForm(data).recipe())

    @property
    def carried(self) -> str:
        return json.dumps(self.recipes, separators=(",", ":"))

    @property
    def is_adding(self) -> bool:
        return self.position == len(self.recipes)

    @property
    def is_searchable(self) -> bool:
        return bool(self.search) or len(self.recipes) > _LISTED

    def listed(self) -> dict[str, Any]:
        text = self.search.strip().lower()
        matches = [
            (position, recipe)
            for position, recipe in enumerate(self.recipes)
            if text in " ".join([recipe["name"], recipe["url"], *recipe["targets"]]).lower()
        ]
        return {"rows": matches[:_LISTED], "unlisted": len(matches[_LISTED:])}

    def act(self, request: HttpRequest, targets: Callable[[], Sequence[str]]) -> None:
        """Does what the editor's button that was pressed says. `targets` reads those of the form."""
        match request.POST.get("recipe", "").split(":", 1):
            case ["add"] if not self.form:
                self._open(len(self.recipes), None)
            case ["edit", number] if not self.form:
                position = self._position(number, len(self.recipes))
                self._open(position, self.recipes[position])
            case ["remove", number] if not self.form:
                del self.recipes[self._position(number, len(self.recipes))]
            case ["add-field"] if self.form:
                self.form.add_row()
            case ["done"]:
                self._close(targets())
            case ["discard"]:
                self.form = None
            case ["try", *authorized] if self.form and (recipe := self.form.recipe()):
                self._try(request, recipe, targets(), *authorized)

    def finish(self, targets: Sequence[str]) -> list[Recipe]:
        """Every recipe, the open one included. Raises ValueError with a sentence if one of them is at fault."""
        if not self._close(targets):
            raise ValueError("Mend the open recipe, or discard it.")
        recipes = []
        for recipe in self.recipes:
            try:
                recipes.append(Recipe.model_validate(recipe))
            except ValidationError as error:
                reason = sentence(error.errors()[0]["msg"])
                raise ValueError(f"Edit or remove the recipe {recipe['name']}. {reason}") from None
        try:
            # Saving would refuse too, but only after asking for the new targets' authorization.
            self.saved.unmasked(self.recipes, targets)
        except Invalid as error:
            raise ValueError(str(error)) from None
        return recipes

    def _open(self, position: int, recipe: Mapping[str, Any] | None) -> None:
        self.form, self.position = RecipeForm(recipe=recipe), position
        self.trial.forget_result()

    def _close(self, targets: Sequence[str]) -> bool:
        if self.form is None:
            return True
        if (recipe := self.form.recipe()) is None:
            return False
        others = self.recipes[: self.position] + self.recipes[self.position + 1 :]
        if any(other["name"] == recipe.name for other in others):
            self.form.add_error("name", "Another recipe has this name.")
            return False
        try:
            self.saved.unmasked([recipe.model_dump()], targets)
        except Invalid as error:
            self.form.add_error("headers", str(error))
            return False
        self.recipes[self.position : self.position + 1] = [recipe.model_dump()]
        self.form = None
        return True

    def _try(self, request: HttpRequest, recipe: Recipe, targets: Sequence[str], authorized: str = "") -> None:
        try:
            (real,) = self.saved.unmasked([recipe.model_dump()], targets)
        except Invalid as error:
            self.trial.run, self.trial.problem = None, str(error)
        else:
            self.trial.start(request, recipe.model_copy(update={"headers": real["headers"]}), targets, authorized)

    @staticmethod
    def _position(text: str, count: int) -> int:
        if text not in map(str, range(count)):
            raise BadRequest("The form has no such recipe.")
        return int(text)
