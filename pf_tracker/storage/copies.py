"""Telling whether one copy of a fight has all that another has."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pf_tracker.storage.fight_format import Saved, read_fight
from pf_tracker.storage.header import Header
from pf_tracker.storage.layout import Layout, read_layout


class Course(NamedTuple):
    """The steps that a copy holds, as anything that can be compared."""

    header: Header
    steps: Sequence[object]
    position: int
    aside: Sequence[tuple[int, object]]
    """Each with its index in its line."""

    def every_step(self) -> Iterable[tuple[int, object]]:
        return [*enumerate(self.steps), *self.aside]

    def holds(self, other: "Course") -> bool:
        ours = defaultdict(list)
        for index, step in self.every_step():
            ours[index].append(step)
        return all(step in ours[index] for index, step in other.every_step())

    def extends(self, other: "Course") -> bool:
        """Whether it went on from the other: it has all of its steps, and knows of its last undo, redo or choice."""
        if not self.holds(other):
            return False
        ours, theirs = self.header, other.header
        played, also_played = self.steps[: self.position], other.steps[: other.position]
        if theirs.moves and theirs.moves[-1] not in ours.moves:
            return played == also_played and ours.party.choice == theirs.party.choice and ours.saved >= theirs.saved
        if ours.saved > theirs.saved:
            return True
        if other.holds(self):
            return ours.saved == theirs.saved and played == also_played
        return played[: other.position] == also_played


def course_of(saved: Saved) -> Course:
    history = saved.history
    aside = [pair for line in history.aside for pair in enumerate(line.steps, line.shared)]
    return Course(saved.header, history.steps, history.position, aside)


def _as_text(laid_out: Layout) -> Course:
    aside = [
        (index, part.text.strip()) for line, parts in laid_out.aside for index, part in enumerate(parts, line.shared)
    ]
    return Course(laid_out.header, [part.text.strip() for part in laid_out.steps], laid_out.position, aside)


def extends(ours: bytes, theirs: bytes) -> bool:
    """Steps are parsed only if the files are in different formats."""
    if ours == theirs:
        return True
    mine, other = read_layout(ours), read_layout(theirs)
    if mine.version == other.version:
        return _as_text(mine).extends(_as_text(other))
    return course_of(read_fight(ours)).extends(course_of(read_fight(theirs)))
