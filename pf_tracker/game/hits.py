"""A monster's hit as one blow: its parts, its save, and what its clauses can do to the victim."""

from collections.abc import Callable, Collection
from typing import Literal

from attrs import evolve as replace

from pf_tracker.dice import Expression
from pf_tracker.fight.events import Drained
from pf_tracker.fight.model import Combatant, Condition
from pf_tracker.game import conditions, editing, harm
from pf_tracker.game.blow import Blow
from pf_tracker.game.check import Danger
from pf_tracker.game.play import Play
from pf_tracker.monsters.attack_record import BEST_NATURAL
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.vocabulary import LEVEL, MAX_HP

_PAST_ARMOR = "poison"
"""What a failed save brings of this type is already inside the victim."""


def deal(
    play: Play,
    monster: Combatant,
    target: Combatant,
    attack: Attack,
    own: Blow,
    critical: bool,
    land: Callable[[Play, Combatant, Blow], object] = harm.land,
    at_highest: bool = False,
) -> Combatant:
    """Carry out a hit, given its `own` damage with any critical already in it. Give whoever took it.

    The save is rolled before anything lands, so that a hit that fells meets it as any other does.
    With `at_highest`, any `plus` is not rolled but deals the most that it can.
    """
    die = play.blow_die
    blow = with_plus(play, monster, target, attack, own, critical, at_highest)
    victim, blow = harm.intercept(play, target, blow)
    suffers = has_more(attack, victim) and not saves(play, monster, victim, attack)
    if suffers:
        blow = with_failed_save(play, monster, target, attack, blow)
    if blow.total or blow.roll or not attack.effect:
        land(play, victim, harm.weigh(play, victim, blow))
    if suffers:
        HitInPlay(play, monster, victim, attack).land_consequences()
    for clause in attack.closing_clauses:
        if play.now(victim).up:
            natural = BEST_NATURAL if critical else play.rules.natural(*die) if die else 0
            clause.after_hit(attack, natural, HitInPlay(play, monster, victim, attack))
    return play.now(victim)


def with_plus(
    play: Play,
    monster: Combatant,
    target: Combatant,
    attack: Attack,
    blow: Blow,
    critical: bool = False,
    at_highest: bool = False,
) -> Blow:
    """The blow with the further damage that no save avoids.

    The dice go by the `target` that it was aimed at, so they stand if another steps in.
    """
    if attack.plus:
        parts, key = [(attack.plus, attack.plus_type or attack.type)], "plus"
    elif attack.consequences and not attack.save:
        parts, key = _added_by_consequences(attack), "more"
    else:
        return blow
    for dice, type in parts:
        dice = Expression((), max(0, dice.highest)) if at_highest else dice
        part = play.blow(dice, attack.name, monster, False, type, f"{key}-{target.id}")
        blow = blow.adding(play.rules.critical(play, part) if critical else part)
    return blow


def with_failed_save(play: Play, monster: Combatant, target: Combatant, attack: Attack, blow: Blow) -> Blow:
    """The blow with the damage that failing the attack's save brings, if it has one."""
    for dice, type in _added_by_consequences(attack) if attack.save else ():
        part = play.blow(dice, attack.name, monster, type == _PAST_ARMOR, type, f"more-{target.id}")
        blow = blow.adding(part._replace(from_a_save=True))
    return blow


def _added_by_consequences(attack: Attack) -> list[tuple[Expression, str]]:
    return [added for consequence in attack.consequences if (added := consequence.adds(attack))]


def has_more(attack: Attack, victim: Combatant) -> bool:
    """Whether a hit can do anything to them besides its own damage."""
    return bool(attack.consequences) and any(clause.matters_to(attack, victim) for clause in attack.consequences)


def saves(play: Play, monster: Combatant, victim: Combatant, attack: Attack, words: Collection[str] = ()) -> bool:
    if not attack.save:
        return False
    danger = Danger(f"the {attack.name}", monster, condition=attack.effect, words=words)
    return play.rules.save(play, play.now(victim), attack.save, danger)


class HitInPlay:
    """The `Hit` that a clause is given, whose docstrings say what each method does."""

    def __init__(self, play: Play, monster: Combatant, victim: Combatant, attack: Attack) -> None:
        self._play, self._monster, self._victim, self._attack = play, monster, victim, attack

    def land_consequences(self) -> None:
        for consequence in self._attack.consequences:
            if harm.takes_effects(self._play, self._victim):
                consequence.land(self._attack, self)

    def throw(self, dice: Expression, what: str, key: str) -> int:
        return self._play.throw(dice, what, subject=f"{key}-{self._victim.id}")

    def add_damage(self, dice: Expression, what: str, type: str) -> None:
        blow = self._play.blow(dice, what, self._monster, pierce=True, type=type, subject=f"more-{self._victim.id}")
        harm.deal(self._play, self._victim, blow)

    def afflict(self, condition: Condition) -> None:
        conditions.apply(self._play, self._victim, replace(condition, by=self._monster.id))

    def fell(self, status: Literal["down", "dead"]) -> None:
        play, monster, victim, attack = self._play, self._monster, self._victim, self._attack
        if play.now(victim).status != status:
            play.tell(victim, f"is felled by {{other}}'s {attack.name}.", monster)
            play.set_status(victim, status)

    def drain(self, what: str, amount: int) -> None:
        _drain(self._play, self._play.now(self._victim), what, amount)


def _drain(play: Play, victim: Combatant, what: str, amount: int) -> None:
    """Whoever has nothing left to lose goes down.

    A monster loses rating for any score. A character in a game without levels loses their best score for one.
    """
    sheets = play.rules.sheets
    values = editing.editable_values(sheets, victim)
    if what == MAX_HP:
        key = "max_hp"
    elif not victim.is_character:
        key = sheets.monster_fields[0].name
    elif what == LEVEL and LEVEL not in values:
        key = max(sheets.stat_block.scores, key=lambda score: values.get(score, 0))
    else:
        key = what
    lowest = next(field.low for field in editing.editable_fields(sheets, victim) if field.name == key)
    left = values.get(key, 0) - amount
    play.emit(Drained(victim.id, key.replace("_", "-"), amount, max(lowest, left)))
    editing.assign(play, victim, {key: max(lowest, left)})
    if left < lowest:
        play.set_status(victim, "down")
