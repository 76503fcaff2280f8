import re
from pathlib import Path

from runs.engine import actions
from runs.engine.sources import SELECTORS
from runs.forms.presets import PRESETS
from runs.request import ACTION_DEFAULTS, RunOptions

MANUAL = Path(__file__).parents[2] / "docs" / "scheduling.md"


def table(heading):
    """The other cells of each row, by its first."""
    lines = MANUAL.read_text().partition(f"\n| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    return {first.strip("`"): cells for first, *cells in (line.strip("| ").split(" | ") for line in lines)}


def names(cell):
    return tuple(re.findall(r"`(\w+)`", cell))


def test_the_manual_lists_every_run_option_as_it_is_declared():
    rows = table("Option")
    assert rows.keys() == RunOptions.model_fields.keys() - ACTION_DEFAULTS.keys()
    numbers = {name: str(default) for name in rows if type(default := RunOptions.model_fields[name].default) is int}
    assert {name: default for name, (default, _) in rows.items() if default.isdigit()} == numbers
    assert names(rows["sources"][1]) == SELECTORS
    without_deadline = {each.switch for each in actions.registry().values() if each.lifts_deadline}
    assert set(names(rows["deadline_seconds"][1])) - {"null"} == without_deadline


def test_the_manual_lists_every_preset_as_it_is_declared():
    rows = [(title.partition(" (")[0], *map(names, cells)) for title, cells in table("Preset").items()]
    assert rows == [(each.title, each.sources, each.switches) for each in PRESETS.values()]
