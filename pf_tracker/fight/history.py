"""Every step of a fight, the state after any of them, and the lines of play that were set aside."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from operator import attrgetter
from typing import NamedTuple, NewType

from attrs import evolve as replace

from pf_tracker.errors import Refused
from pf_tracker.fight.events import Event
from pf_tracker.fight.fold import evolve
from pf_tracker.fight.lines import FixLink, LineOfPlay, in_common, with_hp_of
from pf_tracker.fight.model import Fight, Setting
from pf_tracker.fight.step_index import StepIndex, StepTest
from pf_tracker.fight.steps import Step

Fold = Callable[[Fight, Event], None]
Bookmark = NewType("Bookmark", dict[str, object])

_CHECKPOINT_EVERY = 32
_IS_PLANNED, _HAS_A_TITLE = attrgetter("planned"), attrgetter("title")


class Checks(NamedTuple):
    """How steps that came from a file are checked. Both raise `Refused`."""

    fold: Fold = evolve
    amendment: Callable[[Step | None, Step], None] | None = None


class History:
    """Steps past `position` are undone. The states it hands out are never changed afterwards."""

    def __init__(self, settings: Mapping[str, Setting], fight_id: str = "") -> None:
        self.steps: list[Step] = []
        self.position = 0
        self.fight = Fight(dict(settings), id=fight_id)
        self.line = LineOfPlay()
        """The one in play."""
        self.aside: list[LineOfPlay] = []
        """Those that were played over or fixed, oldest first."""
        self.checks = Checks()
        """They are applied to a line when it is taken up."""
        self.version = 0
        """Goes up with every change."""
        self.edits = 0
        """Goes up with every change that lasts."""
        self.moves = 0
        """Goes up with every undo, redo, restore and fix."""
        self._checkpoints = [self.fight]
        self._index = StepIndex()
        self._without_supposing: dict[str, object] | None = None

    @property
    def last(self) -> Step | None:
        return self.steps[self.position - 1] if self.position else None

    def add(self, step: Step, fold: Fold = evolve) -> None:
        """Play a step. Any that were undone are set aside."""
        fight = self._after(step, fold)
        if self.position < len(self.steps) and self.steps[self.position :] != [step]:
            self._set_aside(LineOfPlay(self._next_number(), self.line.fix), self.steps[: self.position])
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
        fix = FixLink(self.line.number, self.position, index + len(steps))
        scratch = self.up_to(index)
        for step in steps:
            scratch.add(step)
        self._take_up(LineOfPlay(self._next_number(), fix), scratch)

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
        """Swap the line in play for `aside[index]`, at its last step. If that is refused, nothing changes."""
        wanted, scratch = self.aside[index], self.set_aside(index)
        if index:
            self.aside[index - 1] = self.aside[index - 1].beside(self._steps_of(index + 1), self._steps_of(index - 1))
        del self.aside[index]
        self._take_up(LineOfPlay(wanted.number, wanted.fix), scratch)

    def lines_aside(self) -> Iterator[tuple[LineOfPlay, list[Step]]]:
        """Each with all of its steps, newest first. They are unchecked, and their HP may be another line's."""
        steps = self.steps
        for line in reversed(self.aside):
            yield line, (steps := line.spliced(steps, line.own))

    def _steps_of(self, index: int) -> list[Step]:
        steps = self.steps
        for line in reversed(self.aside[index:]):
            steps = line.spliced(steps, line.own)
        return steps

    def set_aside(self, index: int) -> "History":
        """A scratch copy of `aside[index]`, at its last step. Only now is the line folded and checked."""
        steps = self._steps_of(index)
        scratch = self.up_to(in_common(self.steps, steps))
        try:
            for step in steps[scratch.position :]:
                scratch._add_with_hp_worked_out(step, self.checks)
        except Refused as refusal:
            place = f"step {scratch.position + 1} of the line that was set aside"
            raise Refused(f"The file was edited, and {place} cannot have happened: {refusal}") from None
        return scratch

    def _add_with_hp_worked_out(self, step: Step, checks: Checks) -> None:
        if step.amends and checks.amendment:
            checks.amendment(self.last, step)
        fight, events = self._before(step), []
        for stored in step.events:
            events.append(event := with_hp_of(fight, stored))
            checks.fold(fight, event)
        self._append(step if tuple(events) == step.events else replace(step, events=tuple(events)), fight)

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

    def _set_aside(self, successor: LineOfPlay, its_steps: Sequence[Step]) -> None:
        self.aside.append(self.line.beside(its_steps, self.steps))
        self.line = successor

    def _take_up(self, line: LineOfPlay, scratch: "History") -> None:
        self._set_aside(line, scratch.steps)
        self.steps[:], self._checkpoints = scratch.steps, scratch._checkpoints
        self.position, self.fight = scratch.position, scratch.fight
        self.moves += 1
        self._note_change()

    def _before(self, step: Step) -> Fight:
        """A copy of the fight that the step's events apply to."""
        return (self.at(self.origin(self.position - 1)) if step.amends else self.fight).copy()

    def _after(self, step: Step, fold: Fold) -> Fight:
        fight = self._before(step)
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

    def places_of(self, test: StepTest) -> list[int]:
        """The indexes of the steps so far that pass a lasting function, such as one from `has_verb`."""
        return [index for index in self._index.places(self.steps, test) if index < self.position]

    def steps_that(self, test: StepTest) -> list[Step]:
        return [self.steps[index] for index in self.places_of(test)]

    def planned(self) -> tuple[str, ...]:
        """The ids of the steps of the GM's plan that have been played here."""
        return tuple(step.planned for step in self.steps_that(_IS_PLANNED))

    def title(self) -> str:
        """The name of the first encounter that was set up here, if any."""
        return next((step.title for step in self.steps_that(_HAS_A_TITLE)), "")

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


def _copied(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: copy(value) if isinstance(value, list) else value for name, value in fields.items()}
