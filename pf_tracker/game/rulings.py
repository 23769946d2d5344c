"""What a condition does to rolls, by the GM's ruling or by a house rule."""

from collections.abc import Callable, Iterable

from pf_tracker.fight.model import Combatant, Condition
from pf_tracker.game.check import Check
from pf_tracker.game.play import Ability, Play

MIRRORED = {"attack": "defense", "defense": "attack"}
"""One side's roll for a blow, as the other side would have rolled it."""
BLOWS = tuple(MIRRORED)
"""The rolls that a bare `adv` or `dis` touches."""


class Rulings(Ability):
    needs_a_condition = True

    def before_check(self, play: Play, bearer: Combatant, check: Check) -> None:
        for condition in bearer.conditions:
            if not condition.touches_rolls:
                continue
            helped, hindered = _for_the_bearer(condition, check.kind)
            if bearer.by_player:
                advantage, disadvantage = _for_the_player(condition, check)
            else:  # What would help a player against this foe hinders it when it rolls instead.
                instead = MIRRORED.get(check.kind)
                advantage, disadvantage = instead in condition.dis, instead in condition.adv
            _touch(check, bearer, condition, helped or advantage, hindered or disadvantage)

    def rolled_against(self, play: Play, bearer: Combatant, check: Check) -> None:
        for condition in bearer.conditions:
            if not condition.touches_rolls:
                continue
            helped, hindered = _for_the_bearer(condition, MIRRORED.get(check.kind, ""))
            advantage, disadvantage = _for_the_player(condition, check)
            if bearer.by_player:  # The rolls that are named are their own, unless it is every blow.
                advantage &= check.kind in BLOWS and set(BLOWS) <= set(condition.adv)
                disadvantage &= check.kind in BLOWS and set(BLOWS) <= set(condition.dis)
            _touch(check, bearer, condition, hindered or advantage, helped or disadvantage)


def hardest(targets: Iterable[Combatant], rating: Callable[[Combatant], int]) -> Combatant:
    """Whom one roll at several is made against: the highest rated and, of equals, whoever is best placed."""

    def footing(target: Combatant) -> int:
        helped = hindered = False
        for condition in target.conditions:
            helps, hinders = _for_the_bearer(condition, "defense")
            helped |= helps or "attack" in condition.dis
            hindered |= hinders or "attack" in condition.adv
        return helped - hindered

    return max(targets, key=lambda target: (rating(target), footing(target), -target.id))


def _for_the_bearer(condition: Condition, part: str) -> tuple[bool, bool]:
    """Whether it helps them, and whether it hinders them, in their attack or their defense."""
    if part not in BLOWS:
        return False, False
    return condition.helped, condition.hindered or bool(condition.effect and part in condition.effect.hindered)


def _for_the_player(condition: Condition, check: Check) -> tuple[bool, bool]:
    return not check.names.isdisjoint(condition.adv), not check.names.isdisjoint(condition.dis)


def _touch(check: Check, bearer: Combatant, condition: Condition, advantage: bool, disadvantage: bool) -> None:
    if advantage:
        check.advantages.append(condition.name)
    if disadvantage:
        check.disadvantages.append(condition.name)
    if condition.once and (advantage or disadvantage):
        check.uses_up += ((bearer, condition.name),)
