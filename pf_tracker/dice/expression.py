"""Dice as people write them: `2d6 + 1`, `d6 + d8`, `1D8`, `d%`, `7`."""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pf_tracker import limits
from pf_tracker.errors import Refused

_TERM = re.compile(r"\s*((?:[-+]\s*){0,2})(?:([0-9]{0,20})d([0-9]{1,20}|%)|([0-9]{1,20}))\s*", re.IGNORECASE)


class Expression(NamedTuple):
    dice: tuple[int, ...] = ()
    """The sides of each die; negative for a die that is taken away."""
    bonus: int = 0

    @property
    def lowest(self) -> int:
        return self.bonus + sum(min(sides, 1) for sides in self.dice)

    @property
    def highest(self) -> int:
        return self.bonus + sum(max(sides, -1) for sides in self.dice)

    def __str__(self) -> str:
        terms = []
        for sides, run in groupby(self.dice):
            count = len(list(run))
            terms.append(f"{'-' if sides < 0 else '+'}{count if count > 1 else ''}d{abs(sides)}")
        if self.bonus or not terms:
            terms.append(f"{self.bonus:+}")
        return "".join(terms).removeprefix("+")


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Expression:
    dice: list[int] = []
    bonus = position = 0
    text = text.replace("−", "-")
    while position < len(text) or not position:
        term = _TERM.match(text, position)
        if not term or (position and not term[1]):
            raise Refused(f"'{text[:40]}' is not a number or dice, such as 7, d8 or 2d6+1.")
        signs, count, sides, number = term.groups()
        sign = (-1) ** signs.count("-")
        if number:
            bonus += sign * int(number)
        else:
            dice += _dice(int(count or 1), 100 if sides == "%" else int(sides), sign, len(dice))
        position = term.end()
    if abs(bonus) > limits.NUMBER:
        raise Refused(f"A number is at most {limits.NUMBER:,}.")
    return Expression(tuple(dice), bonus)


def _dice(count: int, sides: int, sign: int, so_far: int) -> list[int]:
    if not 1 <= count <= limits.DICE_IN_A_ROLL - so_far:
        raise Refused(f"A roll has 1 to {limits.DICE_IN_A_ROLL:,} dice, not {count + so_far if count else 0:,}.")
    if not 1 <= sides <= limits.SIDES_OF_A_DIE:
        raise Refused(f"A die has 1 to {limits.SIDES_OF_A_DIE:,} sides, not {sides:,}.")
    return [sign * sides] * count
