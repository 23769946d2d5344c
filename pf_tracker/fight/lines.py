"""A line of play that was set aside, kept as its differences from the next newer line.

A fix changes the HP before and after every later blow, and the fold can work those out again. So steps that differ in
nothing else count as the same step here, and are stored once.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from attrs import evolve as replace
from attrs import frozen

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Fight
from pf_tracker.fight.step_index import equal_start
from pf_tracker.fight.steps import Step

T = TypeVar("T")

_NEIGHBORS = 4
"""How many steps with the same command are tried on either side of where a step is expected."""


@frozen(repr=False)
class FixLink:
    """Links a line to the one that it corrects, so that undo and redo can pass between them."""

    line: int
    before: int
    """The position in that line when the fix was made."""
    after: int
    """The position in this line once it was made."""


class Borrowed(NamedTuple):
    """A run of steps that the next newer line has too."""

    place: int
    """How many of the line's own steps come before the run."""
    start: int
    """How many of the newer line's steps come before it."""
    length: int


@frozen(repr=False)
class LineOfPlay:
    """One way that the fight was played. A line only ever grows, so a position in it stays good."""

    number: int = 1
    fix: FixLink | None = None
    undone_fix: int | None = None
    """The line that redo leads to."""
    shared: int = 0
    """Once set aside: how many steps it begins with in common with the next newer line."""
    own: tuple[Step, ...] = ()
    """Once set aside: the later steps that the newer line lacks."""
    borrowed: tuple[Borrowed, ...] = ()
    """Once set aside: the later steps that the newer line has too."""

    @property
    def unshared(self) -> int:
        """How many steps follow the shared ones."""
        return len(self.own) + sum(run.length for run in self.borrowed)

    def spliced(self, newer: Sequence[T], own: Sequence[T]) -> list[T]:
        """The whole line, made of steps or of whatever stands for them. Their HP may be another line's."""
        whole, placed = list(newer[: self.shared]), 0
        for place, start, length in self.borrowed:
            whole += [*own[placed:place], *newer[start : start + length]]
            placed = place
        return [*whole, *own[placed:]]

    def beside(self, newer: Sequence[Step], steps: Sequence[Step]) -> "LineOfPlay":
        """This line set aside, given all of its steps and all of the next newer line's."""
        shared, by_command = in_common(steps, newer), defaultdict(list)
        for index in range(shared, len(newer)):
            by_command[newer[index].command].append(index)
        own: list[Step] = []
        runs: list[Borrowed] = []
        shift = 0
        for index, step in enumerate(steps[shared:], shared):
            expected, places = index + shift, by_command[step.command]
            if 0 <= expected < len(newer) and _alike(step, newer[expected]):
                found: int | None = expected
            else:
                nearby = (*_nearest(places, expected), *_nearest(places, index))
                found = next((place for place in nearby if _alike(step, newer[place])), None)
            if found is None:
                own.append(step)
                continue
            shift = found - index
            if runs and (last := runs[-1]).place == len(own) and last.start + last.length == found:
                runs[-1] = Borrowed(last.place, last.start, last.length + 1)
            else:
                runs.append(Borrowed(len(own), found, 1))
        return replace(self, shared=shared, own=tuple(own), borrowed=tuple(runs))

    def within(self, newer_length: int) -> "LineOfPlay":
        """Without the steps that the newer line no longer has, since they were deleted by hand."""
        runs = (run._replace(length=min(run.length, newer_length - run.start)) for run in self.borrowed)
        shared = max(0, min(self.shared, newer_length))
        return replace(self, shared=shared, borrowed=tuple(run for run in runs if run.length > 0))


def in_common(ours: Sequence[Step], theirs: Sequence[Step]) -> int:
    """How many steps both begin with."""
    start = equal_start(list(ours), list(theirs))
    pairs = enumerate(zip(ours[start:], theirs[start:], strict=False), start)
    return next((index for index, (a, b) in pairs if a is not b and not _alike(a, b)), min(len(ours), len(theirs)))


def without_hp(step: Step) -> Step:
    """For comparing steps, whichever line's HP they hold."""
    events = tuple(
        replace(event, before=0, after=0) if isinstance(event, e.Damaged | e.Healed) else event for event in step.events
    )
    return replace(step, events=events)


def with_hp_of(fight: Fight, event: e.Event) -> e.Event:
    """The event as it falls in that fight."""
    if not isinstance(event, e.Damaged | e.Healed) or (target := fight.roster.get(event.who)) is None:
        return event
    change = event.amount if isinstance(event, e.Healed) else event.stopped + event.absorbed - event.amount
    before, after = target.hp, max(0, min(target.max_hp, target.hp + change))
    return event if (event.before, event.after) == (before, after) else replace(event, before=before, after=after)


def _alike(ours: Step, theirs: Step) -> bool:
    if (ours.command, ours.comments) != (theirs.command, theirs.comments):
        return False
    return ours is theirs or ours == theirs or without_hp(ours) == without_hp(theirs)


def _nearest(places: Sequence[int], expected: int) -> list[int]:
    middle = bisect(places, expected)
    return sorted(places[max(0, middle - _NEIGHBORS) : middle + _NEIGHBORS], key=lambda place: abs(place - expected))
