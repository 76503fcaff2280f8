"""Choosing the column that holds the targets, and refusing to choose on a hunch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from harvestview.lib.targets import is_address
from schedules.target_lists.entries import holds_targets, read_cell, read_entry
from schedules.target_lists.headers import name_rank
from schedules.target_lists.report import UnreadableList
from schedules.target_lists.rows import Row

_SAMPLE_CELLS = 5000
_MAX_CHOICES = 20


@dataclass(frozen=True)
class Table:
    header: Row | None
    body: Sequence[Row]

    def name(self, column: int) -> str:
        """The column's header if that is its alone, else its number."""
        names = [cell.lower() for cell in self.header.cells] if self.header else []
        name = self.header.cell(column) if self.header else ""
        is_usable = 0 < len(name) <= 60 and name.isprintable() and names.count(name.lower()) == 1
        return name if is_usable else str(column + 1)

    def find(self, wanted: str) -> int:
        """A column by its header, its number or its spreadsheet letter."""
        key = wanted.strip().lower()
        width = max((len(row.cells) for row in self.body), default=0)
        if self.header and key in (names := [cell.lower() for cell in self.header.cells]):
            return names.index(key)
        for column in range(min(width, 1000)):
            if key == str(column + 1) or (column < 26 and key == chr(ord("a") + column)):
                return column
        choices = [self.name(column) for column in range(min(width, _MAX_CHOICES))]
        raise UnreadableList(f"There is no column {wanted!r}. The columns are: {', '.join(choices)}.", choices)

    def is_run_on_list(self) -> bool:
        """Whether separators merely part one target from the next, on one line or on uneven ones."""
        if self.header and len(self.header.cells) > 1:
            return False
        if len(self.body) > 1 and len({len(row.cells) for row in self.body}) == 1:
            return False
        cells = [cell for row in self._sample() if len(row.filled) > 1 for cell in row.filled[:_SAMPLE_CELLS]]
        attempts = sum(holds_targets(cell) or read_entry(cell).is_attempt for cell in cells)
        return attempts > 0.6 * len(cells)

    def choose(self) -> int:
        filled, targets, domains, well_formed = (Counter[int]() for _ in range(4))
        for row in self._sample():
            for column, cell in enumerate(row.cells[:_SAMPLE_CELLS]):
                if cell:
                    target = read_cell(cell[:1000])[0].target
                    filled[column] += 1
                    well_formed[column] += target is not None
                    if holds_targets(cell):
                        targets[column] += 1
                        domains[column] += not (target and is_address(target))
        names = self.header.cells if self.header else []
        ranks = {column: rank for column, name in enumerate(names) if (rank := name_rank(name)) is not None}
        most = max(targets.values(), default=0)
        holding = [c for c in sorted(+targets) if targets[c] >= min(most, filled[c] / 2)]
        # A column headed "Domain" is the one, however bad its entries. One headed "Site" may hold labels.
        named = [c for c in ranks if well_formed[c]] or [c for c in ranks if ranks[c] == 0 and self._is_wide()]
        if named:
            best = min(ranks[column] for column in named)
            candidates = [column for column in named if ranks[column] == best]
        else:
            candidates = [column for column in holding if domains[column]] or holding
        if len(candidates) > 1:
            choices = [self.name(column) for column in candidates[:_MAX_CHOICES]]
            raise UnreadableList(
                f"Several columns hold domains: {', '.join(choices)}. "
                "Choose one, head it 'Domain', or put one target on each line.",
                choices,
            )
        return candidates[0] if candidates else max(sorted(filled), key=well_formed.__getitem__, default=0)

    def _is_wide(self) -> bool:
        return self.header is not None and len(self.header.filled) > 1

    def _sample(self) -> Sequence[Row]:
        cells = sum(len(row.cells) for row in self.body)
        return self.body[:: cells // _SAMPLE_CELLS + 1]
