"""What an action declares about itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from runs.engine.execution import Execution
from runs.engine.finding_types import FindingType
from runs.engine.messages import Activity


@dataclass(frozen=True, kw_only=True)
class Action:
    name: str
    activity: Activity
    run: Callable[[Execution], None]
    # Each field becomes a field of the run request, a field of the forms and a command flag, with its title and
    # description. The first one switches the action on.
    options: type[BaseModel]
    # The actions that go first, if they are switched on. Sources and page recipes always do.
    after: tuple[str, ...] = ()
    # What it needs from earlier runs, by the names in `runs.inventory.inputs`. It finds them in `job.inputs`.
    needs: tuple[str, ...] = ()
    # The types of which it lists all that there is, so that a value's absence from its answer means something.
    witness_of: tuple[str, ...] = ()
    # Those that it reports beside the built-in ones.
    finding_types: tuple[FindingType, ...] = ()
    # Its time grows with the inventory, so a run that has it gets no deadline unless one is given.
    lifts_deadline: bool = False

    @property
    def switch(self) -> str:
        return next(iter(self.options.model_fields))

    @property
    def defaults(self) -> Mapping[str, Any]:
        return self.options().model_dump(mode="json")
