"""What a monster's attacks promise just now, in HP, so that the forecast can choose among them.

The chances are rough and the same in every game. An effect that passes is valued low rather than high, since a monster
that overrates one stops dealing damage, and then looks easier than it would without it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pf_tracker.dice import Expression
from pf_tracker.fight.model import Combatant
from pf_tracker.monsters.attack_record import BEST_NATURAL, DEAD, DOWN
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.stat_blocks import StatBlock

_LANDS, _SAVE_FAILS = 0.6, 0.5
_FOR_CRITICALS = 0.15
_MOST_TURNS, _TURNS_UNTIL_A_SAVE = 4, 1
_OF_A_LOST_TURN = 0.2
"""What a turn is worth that is only made harder."""
_FOR_GOOD = 1.5
"""Damage takes more than someone's HP to keep them out, since some of the last blow is wasted and some is healed."""
_OF_THE_FIRST_TARGET = 0.3
"""Harm that is shared out fells nobody as soon."""


def mean(dice: Expression | None) -> float:
    return (dice.lowest + dice.highest) / 2 if dice else 0


def past_armor(lowest: int, highest: int, ap: int) -> float:
    """The mean, taking every total to be as likely."""
    if ap <= lowest:
        return (lowest + highest) / 2 - ap
    return max(0, highest - ap) * (highest - ap + 1) / 2 / (highest - lowest + 1)


class Prospect(NamedTuple):
    """How things stand for a monster that is about to act."""

    block: StatBlock
    usual: Expression | None
    """What an attack without dice deals."""
    friends: int
    """With itself."""
    opponents: Sequence[Combatant]
    able: int
    """How many of them can act."""
    caught: int
    """How many of them an area would reach."""
    has_rules: Callable[[str], bool]
    disables: Callable[[str], bool]
    wears_off: Callable[[str], bool]
    changes_side: Callable[[str], bool]

    def promise(self, attacks: Sequence[Attack]) -> float:
        return sum(self._damage(attack) + self._lasting_harm(attack) for attack in attacks)

    def _reach(self, attack: Attack) -> float:
        caught = min(len(self.opponents), mean(attack.targets)) if attack.targets else self.caught if attack.half else 1
        return attack.count * (1 + _OF_THE_FIRST_TARGET * (caught - 1))

    def _chance_of_consequences(self, attack: Attack) -> float:
        return (1 if attack.half or attack.no_defense else _LANDS) * (_SAVE_FAILS if attack.save else 1)

    def _damage(self, attack: Attack) -> float:
        dice = self.block.damage_of(attack) or self.usual or Expression()
        lowest, highest, total = dice.lowest, dice.highest, 0.0
        if attack.plus:
            lowest, highest = lowest + attack.plus.lowest, highest + attack.plus.highest
        more = sum(mean(consequence.worth(attack, self.has_rules)[0]) for consequence in attack.consequences)
        if attack.on_natural:
            chance = min(_LANDS, (BEST_NATURAL + 1 - attack.on_natural) / BEST_NATURAL)
            total = len(self.opponents) * chance * mean(attack.on_natural_damage)
        for opponent in self.opponents:
            whole = min(opponent.hp, past_armor(lowest, highest, opponent.ap))
            if attack.half:
                halved = min(opponent.hp, past_armor(lowest // 2, highest // 2, opponent.ap))
                total += _SAVE_FAILS * whole + (1 - _SAVE_FAILS) * halved
            else:
                is_sure = attack.no_defense or opponent.has(attack.sure_against)
                total += whole * (1 if is_sure else _LANDS + _FOR_CRITICALS)
        return self._reach(attack) * (total / len(self.opponents) + more * self._chance_of_consequences(attack))

    def _lasting_harm(self, attack: Attack) -> float:
        if not any(consequence.worth(attack, self.has_rules)[1] for consequence in attack.consequences):
            return 0
        return self._reach(attack) * self._chance_of_consequences(attack) * self._effect(attack)

    def _effect(self, attack: Attack) -> float:
        """On one victim. To take them out for good is worth the damage that would do the same."""
        opponents, effect = self.opponents, attack.effect
        if effect in (DOWN, DEAD):
            return _FOR_GOOD * self._hp_of_one()
        fresh = sum(not opponent.named(effect) for opponent in opponents) / len(opponents)
        ends_soon = attack.save_ends or (not attack.rounds and self.wears_off(effect))
        disables = self.disables(effect)
        if disables and not (attack.rounds or ends_soon):
            return fresh * _FOR_GOOD * self._hp_of_one()
        if len(opponents) == 1 and self.changes_side(effect):
            return 0  # It would leave nobody to strike in the time that it wins.
        turns = min(_TURNS_UNTIL_A_SAVE if ends_soon else _MOST_TURNS, mean(attack.rounds) or _MOST_TURNS)
        if not disables:
            a_turn = self._a_lost_turn() * _OF_A_LOST_TURN * bool(attack.drain or self.has_rules(effect))
        elif self.able < len(opponents) and not self._damage(attack):
            a_turn = 0  # Time is won only to strike in, so while someone is helpless, they strike.
        else:
            a_turn = self._a_lost_turn()
        return fresh * min(self._hp_of_one(), turns * (a_turn + mean(attack.ongoing)))

    def _hp_of_one(self) -> float:
        return sum(opponent.hp for opponent in self.opponents) / len(self.opponents)

    def _a_lost_turn(self) -> float:
        """The victim's share of the damage that the monster's side deals in a round."""
        a_round = self.friends * max(sum(map(self._damage, routine)) for routine in self.block.routines)
        return max(1, a_round) / len(self.opponents)
