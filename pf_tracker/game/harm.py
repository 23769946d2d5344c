"""A blow's way from the attacker to 0 HP, past every ability that has a say."""

from functools import reduce

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Play


def deal(play: Play, target: Combatant, blow: Blow) -> Combatant:
    """Give whoever ended up in its way, as it leaves them."""
    roster = play.fight.roster
    if (target := roster[target.id]).status != "up" and is_past_harm(play, target):
        play.tell(target, f"is already {target.status}.")
        return target
    target, blow = intercept(play, target, blow)
    land(play, target, weigh(play, target, blow))
    return roster[target.id]


def is_past_harm(play: Play, target: Combatant) -> bool:
    """Someone who is down can be hurt further only in a game that has a rule for it."""
    return target.status == "dead" or (target.status == "down" and not play.rules.hurts_the_fallen(target))


def takes_effects(play: Play, victim: Combatant) -> bool:
    """Whether a hit leaves its effect on them, as it does even if it felled them."""
    return play.now(victim).status != "dead"


def intercept(play: Play, target: Combatant, blow: Blow) -> tuple[Combatant, Blow]:
    """Who takes the blow, since another may step in."""
    roster = play.fight.roster
    is_an_opponents = blow.by is not None and not blow.pierce and roster[blow.by].side != target.side
    # To step in is a player's choice.
    if is_an_opponents and target.side == "party" and (guard := _guard(play, target, blow)):
        return guard, blow._replace(defended=False, armor=None)
    return target, blow


def weigh(play: Play, target: Combatant, blow: Blow) -> Blow:
    """The whole blow as the target's abilities leave it."""
    for ability in play.rules.hooks(target).before_blow:
        blow = ability.before_blow(play, play.now(target), blow)
    return blow


def _guard(play: Play, target: Combatant, blow: Blow) -> Combatant | None:
    for ally in play.fight.standing(target.side):
        for ability in play.rules.hooks(ally).guards if ally.id != target.id else ():
            if ability.guards(play, ally, target, blow):
                return ally
    return None


def land(play: Play, target: Combatant, blow: Blow) -> e.Damaged:
    """Every part lands before any ability hears of it, and they hear of the sum."""
    roster = play.fight.roster
    target = roster[target.id]
    blow, hooks = blow.past_armor(target.ap if blow.armor is None else blow.armor), play.rules.hooks(target)
    if blow.more:
        felt = [part for part in blow.parts if part.amount or part.roll or part.immune] or [blow]
        damaged = reduce(e.as_one, [play.wound(target, part) for part in felt])
    else:
        damaged = play.wound(target, blow)
    for ability in hooks.after_blow:
        ability.after_blow(play, roster[target.id], blow, damaged)
    if not damaged.after and not any(
        ability.at_zero_hp(play, play.now(target), damaged) for ability in hooks.at_zero_hp
    ):
        play.set_status(target, "down")
    return damaged
