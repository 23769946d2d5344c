"""Checks on events that were read from a file, so that a bad edit is refused rather than shown."""

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.evolve import evolve
from pf_tracker.fight.fields import read_fields
from pf_tracker.fight.game import Game, StatBlock
from pf_tracker.fight.history import Fold
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.text import as_name, unknown

_CHANGE_A_COMBATANT = (e.Changed, e.Damaged, e.Healed, e.Placed, e.ConditionSet, e.UseDieSet, e.ResourceSet)


def checked_fold(game: type[Game]) -> Fold:
    """A fold for one step."""
    number = 0

    def fold(fight: Fight, event: e.Event) -> None:
        nonlocal number
        number += 1
        try:
            _check_event(game, fight, event)
            evolve(fight, event)
            if isinstance(event, e.Joined):
                _check_combatant(game, event.combatant)
            elif isinstance(event, _CHANGE_A_COMBATANT):
                _check_combatant(game, fight[event.who])
        except Refused as refusal:
            raise Refused(f"event {number}: {refusal}") from None

    return fold


def _check_event(game: type[Game], fight: Fight, event: e.Event) -> None:
    if isinstance(event, e.Joined):
        if event.combatant.id in fight.roster or event.combatant.id < 1:
            raise Refused(f"id {event.combatant.id} is taken, or is not above 0.")
        if len(fight.order) >= limits.COMBATANTS:
            raise Refused(f"a fight holds at most {limits.COMBATANTS:,} combatants.")
        named = [event.combatant.part_of, *(each.by for each in event.combatant.conditions)]
        _require_known(fight, [each for each in named if each is not None])
        return
    _require_known(fight, e.involved(event))
    if isinstance(event, e.Left | e.Placed | e.TurnBegan):
        if any(who not in fight.order for who in e.involved(event)) or event.who == getattr(event, "other", None):
            raise Refused("it names someone who is not in the order at this point.")
        if isinstance(event, e.TurnBegan) and event.round < 1:
            raise Refused(f"round must be at least 1, not {event.round}.")
    elif isinstance(event, e.Damaged | e.Healed):
        if event.amount < 0 or not 0 <= getattr(event, "stopped", 0) <= event.amount:
            raise Refused("amount cannot be negative, nor stopped more than amount.")
    elif isinstance(event, e.SettingChanged):
        read_fields(game.settings, {event.name: event.value})


def _require_known(fight: Fight, ids: list[int]) -> None:
    for who in ids:
        if who not in fight.roster:
            raise Refused(f"nobody has id {who}.")


def _check_combatant(game: type[Game], combatant: Combatant) -> None:
    name = as_name(combatant.name)
    if not 0 <= combatant.hp <= combatant.max_hp or combatant.max_hp < 1:
        raise Refused(f"{name} cannot have {combatant.hp} HP of {combatant.max_hp}.")
    if combatant.ap < 0:
        raise Refused(f"{name} cannot have {combatant.ap} {game.armor_name}.")
    if combatant.band is not None and combatant.band not in game.bands:
        raise unknown("band", combatant.band, game.bands)
    if isinstance(combatant.sheet, StatBlock) != (combatant.side == "foes"):
        raise Refused(f"{name} has the wrong kind of sheet for the {combatant.side}.")
    for key, gauge in combatant.resources.items():
        if not 0 <= gauge.value <= gauge.full:
            raise Refused(f"{name} cannot have {gauge.value} {key} of {gauge.full}.")
    for key, die in combatant.use_dice.items():
        if not 0 <= die.sides <= die.full <= limits.SIDES_OF_A_DIE:
            raise Refused(f"{name}'s {key} cannot be d{die.sides} of d{die.full}.")
    for condition in combatant.conditions:
        if condition.rounds is not None and condition.rounds < 1:
            raise Refused(f"{name}'s {condition.name} cannot have {condition.rounds} rounds left.")
