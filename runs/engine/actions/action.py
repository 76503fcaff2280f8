"""What an action declares about itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from runs.engine.execution import Execution
from runs.engine.finding_types import FindingType
from runs.engine.messages import Activity
from runs.engine.sources.source import Source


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
    # Few need it, so the forms fold it away.
    is_specialised: bool = False
    # If not, a request that has both is refused.
    allows_no_hosts: bool = True
    # Takes the run's options and one target, and raises ValueError if they do not suit each other.
    check_target: Callable[[Any, str], None] | None = None
    # For one that asks a third party in place of the target. `execution.http` and `.key` are then as for a source.
    provider: Source | None = None

    @property
    def switch(self) -> str:
        return next(iter(self.options.model_fields))

    def label(self, option: str) -> str:
        """A switch's title is that of the action, so one that is a number, such as a depth, goes by its last word."""
        title = None if option == self.switch else self.options.model_fields[option].title
        return title or option.rpartition("_")[2].capitalize()

    @property
    def defaults(self) -> Mapping[str, Any]:
        return self.options().model_dump(mode="json")
