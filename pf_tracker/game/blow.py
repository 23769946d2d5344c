"""Damage on its way to armor, in one or more parts."""

from collections.abc import Callable
from typing import NamedTuple

from pf_tracker.dice import Roll
from pf_tracker.fight import events as e
from pf_tracker.monsters.stat_blocks import MAGIC
from pf_tracker.monsters.vocabulary import plus_of

_MAGIC_WORDS = (MAGIC, "magical")


class Blow(NamedTuple):
    """Damage on its way, before armor. Its fields describe the blow's own damage, which is the first of its `parts`."""

    amount: int
    what: str = ""
    by: int | None = None
    roll: Roll | None = None
    modifiers: e.Modifiers | None = None
    scaled: str = ""
    """How the amount came from the roll and the modifiers, for the log."""
    pierce: bool = False
    type: str = ""
    armor: int | None = None
    """What counts against it, if not the target's AP."""
    defended: bool = False
    """It follows a defense roll that failed, or may have."""
    physical: bool = True
    magic: bool = False
    """It is magic as well as any type that it has."""
    plus: int = 0
    """That of the magic weapon that deals it."""
    immune: bool = False
    more: tuple["Blow", ...] = ()
    """The further parts of a hit, in order. Of each, only what describes damage counts, not who dealt it or how."""
    from_a_save: bool = False
    """A failed save brought this part, so no critical or shield touches it."""
    blocked: bool = False
    """Something other than armor stops all of this part."""
    stopped: int = 0
    """What was taken off this part, once it has met armor."""

    @property
    def parts(self) -> tuple["Blow", ...]:
        return (self, *self.more)

    @property
    def total(self) -> int:
        return self.amount + sum(part.amount for part in self.more) if self.more else self.amount

    @property
    def types(self) -> set[str]:
        """All that this part counts as."""
        if plus := self.plus or plus_of(self.type):
            return {self.type, *_MAGIC_WORDS, *(f"+{step}" for step in range(1, plus + 1))}
        return {self.type, *_MAGIC_WORDS} if self.magic or self.type in _MAGIC_WORDS else {self.type}

    def adding(self, part: "Blow") -> "Blow":
        return self._replace(more=(*self.more, part._replace(physical=self.physical)))

    def by_part(self, change: Callable[["Blow"], "Blow"]) -> "Blow":
        """The blow with every part changed, in order."""
        own = change(self)
        return own._replace(more=tuple(map(change, self.more))) if self.more else own

    def past_armor(self, ap: int) -> "Blow":
        """Armor comes off the blow once, from its parts in order until it is used up."""
        stopped = self.amount if self.blocked else 0 if self.pierce else min(ap, self.amount)
        own = Blow(*self[:-1], stopped=stopped) if stopped else self  # This is quicker than `_replace`.
        if not self.more:
            return own
        rest = self.more[0]._replace(more=self.more[1:]).past_armor(ap if self.blocked else ap - stopped)
        return own._replace(more=(rest._replace(more=()), *rest.more))

    @property
    def is_called(self) -> bool:
        """Its own damage is a total that was called out, to which no bonus or critical adds."""
        return self.roll is not None and self.roll.is_total

    def rescaled(self, amount: int, how: str) -> "Blow":
        modifiers = self.modifiers or ({} if self.roll else {"": self.amount})
        return self._replace(amount=amount, modifiers=modifiers, scaled=f"{self.scaled} {how}".strip())

    def ignored(self) -> "Blow":
        """As it lands on someone who is immune to it."""
        return self.rescaled(0, "immune")._replace(immune=True)

    def halved(self) -> "Blow":
        """The whole blow rounds down once, so two odd parts lose nothing between them."""
        own = self.rescaled(self.amount // 2, "halved")
        if not self.more:
            return own
        more, so_far = [], self.amount
        for part in self.more:
            more.append(part.rescaled((so_far % 2 + part.amount) // 2, "halved"))
            so_far += part.amount
        return own._replace(more=tuple(more))
