"""An item such as `5 gems`. It is carried as one thing, but some of it can be sold, dropped or handed over."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pf_tracker.fight.model import Thing
from pf_tracker.text import folded

_PILE = r"(?i)([1-9][0-9]{0,5}) (.+?)( of .+)?"
_ENDINGS = (
    (r"(?<=kni)ves|(?<=\bli)ves|(?<=wi)ves", "fe"),
    (r"(?<=l|a)ves(?<!staves)(?<!salves)(?<!valves)(?<!greaves)", "f"),
    (r"(?<=\w[^aeiou\W])ies(?<!cookies)", "y"),
    (r"(?:(?<=ch|sh|ss|ox)|(?<=\w[ai]x))es", ""),
    (r"(?<![su'’])s", ""),
)
"""Those of a plural, each with what the singular has instead."""


class Pile(NamedTuple):
    size: int
    of: str
    """As it is written after the number."""
    one: str
    """In the singular."""

    def is_of(self, one: str) -> bool:
        return folded(self.one) == folded(one)

    def part(self, size: int) -> Thing:
        return Thing(name=f"{size} {self.one if size == 1 else self.of}")


def pile_in(words: str) -> Pile | None:
    """A number and a plural, or `1` and anything. So a 10 foot pole is no pile."""
    if not (found := re.fullmatch(_PILE, words)):
        return None
    size, noun, rest = int(found[1]), found[2], found[3] or ""
    for plural, singular in _ENDINGS:
        if (one := re.sub(f"(?i)(?:{plural})$", singular, noun)) != noun:
            return Pile(size, noun + rest, one + rest)
    return Pile(1, noun + rest, noun + rest) if size == 1 else None


def pile_of(thing: Thing) -> Pile | None:
    return None if thing.kind else pile_in(thing.name)


def piles_of(things: Sequence[Thing], one: str) -> dict[int, Pile]:
    """By their places among the things."""
    return {place: pile for place, thing in enumerate(things) if (pile := pile_of(thing)) and pile.is_of(one)}


def less(things: Sequence[Thing], part: Pile) -> list[Thing]:
    """The last pile is drawn on first. Together they must hold enough."""
    left, needed = list(things), part.size
    for place, pile in reversed(piles_of(things, part.one).items()):
        taken = min(needed, pile.size)
        needed -= taken
        if taken:
            left[place : place + 1] = [pile.part(pile.size - taken)] if pile.size > taken else []
    return left


def joined(things: Sequence[Thing], handed: Thing) -> list[Thing]:
    """What is handed over goes on a pile of the same, if there is one and either says how to write several."""
    if more := pile_of(handed):
        for place, pile in piles_of(things, more.one).items():
            if several := next((one for one in (pile, more) if one.of != one.one), None):
                return [*things[:place], several.part(pile.size + more.size), *things[place + 1 :]]
    return [*things, handed]
