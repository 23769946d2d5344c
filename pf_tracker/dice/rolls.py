"""A handful of dice, what it showed, and what it could have shown."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from pf_tracker.dice.expression import Expression
from pf_tracker.errors import Refused

RESULTS = ("hit", "miss", "crit", "pass", "fail", "fumble")
"""What can be called out in place of a check's faces."""

_TOTAL = re.compile(r"for ([0-9]{1,9})")
_FACE = re.compile(r"d([0-9]{1,4}):([0-9]{1,4})(\*?)(x?)")


class Face(NamedTuple):
    sides: int
    value: int
    typed: bool = False
    dropped: bool = False

    def __str__(self) -> str:
        """The saved form, `d20:15*x`: `*` was typed, `x` does not count."""
        return f"d{self.sides}:{self.value}{'*' if self.typed else ''}{'x' if self.dropped else ''}"


class Total(NamedTuple):
    """A blow's damage as it was called out, with its bonuses and any critical already in it."""

    amount: int

    def __str__(self) -> str:
        return f"for {self.amount}"

    @property
    def roll(self) -> "Roll":
        return Roll(self.amount, is_total=True)


Said = int | str | Total
"""What is typed for a roll: a face, one of `RESULTS`, or a total."""


class Roll(NamedTuple):
    total: int
    faces: tuple[Face, ...] = ()
    called: str = ""
    """One of `RESULTS`, if that was given in place of any faces."""
    is_total: bool = False
    """It was called out as a `Total`, so it has no faces."""

    @property
    def said(self) -> list[Said]:
        """What would be typed to give it again."""
        if self.is_total:
            return [Total(self.total)]
        return [self.called] if self.called else [face.value for face in self.faces]

    def __str__(self) -> str:
        """The saved form: `d20:15*x d20:4* = 4`, the result, or `for 6`."""
        if self.is_total:
            return str(Total(self.total))
        return self.called or f"{' '.join(map(str, self.faces))} = {self.total}"


@lru_cache(maxsize=4096)
def parse_roll(text: str) -> Roll:
    if text in RESULTS:
        return Roll(0, called=text)
    if called := _TOTAL.fullmatch(text):
        return Total(int(called[1])).roll
    shown, _, total = text.partition("=")
    found = [_FACE.fullmatch(word) for word in shown.split()]
    faces = tuple(Face(int(face[1]), int(face[2]), bool(face[3]), bool(face[4])) for face in found if face)
    if len(faces) < len(found) or not re.fullmatch(r"\s*-?[0-9]{1,9}\s*", total):
        raise Refused(f"'{text[:40]}' is not a roll, such as 'd6:3 d6:5 = 8'.")
    return Roll(int(total), tuple(map(possible, faces)))


def possible(face: Face) -> Face:
    if not 1 <= face.value <= face.sides:
        raise Refused(f"A d{face.sides} has no {face.value}.")
    return face


class Pool(NamedTuple):
    """Dice that are rolled together and read as one total."""

    dice: tuple[int, ...]
    keep: int = 0
    """Count only this many of the highest or, if negative, of the lowest."""
    reroll: int = 0
    """A die that shows this is rolled once more."""

    def __str__(self) -> str:
        return str(Expression(self.dice))

    def roll(self, throw: Callable[[Sequence[int]], list[Face]]) -> Roll:
        """Read the faces that `throw` gives for a list of sides."""
        faces = throw([abs(sides) for sides in self.dice])
        if self.keep:
            ranked = sorted(range(len(faces)), key=lambda index: faces[index].value, reverse=self.keep > 0)
            for index in ranked[abs(self.keep) :]:
                faces[index] = faces[index]._replace(dropped=True)
        elif self.reroll and (again := [face.sides for face in faces if face.value == self.reroll]):
            faces = [face._replace(dropped=face.value == self.reroll) for face in faces] + throw(again)
        total = 0
        for index, face in enumerate(faces):
            if not face.dropped:
                total += -face.value if index < len(self.dice) and self.dice[index] < 0 else face.value
        return Roll(total, tuple(faces))


@lru_cache(maxsize=256)
def chances(pool: Pool) -> Mapping[int, float]:
    """The chance of each total."""
    totals: dict[int, float] = defaultdict(float)
    if pool.keep:
        for values in product(*(range(1, sides + 1) for sides in pool.dice)):
            totals[sum(sorted(values, reverse=pool.keep > 0)[: abs(pool.keep)])] += 1 / prod(pool.dice)
        return dict(totals)
    totals[0] = 1.0
    for signed in pool.dice:
        sides, before, totals = abs(signed), totals, defaultdict(float)
        from_reroll = 1 / sides**2 if 1 <= pool.reroll <= sides else 0
        for value in range(1, sides + 1):
            chance = from_reroll if value == pool.reroll else from_reroll + 1 / sides
            for total, weight in before.items():
                totals[total + (value if signed > 0 else -value)] += weight * chance
    return dict(totals)
