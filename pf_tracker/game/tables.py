"""Random tables: the record that a `[[table]]` is read into, and what makes one sound."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from attrs import frozen

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused

OTHER_TABLE = re.compile(r"\[\[\s*([^\[\]\s][^\[\]]*?)\s*\]\]")
"""`[[Name]]` in a row, which rolls on that table."""
_MOST_SHOWN = 6
_TOTALS = re.compile(r"(-?[0-9]{1,7})(?:\s*[-–—]\s*(-?[0-9]{1,7})|(\+))?")


class TableRow(NamedTuple):
    lowest: int
    highest: int
    totals: str
    """As they were written."""
    text: str


@frozen(repr=False)
class RandomTable:
    """It cannot be made unless its rows cover each total of its dice once."""

    name: str
    dice: Expression
    rows: dict[str, str]
    """Each row's text under its totals: `5`, `1-4` or `11+`. On a d100, `00` is 100."""
    notes: str = ""
    source: str = ""

    def __attrs_post_init__(self) -> None:
        if not self.dice.dice:
            raise Refused(f"dice: '{self.dice}' is not dice, such as d6 or 2d4.")
        rows = self.in_order()
        for row in rows:
            if row.lowest < self.dice.lowest or row.highest > self.dice.highest or row.lowest > row.highest:
                reach = _span(self.dice.lowest, self.dice.highest)
                raise Refused(f"row {row.totals}: {self.dice} rolls only {reach}.")
        before = None
        for row in rows:
            expected = before.highest + 1 if before else self.dice.lowest
            if before and row.lowest < expected:
                shared = _span(row.lowest, min(row.highest, before.highest))
                raise Refused(f"row {row.totals} overlaps row {before.totals}: both have {shared}.")
            if row.lowest > expected:
                raise Refused(f"there is a gap before row {row.totals}: no row has {_span(expected, row.lowest - 1)}.")
            before = row
        if before is None:
            raise Refused('it has no rows. Write them as rows = { 1-4 = "Weed", 5-6 = "A crate" }.')
        if before.highest < self.dice.highest:
            missing = _span(before.highest + 1, self.dice.highest)
            raise Refused(f"there is a gap after row {before.totals}: no row has {missing}.")

    def in_order(self) -> list[TableRow]:
        return sorted(self._row(totals, text) for totals, text in self.rows.items())

    def row_for(self, total: int) -> TableRow:
        return next(row for row in self.in_order() if total <= row.highest)

    def other_tables(self) -> Iterator[tuple[str, str]]:
        """The totals of each row that rolls on a table, with that table's name."""
        return ((totals, name) for totals, text in self.rows.items() for name in OTHER_TABLE.findall(text))

    def _row(self, totals: str, text: str) -> TableRow:
        if not (found := _TOTALS.fullmatch(totals.strip())):
            raise Refused(f"row '{totals[:40]}' needs a total or a range, such as 5, 1-4 or 11+.")
        lowest = self._total(found[1])
        highest = self.dice.highest if found[3] else self._total(found[2] or found[1])
        if found[2] and highest < lowest:
            raise Refused(f"row {totals}: write the lower total first.")
        return TableRow(lowest, highest, totals, text)

    def _total(self, written: str) -> int:
        return 100 if written == "00" and self.dice == Expression((100,)) else int(written)


def _span(lowest: int, highest: int) -> str:
    return str(lowest) if lowest == highest else f"{lowest} to {highest}"


def circles(tables: Mapping[str, RandomTable], key_of: Callable[[str], str]) -> dict[str, str]:
    """What is wrong with each table that can lead back to itself. Both are under the `key_of` a table's name."""
    leads_to = {
        key: {key_of(name): totals for totals, name in table.other_tables() if key_of(name) in tables}
        for key, table in tables.items()
    }
    faults = {}
    for key, table in tables.items():
        if way := _way_back(key, leads_to):
            names = [table.name, *(tables[step].name for step in way)]
            shown = names if len(names) <= _MOST_SHOWN else [*names[: _MOST_SHOWN - 2], "…", table.name]
            faults[key] = f"row {leads_to[key][way[0]]} goes round in a circle: {' → '.join(shown)}."
    return faults


def _way_back(start: str, leads_to: Mapping[str, Iterable[str]]) -> list[str]:
    """The shortest run of tables that leads from this one to itself, if any does."""
    came_from: dict[str, str] = {}
    reached = [start]
    for key in reached:
        for other in leads_to[key]:
            if other == start:
                way = [start]
                while key != start:
                    way.append(key)
                    key = came_from[key]
                return way[::-1]
            if other not in came_from:
                came_from[other] = key
                reached.append(other)
    return []
