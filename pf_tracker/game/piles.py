"""An item such as `5 gems`. It is carried as one thing, but some of it can be sold, dropped or handed over.

A pile keeps the words that the GM wrote, as no rule gives every singular or plural. So one of `3 teeth` is
`1 of the teeth`, and twice `1 tooth` is `2 x tooth`.
"""

import re
import unicodedata
from collections.abc import Collection, Sequence
from typing import NamedTuple

from pf_tracker.fight.model import Thing
from pf_tracker.text import is_plural_of, matching_form, singulars

_PILE = r"(?i)([1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[1-9][0-9]{0,8}) (of the |[x×] )?(.+)"
_MEASURE = (
    r"(?i)(foot|feet|ft|inch|yard|mile|league|met(er|re)|c?m|pound|lbs?|ounce|oz|kg|ton|pint|quart|gallon|lit(er|re)"
    r"|carat|hour|day|year|man|person|piece|handed|headed|sided|pointed)\.?[ -](?!of |in )"
)
"""After a number, it tells how big one thing is."""
_WORTH = (
    r"(?i)([cegps]p|cr|(?P<in_full>credit|tal|dollar|(gold|silver|copper)[ -]piece))\.?[ -](?!of |in )(?P<noun>\w*)"
)
"""After a number, it may tell what one thing is worth."""
_TOKENS = r"(chip|chit|bill|coin|note|token|stick|card)s?"
_PAIRS = r"(earrings|cufflinks|boots|shoes|gloves|gauntlets|bracers|goggles|glasses|binoculars|spurs)$"
_TAKES_ES = r"(ss|\w\w[^aeo]us|\w[^aeiou]is|bus|lens|dais|canvas|atlas|gas)$"
"""The singulars that end in s. Any other plural in -ses is of a word in -se, as `roses` is."""


def spelling(words: str) -> str:
    """Letter case is all that it loses. A sign or an accent may be all that tells two things apart."""
    return unicodedata.normalize("NFC", words.lower())


def _is_plural(several: str, one: str) -> bool:
    if one not in singulars(several):
        return False
    pairs = zip(re.findall(r"\w+", several), re.findall(r"\w+", one), strict=False)
    return all(re.search(_TAKES_ES, short) for long, short in pairs if short.endswith("s") and long == f"{short}es")


class Pile(NamedTuple):
    size: int
    of: str
    is_singular: bool = False
    """Whether `of` was written for just one."""

    def is_of(self, words: str) -> bool:
        """Whether the words are the same but for letter case and number."""
        own, other = spelling(self.of), spelling(words)
        return own == other or _is_plural(own, other) or _is_plural(other, own)

    def part(self, size: int) -> Thing:
        if self.is_singular:
            return Thing(name=f"1 {self.of}" if size == 1 else f"{size} x {self.of}")
        return Thing(name=f"1 of the {self.of}" if size == 1 else f"{size} {self.of}")


def _is_a_worth(number: int, words: str) -> bool:
    """`500 credit lens` is one thing, but `3 credit chips` and `1 credit chip` are counted."""
    if not (found := re.match(_WORTH, words)):
        return False
    noun = found["noun"].lower()
    is_plural = noun.endswith("s") and not re.search(f"{_TAKES_ES}|{_PAIRS}", noun)
    return not ((found["in_full"] or re.fullmatch(_TOKENS, noun)) and (number == 1 or is_plural))


def pile_in(words: str) -> Pile | None:
    """A number and any words but a measure. So a 10 foot pole is no pile."""
    if not (found := re.fullmatch(_PILE, words)) or re.match(_MEASURE, found[3]):
        return None
    size = int(found[1].replace(",", ""))
    if not found[2] and _is_a_worth(size, found[3]):
        return None
    return Pile(size, found[3], found[2].lower() != "of the " if found[2] else size == 1)


def pile_of(thing: Thing) -> Pile | None:
    return None if thing.kind else pile_in(thing.name)


def as_pile(thing: Thing) -> Pile:
    return pile_of(thing) or Pile(1, thing.label, is_singular=True)


def piles_of(things: Sequence[Thing], words: str) -> dict[int, Pile]:
    """By their places among the things. An item without a number counts as one."""
    items = {place: as_pile(thing) for place, thing in enumerate(things) if not thing.kind}
    return {place: pile for place, pile in items.items() if pile.is_of(words)}


def signs_differ(words: str, other: str) -> bool:
    """As those of `+1 arrows` and `-1 arrows` do."""
    ours, theirs = (re.findall(r"[-+](?=[0-9])", re.sub("[−–]", "-", text)) for text in (words, other))
    return bool(ours and theirs) and ours != theirs


def noun_meant(words: str, held: Collection[Pile]) -> str:
    """As a pile spells it. Accents and punctuation need not be typed, as long as only one sort of thing fits."""
    noun = noun_in(words)
    if same := [pile.of for pile in held if pile.is_of(noun)]:
        return min(same, key=lambda own: spelling(own) != spelling(noun))
    plain = Pile(1, matching_form(noun))
    near = [pile for pile in held if plain.is_of(matching_form(pile.of)) and not signs_differ(pile.of, noun)]
    return near[0].of if near and all(pile.is_of(near[0].of) for pile in near) else noun


def together(piles: Collection[Pile]) -> Pile:
    """In the plural, if any of them is."""
    return min(piles, key=lambda pile: pile.is_singular)._replace(size=sum(pile.size for pile in piles))


def noun_in(words: str) -> str:
    return pile.of if (pile := pile_in(words)) else words


def how_many(words: str, held: Collection[Pile]) -> int:
    """Of `5 gems`: `2 gems` are two, `gem` is one, and `gems` are all."""
    if counted := pile_in(words):
        return counted.size
    if any(is_plural_of(pile.of, words) or (pile.is_singular and not is_plural_of(words, pile.of)) for pile in held):
        return 1
    return together(held).size


def less(things: Sequence[Thing], part: Pile) -> list[Thing]:
    """The last pile is drawn on first. Together they must hold enough."""
    left, needed = list(things), part.size
    for place, pile in reversed(piles_of(things, part.of).items()):
        taken = min(needed, pile.size)
        needed -= taken
        if taken:
            left[place : place + 1] = [pile.part(pile.size - taken)] if pile.size > taken else []
    return left


def joined(things: Sequence[Thing], added: Thing) -> list[Thing]:
    """A pile goes on one of the same, if there is one."""
    if more := pile_of(added):
        for place, pile in piles_of(things, more.of).items():
            if pile_of(things[place]):
                both = together([pile, more])
                return [*things[:place], both.part(both.size), *things[place + 1 :]]
    return [*things, added]
