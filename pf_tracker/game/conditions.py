"""Conditions that a GM or a monster's attack names, and what they do as turns pass."""

from typing import Any

from attrs import evolve as replace

from pf_tracker.dice import Expression
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Condition, Mark
from pf_tracker.game import charms, harm
from pf_tracker.game.check import Danger
from pf_tracker.game.play import Ability, Play
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.text import slug

_AWAITED = Mark("awaited", "fight")
"""Someone has a condition that lasts until this combatant's turn."""
_STANDS_IN = Mark("stands-in", "fight")
"""This combatant came next after the awaited one that it is about, who was removed. Its value is the first round in
which that turn would have come."""


def apply(play: Play, target: Combatant, named: Condition, as_reminder: bool = False) -> None:
    condition = play.rules.condition(play, play.now(target), named)
    if not (as_reminder or named.name in play.precedent.reminders):
        condition = with_house_rule(play, condition)
    kinds = {slug(condition.name), condition.about, condition.type}
    if isinstance(target.sheet, StatBlock) and not kinds.isdisjoint(target.sheet.immune):
        play.tell(target, f"is immune to {named.name}.", secret=named.secret)
        return
    charms.afflict(play, target, condition)
    if named.until is not None:
        play.mark(play.fight[named.until], _AWAITED)


def apply_by_hand(play: Play, bearer: Combatant, named: Condition, as_reminder: bool) -> None:
    """One that the GM gives again stays secret. Given with only a length, it keeps all but its length."""
    earlier = play.now(bearer).named(named.name)
    if earlier and not play.precedent.is_inherited:
        secret = named.secret or earlier.secret
        length: dict[str, Any] = {key: getattr(named, key) for key in ("rounds", "hours", "minutes", "days")}
        if any(length.values()) and not as_reminder and named == Condition(named.name, secret=named.secret, **length):
            named = replace(earlier, until=None, counting=False, **length)
            as_reminder = not earlier.effect
            if named.effect and secret == earlier.secret:
                play.afflict(bearer, named)
                return
        named = replace(named, secret=secret, turned_from=None)
    apply(play, bearer, named, as_reminder)


def with_house_rule(play: Play, condition: Condition) -> Condition:
    known = play.rules.house_conditions().get(condition.name)
    return replace(condition, effect=known.effect) if known else condition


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
            if not (condition.save or condition.damage or condition.heal):
                continue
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


def count_a_lost_turn(play: Play, delayer: Combatant) -> None:
    """What has stopped them acting since they delayed takes this turn as its first, unless they had acted in it."""
    if delayer.id in play.fight.acted:
        return
    for condition in delayer.conditions:
        if condition.rounds and not condition.counting and play.rules.hindrance(delayer.but(conditions=(condition,))):
            play.emit(e.ConditionSet(delayer.id, replace(condition, counting=True), ticked=True))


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
    if not combatant.marks:
        return
    for removed in combatant.marked_about(_STANDS_IN):
        if play.fight.round >= combatant.marked(_STANDS_IN, removed):
            play.mark(combatant, _STANDS_IN, 0, removed)
            _end_until(play, removed)
    if combatant.marked(_AWAITED):
        play.mark(combatant, _AWAITED, 0)
        _end_until(play, str(combatant.id))


def _end_until(play: Play, awaited: str) -> None:
    for bearer in play.fight.present():
        for condition in bearer.conditions:
            if str(condition.until) == awaited:
                play.rules.lift(play, play.now(bearer), condition)


def hand_on_the_wait(play: Play, leaving: Combatant) -> None:
    """Whoever is next in the order will mark where their turn would have been. If nobody is, the round's end does."""
    fight, leaving = play.fight, play.now(leaving)
    waits = {removed: leaving.marked(_STANDS_IN, removed) for removed in leaving.marked_about(_STANDS_IN)}
    if leaving.marked(_AWAITED):
        waits[str(leaving.id)] = max(1, fight.round + (leaving.id in fight.begun | fight.done))
    later = (fight[who] for who in fight.order[fight.order.index(leaving.id) + 1 :])
    follower = next((combatant for combatant in later if not combatant.benched), None)
    if follower:
        for removed, round_number in waits.items():
            play.mark(follower, _STANDS_IN, round_number, removed)


def end_with_the_fight(play: Play) -> None:
    """The house rules' conditions go first, so that the charmed meet the fight's end on their own side."""
    for bearer in play.fight.present():
        for condition in bearer.conditions:
            if condition.effect and condition.ends_with_the_fight:
                play.clear(bearer, condition.name)
