"""How the forecast plays a character."""

from collections.abc import Iterator
from typing import Any

from pf_tracker.fight.model import Combatant, Condition
from pf_tracker.game.play import Play, Rules
from pf_tracker.game.tactics import Aim, Move, Tactics, attack
from pf_tracker.rules.snow_hack import dying
from pf_tracker.rules.snow_hack.book import Book
from pf_tracker.rules.snow_hack.sheets import DEATH_BOXES, OVERLOADED, STABLE, Foe, sheet_of

_PETRIFIED = "petrified"
"""The table leaves it to the GM, but no GM lets a statue fight on."""


class PlainTactics(Tactics[Book]):
    def character_turn(self, play: Play, character: Combatant, aim: Aim) -> Iterator[Move]:
        """Stabilize an ally whom one more failed save would kill, or else attack."""
        fight = play.fight
        if slipping := [one for one in _dying(play) if one.side == character.side and dying.boxes_clear(one) == 1]:
            yield _stabilize(aim.least(slipping, dying.boxes_clear))
        else:
            yield attack(character, [aim.target(fight, self.opponents(play, character))])

    def quiet_turn(self, play: Play, combatant: Combatant) -> Iterator[Move]:
        if combatant.is_character and (fallen := _dying(play)):
            yield _stabilize(min(fallen, key=dying.boxes_clear))

    def aftermath(self, play: Play) -> Iterator[Move]:
        """The foes leave a beaten party where it lies. Death saves go on until one wakes to help the rest."""
        while left := _dying(play):
            helped = bool(play.fight.standing("party"))
            for character in left:
                yield _stabilize(character) if helped else Move("save", dying.death_save, (character,))

    def spent(self, before: Combatant, after: Combatant) -> Iterator[tuple[str, int]]:
        if after.left(DEATH_BOXES) > before.left(DEATH_BOXES):
            yield DEATH_BOXES, after.left(DEATH_BOXES) - before.left(DEATH_BOXES)

    def can_act(self, rules: Rules[Any], combatant: Combatant) -> bool:
        return rules.is_able(combatant) and not combatant.has(_PETRIFIED)

    def disables(self, rules: Rules[Any], bearer: Combatant, condition: Condition) -> bool:
        return condition.rule == _PETRIFIED or super().disables(rules, bearer, condition)

    def wears_off(self, rule: str) -> bool:
        """A save ends any condition."""
        return True

    def has_rules(self, condition: str) -> bool:
        return condition in (STABLE, OVERLOADED, _PETRIFIED)

    def unplayed(self, combatant: Combatant) -> Iterator[str]:
        if isinstance(combatant.sheet, Foe):
            inflicts = combatant.sheet.inflicts
            if inflicts and not (inflicts in self.book.house_conditions or self.has_rules(inflicts)):
                yield f"what {inflicts} does"
        elif sheet_of(combatant).items:
            yield "items"


def _dying(play: Play) -> list[Combatant]:
    return list(filter(dying.is_dying, play.fight.in_order()))


def _stabilize(character: Combatant) -> Move:
    return Move("stabilize", dying.stabilize, (character,))
