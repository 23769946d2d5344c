"""What a monster's attack can do to someone whom it has reached. Its clauses choose among these."""

from typing import Literal

from attrs import evolve as replace

from pf_tracker.dice import Expression
from pf_tracker.fight.events import Drained
from pf_tracker.fight.model import Combatant, Condition
from pf_tracker.game import conditions, editing, harm
from pf_tracker.game.play import Play
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.vocabulary import LEVEL, MAX_HP, score_name


class HitInPlay:
    """The `Hit` that a clause is given, whose docstrings say what each method does."""

    def __init__(self, play: Play, monster: Combatant, victim: Combatant, attack: Attack) -> None:
        self._play, self._monster, self._victim, self._attack = play, monster, victim, attack

    def land_consequences(self) -> None:
        for consequence in self._attack.consequences:
            if self._play.now(self._victim).up:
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
    play.emit(Drained(victim.id, score_name(key.replace("_", "-")), amount, max(lowest, left)))
    editing.assign(play, victim, {key: max(lowest, left)})
    if left < lowest:
        play.set_status(victim, "down")
