"""Checks on steps that were read from a file, so that a bad edit is refused rather than shown."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.fields import Field, read_fields
from pf_tracker.fight import events as e
from pf_tracker.fight.fold import evolve
from pf_tracker.fight.history import Checks, History
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.steps import Step
from pf_tracker.text import as_name, unknown

_ONLY_NAME_OTHERS = frozenset({e.Checked, e.Offered, e.TurnEnded, e.Told, e.Rolled})
_CHANGE_A_COMBATANT = frozenset({e.Changed, e.Placed, e.ConditionSet, e.UseDieSet, e.ResourceSet})


class Bounds(NamedTuple):
    """What one game allows."""

    settings: Sequence[Field]
    bands: Collection[str]
    armor_name: str


def add_checked(history: History, step: Step, game: Bounds) -> None:
    """Add the step or, if it cannot have happened, refuse it and leave the history as it was."""
    number = 0

    def fold(fight: Fight, event: e.Event) -> None:
        nonlocal number
        number += 1
        _evolve_checked(game, fight, event)

    if step.amends:
        _check_amendment(history.last, step)
    try:
        history.add(step, fold)
    except Refused as refusal:
        raise Refused(f"event {number}: {refusal}") from None


def checks_for(game: Bounds) -> Checks:
    return Checks(partial(_evolve_checked, game), _check_amendment)


def _evolve_checked(game: Bounds, fight: Fight, event: e.Event) -> None:
    check_event(game, fight, event)
    evolve(fight, event)
    if type(event) in _CHANGE_A_COMBATANT:
        _check_combatant(game, fight[e.subject(event)])


def _check_amendment(amended: Step | None, step: Step) -> None:
    if amended is None:
        raise Refused("there is no step before it to amend.")
    if not _joiners(amended) <= _joiners(step):
        raise Refused("it leaves out someone who joined in the step that it amends.")


def _joiners(step: Step) -> set[int]:
    return {event.combatant.id for event in step.events if isinstance(event, e.Joined)}


def check_event(game: Bounds, fight: Fight, event: e.Event) -> None:
    if isinstance(event, e.Joined):
        _check_joining(game, fight, event.combatant)
        return
    _require_known(fight, e.involved(event))
    if type(event) in _ONLY_NAME_OTHERS:
        return
    match event:
        case e.TurnBegan():
            _require_present(fight, event.who)
            if event.round < 1:
                raise Refused(f"round must be at least 1, not {event.round}.")
        case e.Damaged():
            if not 0 <= event.stopped <= event.amount:
                raise Refused("amount and stopped cannot be negative, nor stopped more than amount.")
            if not 0 <= event.absorbed <= min(fight[event.who].temp_hp, event.amount - event.stopped):
                raise Refused("absorbed cannot be more than the temporary HP, or than what got past armor.")
            _check_hp(fight[event.who], event, event.stopped + event.absorbed - event.amount)
        case e.Healed():
            if event.amount < 0:
                raise Refused("amount cannot be negative.")
            _check_hp(fight[event.who], event, event.amount)
        case e.Left() | e.Delayed():
            _require_present(fight, event.who)
        case e.CueDue() | e.CueClosed():
            if event.id not in fight.cues:
                raise Refused(f"there is no cue {event.id} at this point.")
        case e.Placed():
            _require_present(fight, *e.involved(event))
            if event.other == event.who:
                raise Refused(f"{fight[event.who].name} cannot be placed ahead of themselves.")
        case e.UseDieSet():
            if event.roll and not event.roll.faces:
                raise Refused("roll must show the die's face, such as 'd6:3 = 3'.")
        case e.ClockSet(clock):
            lengths = (length for timer in clock.timers for length in (timer.minutes, timer.days))
            if min(clock.day - 1, clock.minutes, event.minutes, event.dawns, *lengths) < 0:
                raise Refused("day must be at least 1, and no time can be negative.")
        case e.SettingChanged():
            allowed = read_fields(game.settings, {event.name: event.value}, complete=False)
            for name, value in allowed.items():
                if (name, value) != (event.name, event.value):
                    raise Refused(f"write the setting as name = {name!r}, value = {value!r}.")


def _check_joining(game: Bounds, fight: Fight, combatant: Combatant) -> None:
    if combatant.id in fight.order or combatant.id < 1:
        raise Refused(f"id {combatant.id} is taken, or is not above 0.")
    if len(fight.order) >= limits.COMBATANTS:
        raise Refused(f"a fight holds at most {limits.COMBATANTS:,} combatants.")
    named = [combatant.part_of, *(who for condition in combatant.conditions for who in (condition.by, condition.until))]
    _require_known(fight, (who for who in named if who is not None))
    _check_combatant(game, combatant)


def _require_known(fight: Fight, ids: Iterable[int]) -> None:
    for who in ids:
        if who not in fight.roster:
            raise Refused(f"nobody has id {who}.")


def _require_present(fight: Fight, *ids: int) -> None:
    for who in ids:
        if who not in fight.order:
            raise Refused(f"{fight[who].name} has left the fight by this point.")


def _check_hp(combatant: Combatant, event: e.Damaged | e.Healed, change: int) -> None:
    if event.before != combatant.hp:
        raise Refused(f"before is {event.before}, but {combatant.name} has {combatant.hp} HP at this point.")
    after = max(0, min(combatant.max_hp, event.before + change))
    if event.after != after:
        raise Refused(f"after is {event.after}, but the amount leaves {combatant.name} with {after} HP.")


def _check_combatant(game: Bounds, combatant: Combatant) -> None:
    name = as_name(combatant.name)
    if not 0 <= combatant.hp <= combatant.max_hp or combatant.max_hp < 1:
        raise Refused(f"{name} cannot have {combatant.hp} HP of {combatant.max_hp}.")
    if combatant.ap < 0:
        raise Refused(f"{name} cannot have {combatant.ap} {game.armor_name}.")
    if combatant.band is not None and combatant.band not in game.bands:
        raise unknown("band", combatant.band, game.bands)
    if combatant.temp_hp < 0:
        raise Refused(f"{name} cannot have {combatant.temp_hp} temporary HP.")
    for key, gauge in combatant.resources.items():
        if not gauge.least <= gauge.value <= gauge.full:
            raise Refused(f"{name} cannot have {gauge.value} {key} of {gauge.full}.")
    for key, die in combatant.use_dice.items():
        if not 0 <= die.sides <= die.full <= limits.SIDES_OF_A_DIE:
            raise Refused(f"{name}'s {key} cannot be d{die.sides} of d{die.full}.")
    for condition in combatant.conditions:
        if condition.rounds is not None and condition.rounds < 1:
            raise Refused(f"{name}'s {condition.name} cannot have {condition.rounds} rounds left.")
        if min(condition.minutes or 0, condition.days or 0) < 0:
            raise Refused(f"{name}'s {condition.name} cannot have less than no time left.")
