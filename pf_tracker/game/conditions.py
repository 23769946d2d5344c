"""Conditions that a GM or a monster's attack names, and what they do as turns pass."""

from attrs import evolve as replace

from pf_tracker.dice import Expression
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Condition, Mark
from pf_tracker.game import harm
from pf_tracker.game.play import Ability, Danger, Play
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.text import slug

_AWAITED = Mark("awaited", "fight")
"""Someone has a condition that lasts until this combatant's turn."""


def apply(play: Play, target: Combatant, named: Condition) -> None:
    condition = play.rules.condition(play, play.now(target), named)
    kinds = {slug(condition.name), condition.about, condition.type}
    if isinstance(target.sheet, StatBlock) and not kinds.isdisjoint(target.sheet.immune):
        play.tell(target, f"is immune to {named.name}.", secret=named.secret)
        return
    play.afflict(target, condition)
    if named.until is not None:
        play.mark(play.fight[named.until], _AWAITED)


def source_of(play: Play, condition: Condition) -> Combatant | None:
    return None if condition.by is None else play.fight[condition.by]


def danger_of(play: Play, condition: Condition) -> Danger:
    return Danger(condition.name, source_of(play, condition), condition.rating, condition.name)


def hurt(play: Play, bearer: Combatant, condition: Condition, dice: Expression, what: str, type: str) -> None:
    """Deal a condition's damage for one turn."""
    subject = f"{condition.name}-{bearer.id}"
    harm.deal(play, bearer, play.blow(dice, what, source_of(play, condition), True, type, subject))


class Lingering(Ability):
    """A condition's save, then its damage or healing."""

    needs_a_condition = True

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        for condition in bearer.conditions:
            name = condition.name
            if play.now(bearer).status == "dead" or not play.now(bearer).named(name):
                continue
            with play.effect_of(condition):
                if condition.save and play.rules.save(
                    play, play.now(bearer), condition.save, danger_of(play, condition)
                ):
                    play.rules.lift(play, play.now(bearer), condition)
                    continue
                if condition.damage and play.now(bearer).up:
                    hurt(play, bearer, condition, condition.damage, name, condition.type)
                if condition.heal and play.now(bearer).status != "dead":
                    play.heal(bearer, condition.heal, name)


def count_down(play: Play, bearer: Combatant) -> None:
    """The bearer's turn has ended."""
    for condition in bearer.conditions:
        if not (condition.counting and condition.rounds) or condition not in play.now(bearer).conditions:
            continue  # Ending an earlier one may have changed it.
        if condition.rounds == 1:
            play.rules.lift(play, play.now(bearer), condition)
        else:
            play.emit(e.ConditionSet(bearer.id, replace(condition, rounds=condition.rounds - 1), ticked=True))


def end_those_awaiting(play: Play, combatant: Combatant) -> None:
    """Their turn has begun, or would have."""
    if combatant.marks and combatant.marked(_AWAITED):
        play.mark(combatant, _AWAITED, 0)
        for bearer in play.fight.present():
            for condition in bearer.conditions:
                if condition.until == combatant.id:
                    play.rules.lift(play, play.now(bearer), condition)
