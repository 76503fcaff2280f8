"""What may be asked of a run. Pages, API, admin and commands all validate through these models."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, field_validator, model_validator
from pydantic_core import PydanticCustomError

from harvestview.lib import errors
from harvestview.lib.bounded_json import refuse_wide_maps
from harvestview.lib.messages import listed
from harvestview.lib.targets import InvalidTarget, is_asn, normalise_target
from runs.authorization import Authorization, Target, require_cover
from runs.engine import actions as action_registry
from runs.engine import sources as source_registry
from runs.engine.crawl.recipe import MASK, Recipe
from runs.engine.setting_values import parse_resolver
from runs.source_settings import engine_config

# Released names of this module.
problems_of = errors.problems_of
summarise = errors.summarise
# Those of theHarvester's options that HarvestView lacks.
UNSUPPORTED: Mapping[str, Any] = {}

PriorityName = Literal["low", "normal", "high"]

_MOST_RECIPES = 2000

_ACTIONS = action_registry.registry()
ACTION_DEFAULTS = {name: value for action in _ACTIONS.values() for name, value in action.defaults.items()}
# A template is named by the digest of its options, so one that 1.0.0 lacked is stored only where it is used.
_ALWAYS_STORED = ("dns_brute", "dns_lookup", "dns_resolve", "screenshot")


class RunOptions(*(each.options for each in reversed(_ACTIONS.values()))):  # type: ignore[misc]
    """Everything about a run but its target. Each action adds the options that it declares."""

    model_config = ConfigDict(extra="forbid")

    sources: list[str] = Field(default=[], max_length=500, description="Names in any letter case, or selectors.")
    limit: Annotated[int, Field(ge=1, le=10_000)] | None = Field(
        default=500, description="With this many, a source asks for no more. Null is no limit."
    )
    start: int = Field(default=0, ge=0, le=1_000_000, description="An offset, where the provider has one.")
    source_workers: int = Field(default=3, ge=1, le=100, description="Sources asked at once.")
    deadline_seconds: Annotated[int, Field(ge=30, le=86_400)] | None = Field(
        default=1800, description="Null is unlimited, the default with a long action such as dns_resolve or web."
    )
    no_hosts: bool = False
    proxies: bool = False
    dns_resolvers: list[Annotated[str, AfterValidator(parse_resolver)]] = Field(default=[], max_length=100)
    pages: list[Recipe] = Field(default=[], max_length=_MOST_RECIPES, fail_fast=True)
    priority: PriorityName = "normal"

    @field_validator("sources")
    @classmethod
    def _expand(cls, names: list[str]) -> list[str]:
        if reasons := dict.fromkeys(filter(None, map(source_registry.why_left_out, names))):
            raise PydanticCustomError("left_out_source", "{reasons}", {"reasons": ". ".join(reasons)})
        chosen: set[str] = set()
        for name in names:
            if (selector := name.strip().lower()) in source_registry.SELECTORS:
                chosen.update(_selected_by(selector))
            elif source := source_registry.find(name):
                chosen.add(source.name)
            else:
                raise PydanticCustomError("unknown_source", "Unknown source {name}", {"name": repr(name[:80])})
        if names and not chosen:
            raise ValueError(f"No source that is ready gives {listed(names)}")
        return sorted(chosen)

    @field_validator("pages", mode="before")
    @classmethod
    def _count_recipes(cls, recipes: Any) -> Any:
        # Pydantic would first compile the selectors of all that fit, which can take seconds.
        if isinstance(recipes, list) and len(recipes) > _MOST_RECIPES:
            raise ValueError(f"There are {len(recipes):,} recipes, more than the limit of {_MOST_RECIPES:,}")
        return recipes

    @field_validator("pages")
    @classmethod
    def _check_recipes(cls, recipes: list[Recipe]) -> list[Recipe]:
        if repeated := [name for name, count in Counter(r.name for r in recipes).items() if count > 1]:
            raise ValueError(f"Each recipe needs a name of its own. Repeated: {listed(repeated)}")
        for recipe in recipes:
            try:
                recipe.targets = sorted({normalise_target(target) for target in recipe.targets})
            except InvalidTarget as error:
                raise ValueError(f"One of the targets of the recipe {recipe.name} is wrong: {error}") from None
        return recipes

    @model_validator(mode="after")
    def _check_work(self) -> Self:
        if not (self.sources or self.actions or self.pages):
            raise ValueError("Choose at least one source or action")
        if self.no_hosts and (unable := [name for name in self.actions if not _ACTIONS[name].allows_no_hosts]):
            raise ValueError(f"{listed(unable)} cannot be combined with no_hosts, which drops the hostnames")
        if "deadline_seconds" not in self.model_fields_set and any(
            _ACTIONS[name].lifts_deadline for name in self.actions
        ):
            self.deadline_seconds = None
        return self

    @property
    def actions(self) -> list[str]:
        """The actions that are switched on, without the recipes."""
        return sorted(action_registry.switched_on(vars(self)))

    @property
    def activities(self) -> list[str]:
        classes = {source_registry.registry()[name].activity for name in self.sources}
        classes.update(_ACTIONS[name].activity for name in self.actions)
        return sorted(classes | {"P2"} if self.pages else classes)

    def check_targets(self, targets: Sequence[str], authorization: Authorization | None) -> None:
        """Raises ValueError unless each target has work to do, in its own scope, and is authorized for it."""
        if (self.sources or self.pages or self.actions != ["routeviews"]) and (asns := list(filter(is_asn, targets))):
            raise ValueError(f"An AS number ({listed(asns)}) takes no source, and routeviews as its only action")
        for check in filter(None, (_ACTIONS[name].check_target for name in self.actions)):
            for target in targets:
                check(self, target)
        known = set(targets)
        idle = set() if self.sources or self.actions else set(targets)
        for recipe in self.pages:
            if strangers := [target for target in recipe.targets if target not in known]:
                raise ValueError(f"The recipe {recipe.name} is for {listed(strangers)}, which is not a target here")
            own = recipe.targets or targets
            # A host that is built from the target is in scope for every target of a kind, or for none.
            sample = (min(own), max(own)) if "{target}" in recipe.url.split("/")[2] else own
            if outside := next((target for target in sample if not recipe.in_scope(target)), None):
                raise ValueError(f"The recipe {recipe.name} starts at a page that is not at or beneath {outside}")
            idle = idle and idle.difference(own)
        if idle:
            raise ValueError(f"No source, action or recipe applies to {listed(sorted(idle))}")
        require_cover(authorization, max(self.activities), targets)

    def stored(self) -> dict[str, Any]:
        options = self.model_dump(mode="json", include=set(RunOptions.model_fields))
        unused = {name for name, default in ACTION_DEFAULTS.items() if options[name] == default}
        return {name: value for name, value in options.items() if name in _ALWAYS_STORED or name not in unused}


class RunRequest(RunOptions):
    model_config = ConfigDict(json_schema_extra={"examples": [{"target": "example.com", "sources": ["crtsh"]}]})

    target: Target
    priority: PriorityName = "high"
    authorization: Authorization | None = None

    _bound = model_validator(mode="before")(refuse_wide_maps)

    @model_validator(mode="after")
    def _check_target(self) -> Self:
        self.check_targets([self.target], self.authorization)
        return self


def action_switch(action: str) -> str:
    """The option that turns an action on: `dns_resolve` for `dns-resolve`."""
    return _ACTIONS[action].switch


def recipes_for(stored: Mapping[str, Any], target: str) -> list[dict[str, Any]]:
    return [recipe for recipe in stored["pages"] if not recipe["targets"] or target in recipe["targets"]]


def shown_options(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Stored options with their secrets masked. A request that sends them back keeps the secrets."""
    if "pages" not in stored:  # an imported run
        return dict(stored)
    pages = [recipe | {"headers": dict.fromkeys(recipe["headers"], MASK)} for recipe in stored["pages"]]
    return {**ACTION_DEFAULTS, **stored, "pages": pages}


def _selected_by(selector: str) -> list[str]:
    config = engine_config()
    return [
        source.name
        for source in source_registry.registry().values()
        if source.activity == "P0"
        and source.is_ready(config)
        and (selector == "all" or selector in source.capabilities)
    ]
