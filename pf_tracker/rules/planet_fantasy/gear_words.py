"""Gear as it is written: `+1 sword`, and in a list `Skullsplitter [great+1]` or a spare's `leather [d4]`."""

import re
from collections.abc import Sequence
from typing import Any

from attrs import evolve as replace
from attrs import field, frozen

from pf_tracker.errors import Refused
from pf_tracker.fields import Field, whole_number
from pf_tracker.fight.model import Thing, UseDie
from pf_tracker.rules.planet_fantasy.book import Book
from pf_tracker.text import as_name, folded, slug


def split_plus(words: str) -> tuple[str, str]:
    """The words and the resonance, whether that comes first or last."""
    if found := re.fullmatch(r"\+\s*([0-9]+)\s+(.+)", words.strip()):
        return found[2], found[1]
    found = re.fullmatch(r"(.+?)\s*\+\s*([0-9]+)", words.strip())
    return (found[1], found[2]) if found else (words.strip(), "")


def named(thing: Thing, name: str) -> Thing:
    """The name loses any marks that would break up a list of gear."""
    name = as_name(re.sub(r'[][,;"]', "", name).lstrip("+- "))
    return replace(thing, name="" if slug(name) == thing.kind else name)


@frozen(eq=False, repr=False)
class GearField(Field):
    """Its entries keep the words that things were given by."""

    book: Book = field(kw_only=True)

    def thing(self, text: str) -> Thing:
        if not (found := re.fullmatch(r"(.*?)\s*\[([^][]*?)\s*(?:\b(d[0-9]+|spent))?\]", text.strip(), re.IGNORECASE)):
            words, plus = split_plus(text)
            kind = self._choose(words)
            return Thing(
                kind, "" if slug(words) == kind else slug(words), whole_number(plus, 1, self.plus) if plus else 0
            )
        thing = named(self.thing(found[2]), found[1]) if found[2] else self.thing(found[1])
        return replace(thing, wear=self._wear(thing, found[3].lower())) if found[3] else thing

    def _wear(self, thing: Thing, state: str) -> UseDie:
        sides = 0 if state == "spent" else whole_number(state[1:], 1, 100)
        if not (full := self.book.new_die(thing.kind)):
            raise Refused(f"{thing.label} has no Use Die.")
        if sides and sides not in self.book.numbers.use_dice:
            raise Refused(f"{state} is not a Use Die.")
        return UseDie(sides, max(sides, full))

    def written(self, thing: Thing) -> str:
        """The text from which `thing` reads it again."""
        is_a_known_word = not thing.name or self.aliases.get(thing.name) == thing.kind
        inside = [thing.entry] * (not is_a_known_word) + [str(thing.wear)] * bool(thing.wear)
        return (thing.label if is_a_known_word else thing.name) + f" [{' '.join(inside)}]" * bool(inside)

    def _entry(self, text: str) -> str:
        return self.written(self.thing(text))

    def standing_for(self, entry: str, entries: Sequence[Any]) -> str:
        wanted = self.thing(entry).entry
        alike = [other for other in entries if self.thing(other).entry == wanted]
        return entry if not alike or folded(entry) in map(folded, alike) else str(alike[-1])
