"""Telling whether one copy of a fight has all that another has."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pf_tracker.fight.lines import LineOfPlay, without_hp
from pf_tracker.storage.fight_format import Saved, read_fight
from pf_tracker.storage.header import Header
from pf_tracker.storage.layout import Layout, StoredTable, read_layout

_HP = re.compile(rb'(\n *\{ is = "(?:damaged|healed)".*?), before = [0-9]+, after = [0-9]+')


class Course(NamedTuple):
    """The steps that a copy holds, as anything that can be compared."""

    header: Header
    steps: Sequence[object]
    position: int
    lines: Mapping[int, list[object]]
    """Every line by its number, the one in play too, without the HP before and after each blow."""

    def holds(self, other: "Course") -> bool:
        """Whether each of the other's lines is the beginning of one of these."""
        return all(
            any(ours[: len(theirs)] == theirs for ours in (self.lines.get(number, []), *self.lines.values()))
            for number, theirs in other.lines.items()
        )

    def extends(self, other: "Course") -> bool:
        """Whether it went on from the other: it has all of its steps, and knows of its last undo, redo or choice."""
        if not self.holds(other):
            return False
        ours, theirs = self.header, other.header
        played, also_played = self.steps[: self.position], other.steps[: other.position]
        if theirs.moves and theirs.moves[-1] not in ours.moves:
            return played == also_played and ours.party.choice == theirs.party.choice and ours.saved >= theirs.saved
        moved_since = ours.moves and ours.moves[-1] not in theirs.moves
        hides_an_undo = not theirs.moves and other.position < len(other.steps)
        if ours.saved > theirs.saved or (moved_since and not hides_an_undo):
            return True
        if other.holds(self):
            return ours.saved == theirs.saved and played == also_played
        return played[: other.position] == also_played


def course_of(saved: Saved) -> Course:
    history = saved.history
    aside = [(line, [*map(without_hp, line.own)]) for line in reversed(history.aside)]
    lines = _whole_lines(history.line.number, [*map(without_hp, history.steps)], aside)
    return Course(saved.header, history.steps, history.position, lines)


def _as_text(laid_out: Layout) -> Course:
    def texts(tables: Iterable[StoredTable]) -> list[object]:
        return [_HP.sub(rb"\1", table.text).strip() for table in tables]

    steps, aside = texts(laid_out.steps), [(stored.line(), texts(tables)) for stored, tables in laid_out.aside]
    return Course(laid_out.header, steps, laid_out.position, _whole_lines(laid_out.line.number, steps, aside))


def _whole_lines(
    number: int, steps: list[object], aside: Iterable[tuple[LineOfPlay, Sequence[object]]]
) -> dict[int, list[object]]:
    lines = {number: steps}
    for line, own in aside:
        steps = lines[line.number] = line.spliced(steps, own)
    return lines


def extends(ours: bytes, theirs: bytes) -> bool:
    """Steps are parsed only if the files are in different formats."""
    if ours == theirs:
        return True
    mine, other = read_layout(ours), read_layout(theirs)
    if mine.version == other.version:
        return _as_text(mine).extends(_as_text(other))
    return course_of(read_fight(ours)).extends(course_of(read_fight(theirs)))
