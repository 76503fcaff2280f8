"""The shapes of a target's chart of assets over time."""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from django.utils import timezone

from runs.inventory.models import Tally
from runs.inventory.state import State

# The chart is drawn in a square of this size, and stretched to fit.
SIZE = 1000


class Band(NamedTuple):
    state: str
    edge: str
    area: str


class Chart(NamedTuple):
    start: datetime
    highest: int
    bands: list[Band]


def assets_over_time(tallies: Sequence[Tally]) -> Chart:
    """Stacked steps, from the first of `tallies` to now."""
    # An import counts from when it was taken in, though its evidence may be older.
    moments = list(accumulate((tally.at for tally in tallies), max))
    seconds = max((timezone.now() - moments[0]).total_seconds(), (moments[-1] - moments[0]).total_seconds(), 1)
    # The last step keeps some width, however recent it is.
    xs = [round((moment - moments[0]).total_seconds() / seconds * SIZE * 0.98) for moment in moments]
    stacks = [list(accumulate(getattr(tally, f"assets_{state}") for state in State)) for tally in tallies]
    highest = max(1, *(stack[-1] for stack in stacks))

    bands = []
    below = [f"0,{SIZE}", f"{SIZE},{SIZE}"]
    for index, state in enumerate(State):
        ys = [round(SIZE - stack[index] / highest * SIZE) for stack in stacks]
        edge = [f"{x},{y}" for start, end, y in zip(xs, [*xs[1:], SIZE], ys, strict=True) for x in (start, end)]
        if edge != below and any(getattr(tally, f"assets_{state}") for tally in tallies):
            bands.append(Band(state.value, " ".join(edge), " ".join([*edge, *reversed(below)])))
        below = edge
    # From the top down, so that where a band is empty the edge of the one beneath it shows.
    return Chart(moments[0], highest, bands[::-1])
