"""Every step of a fight, the state after any of them, and the lines of play that were set aside."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import NewType

from attrs import evolve as replace
from attrs import frozen

from pf_tracker.errors import Refused
from pf_tracker.fight.events import Event
from pf_tracker.fight.fold import evolve
from pf_tracker.fight.model import Fight, Setting
from pf_tracker.fight.steps import Step

Fold = Callable[[Fight, Event], None]
Bookmark = NewType("Bookmark", dict[str, object])

_CHECKPOINT_EVERY = 32


@frozen
class Fix:
    """Links a line to the one that it corrects, so that undo and redo can pass between them."""

    line: int
    before: int
    """The position in that line when the fix was made."""
    after: int
    """The position in this line once it was made."""


@frozen
class Line:
    """One way that the fight was played. A line only ever grows, so a position in it stays good."""

    number: int = 1
    fix: Fix | None = None
    undone_fix: int | None = None
    """The line that redo leads to."""
    shared: int = 0
    """Once set aside: how many steps it has in common with the next newer line."""
    steps: tuple[Step, ...] = ()
    """Once set aside: those that follow the shared ones."""


class History:
    """Steps past `position` are undone. The states it hands out are never changed afterwards."""

    def __init__(self, settings: Mapping[str, Setting], fight_id: str = "") -> None:
        self.steps: list[Step] = []
        self.position = 0
        self.fight = Fight(dict(settings), id=fight_id)
        self.line = Line()
        """The one in play."""
        self.aside: list[Line] = []
        """Those that were played over or fixed, oldest first."""
        self.version = 0
        """Goes up with every change."""
        self.edits = 0
        """Goes up with every change that lasts."""
        self.moves = 0
        """Goes up with every undo, redo, restore and fix."""
        self._checkpoints = [self.fight]
        self._without_supposing: dict[str, object] | None = None

    @property
    def last(self) -> Step | None:
        return self.steps[self.position - 1] if self.position else None

    def add(self, step: Step, fold: Fold = evolve) -> None:
        """Play a step. Any that were undone are set aside."""
        fight = self._after(step, fold)
        if self.position < len(self.steps) and self.steps[self.position :] != [step]:
            self._set_aside(self.position, Line(self._next_number(), self.line.fix))
        elif self.line.undone_fix:
            self.line = replace(self.line, undone_fix=None)
        self._append(step, fight)

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """A step added inside can be withdrawn without a trace, until any other change makes it last."""
        before, edits = _copied(vars(self)), self.edits
        yield
        self._without_supposing, self.edits = before, edits

    @property
    def is_supposing(self) -> bool:
        return self._without_supposing is not None

    def withdraw(self) -> None:
        if before := self._without_supposing:
            vars(self).update(before, version=self.version + 1, moves=self.moves)

    def bookmark(self) -> Bookmark:
        """For `return_to`. A step that is only supposed is left out."""
        return Bookmark(_copied(self._without_supposing or vars(self)))

    def return_to(self, bookmark: Bookmark) -> None:
        """Forget all that was done since. Unlike `undo`, it leaves nothing to redo and nothing set aside."""
        vars(self).update(_copied(bookmark), version=self.version, edits=self.edits, moves=self.moves + 1)
        self._note_change()

    def _note_change(self) -> None:
        self.version, self.edits, self._without_supposing = self.version + 1, self.edits + 1, None

    def rewrite(self, index: int, steps: Sequence[Step]) -> None:
        """Replace every step from `index` on, as one act for undo."""
        fix = Fix(self.line.number, self.position, index + len(steps))
        self._take_up(Line(self._next_number(), fix), [*self.steps[:index], *steps])

    @property
    def undoes_fix(self) -> bool:
        return self.line.fix is not None and self.line.fix.after == self.position

    def undo(self) -> Step | None:
        """The step that was taken back, or None if it was a fix."""
        if (fix := self.line.fix) and self.undoes_fix:
            fixed = self.line.number
            self.restore(self._index_of(fix.line))
            self.line = replace(self.line, undone_fix=fixed)
            self.seek(fix.before)
            return None
        if not self.position:
            raise Refused("Nothing to undo.")
        self.seek(self.position - 1)
        return self.steps[self.position]

    def redo(self) -> Step | None:
        """The step that was brought back, or None if it was a fix."""
        if self.line.undone_fix:
            index = self._index_of(self.line.undone_fix)
            if (fix := self.aside[index].fix) and fix.before == self.position:
                undone_fix = self.aside[index].undone_fix
                self.restore(index)
                self.line = replace(self.line, undone_fix=undone_fix)
                self.seek(fix.after)
                return None
        if self.position == len(self.steps):
            raise Refused("Nothing to redo.")
        self.seek(self.position + 1)
        return self.steps[self.position - 1]

    def restore(self, index: int) -> None:
        """Swap the line in play for `aside[index]`, at its last step."""
        wanted, steps = self.aside[index], self.steps_of(index)
        if index:
            older = self.steps_of(index - 1)
            shared = _in_common(older, self.steps_of(index + 1))
            self.aside[index - 1] = replace(self.aside[index - 1], shared=shared, steps=tuple(older[shared:]))
        del self.aside[index]
        self._take_up(Line(wanted.number, wanted.fix), steps)

    def steps_of(self, index: int) -> list[Step]:
        """Every step of `aside[index]`, from the fight's first."""
        steps = list(self.steps)
        for line in reversed(self.aside[index:]):
            steps[line.shared :] = line.steps
        return steps

    def set_aside(self, index: int) -> "History":
        """A scratch copy of `aside[index]`, at its last step."""
        steps = self.steps_of(index)
        scratch = self.up_to(_in_common(self.steps, steps))
        for step in steps[scratch.position :]:
            scratch.add(step)
        return scratch

    def up_to(self, position: int) -> "History":
        """A scratch copy that holds just that many steps."""
        scratch = History({})
        scratch.steps, scratch.position, scratch.fight = self.steps[:position], position, self.at(position)
        scratch._checkpoints = self._checkpoints[: position // _CHECKPOINT_EVERY + 1]
        return scratch

    def _index_of(self, number: int) -> int:
        return next(index for index, line in enumerate(self.aside) if line.number == number)

    def _next_number(self) -> int:
        return max(line.number for line in (self.line, *self.aside)) + 1

    def _set_aside(self, shared: int, successor: Line) -> None:
        self.aside.append(replace(self.line, shared=shared, steps=tuple(self.steps[shared:])))
        self.line = successor

    def _take_up(self, line: Line, steps: Sequence[Step]) -> None:
        shared = _in_common(self.steps, steps)
        self._set_aside(shared, line)
        self.seek(shared)
        self._drop_undone()
        for step in steps[shared:]:
            self._append(step, self._after(step, evolve))

    def _after(self, step: Step, fold: Fold) -> Fight:
        fight = (self.at(self.origin(self.position - 1)) if step.amends else self.fight).copy()
        for event in step.events:
            fold(fight, event)
        return fight

    def _drop_undone(self) -> None:
        del self.steps[self.position :]
        del self._checkpoints[self.position // _CHECKPOINT_EVERY + 1 :]

    def _append(self, step: Step, fight: Fight) -> None:
        self._drop_undone()
        self.steps.append(step)
        self.position, self.fight = len(self.steps), fight
        self._note_change()
        if self.position % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(fight)

    def seek(self, position: int) -> None:
        self.fight, self.position = self.at(position), position
        self.moves += 1
        self._note_change()

    def origin(self, index: int) -> int:
        """The index of the step that this one amends, through any chain of reactions; else its own."""
        while self.steps[index].amends:
            index -= 1
        return index

    def at(self, position: int) -> Fight:
        """The fight after that many steps."""
        if position == self.position:
            return self.fight
        start = position - position % _CHECKPOINT_EVERY
        if start < self.position < position and not self.steps[self.position].amends:
            start, fight = self.position, self.fight.copy()
        elif start < position and self.steps[start].amends:
            fight = self.at(self.origin(start)).copy()
        else:
            fight = self._checkpoints[start // _CHECKPOINT_EVERY].copy()
        for step in self.in_effect(start, position):
            for event in step.events:
                evolve(fight, event)
        return fight

    def amended(self, index: int, position: int) -> bool:
        return index + 1 < position and self.steps[index + 1].amends

    def in_effect(self, start: int, position: int) -> Iterator[Step]:
        """The steps in that stretch which no reaction in it has replaced."""
        return (self.steps[index] for index in range(start, position) if not self.amended(index, position))

    def states(self) -> Iterator[Fight]:
        """The fight after each step, from none up to the position, in one pass."""
        base = fight = self._checkpoints[0]
        yield fight
        for step in self.steps[: self.position]:
            base = base if step.amends else fight
            fight = base.copy()
            for event in step.events:
                evolve(fight, event)
            yield fight


def _in_common(ours: Sequence[Step], theirs: Sequence[Step]) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((index for index, (a, b) in pairs if a is not b and a != b), min(len(ours), len(theirs)))


def _copied(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: copy(value) if isinstance(value, list) else value for name, value in fields.items()}
