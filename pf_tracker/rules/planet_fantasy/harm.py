"""Damage that has landed: who takes it, what 0 HP means, and what must hold afterwards."""

from collections.abc import Collection

from pf_tracker.dice import Expression, Pool
from pf_tracker.fight.events import Modifiers
from pf_tracker.fight.model import Combatant, UseDie
from pf_tracker.fight.play import Blow, Play
from pf_tracker.rules.planet_fantasy import gear, monsters, rage
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.characters import has_talent, talents
from pf_tracker.rules.planet_fantasy.checks import helpless
from pf_tracker.rules.planet_fantasy.sheets import sheet_of

AP_BY_HAND = "ap"
"""A mark: how far the GM has moved AP from what the rules give."""
OVERLOADED = "overloaded"
"""A mark: `encumbered` came from the load, and so goes with it."""


def roll_blow(
    play: Play, by: Combatant, what: str, pool: Pool, bonuses: Modifiers, critical: bool, fixed: int = 0
) -> Blow:
    """Roll, add bonuses, raise to 1, and triple a critical. `fixed` stands in for dice that are not rolled."""
    roll = play.roll(pool, what, by, "damage") if pool.dice else None
    dice, bonus = fixed + (roll.total if roll else 0), sum(bonuses.values())
    times, scaled = book_of(play).numbers.critical, ""
    amount = max(1, dice + bonus)
    if critical and play.fight.settings["critical"] == "dice":
        amount, scaled = max(1, dice * times + bonus), f"dice ×{times}"
    elif critical:
        amount, scaled = amount * times, f"×{times}"
    return Blow(amount, what, by.id, roll, {"": fixed + bonuses.pop("", 0), **bonuses}, scaled)


def take(play: Play, target: Combatant, blow: Blow, defended: bool = False) -> Combatant:
    """Deal a blow, and give whoever ended up in its way. `defended` means that a defense roll failed."""
    target = play.now(target)
    if target.status in ("down", "dead"):
        play.tell(target, "is out of action already.")
        return target
    foe = None if blow.by is None or blow.pierce else play.fight[blow.by]
    if foe and target.side == "party" and foe.side == "foes":
        if sentinel := _sentinel(play, target, blow):
            target = sentinel
        elif defended and _sunders(play, target, foe, blow):
            return play.now(target)
    damaged = play.wound(target, blow, target.ap)
    if damaged.stopped and target.side == "party":
        play.mark(target, gear.ARMOR_STRUCK)
    if damaged.after:
        if damaged.after < damaged.before and rage.DRUG_DIE in target.use_dice:
            rage.provoke(play, play.now(target))
    elif not (target.up and has_talent(play, target, "undefeatable")) or play.fight.phase == "ended":
        play.set_status(target, "down")
    elif not target.has("undefeatable"):
        play.afflict(target, "undefeatable")
    return play.now(target)


def _sentinel(play: Play, ally: Combatant, blow: Blow) -> Combatant | None:
    for guard in play.fight.standing("party"):
        able = "sentinel" in sheet_of(guard).moves and guard.id != ally.id and not helpless(book_of(play), guard)
        if able and play.offer(guard, "sentinel", blow.what, ally, blow.amount - ally.ap):
            play.tell(guard, "takes the blow for {other}.", ally)
            return guard
    return None


def _sunders(play: Play, target: Combatant, foe: Combatant, blow: Blow) -> bool:
    if "shield-sunder" not in sheet_of(target).moves or blow.amount <= target.ap:
        return False
    book = book_of(play)
    shield = gear.shield(book, target)
    if not shield or helpless(book, target) or not play.offer(target, "shield-sunder", blow.what, foe, blow.amount):
        return False
    play.wound(target, blow, armor=blow.amount)
    play.set_die(target, shield, UseDie(0, target.use_dice[shield].full))
    return True


def by_level(play: Play, character: Combatant, foe: Combatant, move: str) -> None:
    """The damage of the moves that deal the warlord's level."""
    take(play, foe, play.blow(Expression((), sheet_of(character).level), book_of(play).name(move), character))


def armor_points(book: Book, play: Play, combatant: Combatant) -> int:
    """By the rules, before anything set by hand."""
    if combatant.side == "party":
        base = gear.armor_points(book, combatant, talents(book, sheet_of(combatant)))
    else:
        base = monsters.armor_points(book, play.fight, combatant)
    return base + sum(book.effects[each.name].ap for each in combatant.conditions if each.name in book.effects)


def settle(play: Play, changed: Collection[int]) -> None:
    """Only a part, its body and someone grabbed depend on what happens to another."""
    book, fight = book_of(play), play.fight
    bodies = {fight[who].part_of for who in changed}
    for who in fight.order:
        combatant = fight.roster[who]
        if combatant.side == "party" and who in changed:
            _settle_character(book, play, combatant)
        elif combatant.part_of and combatant.up and not (body := fight[combatant.part_of]).up:
            play.change(combatant, status=body.status, hp=combatant.hp if body.status == "fled" else 0)
        if (grab := combatant.condition("grabbed")) and grab.by and monsters.gone(fight, fight[grab.by]):
            play.clear(combatant, "grabbed")
        if who in changed or who in bodies:
            ap = armor_points(book, play, fight.roster[who]) + combatant.marks.get(AP_BY_HAND, 0)
            play.change(combatant, ap=max(0, ap))


def _settle_character(book: Book, play: Play, character: Combatant) -> None:
    rage.settle(play, character)
    if not character.up:
        play.clear(character, "undefeatable", "flying")
    items, capacity = gear.load(book, sheet_of(character))
    if items > capacity:
        play.mark(character, OVERLOADED)
        if not character.has("encumbered"):
            play.afflict(character, "encumbered")
    elif OVERLOADED in character.marks:
        play.mark(character, OVERLOADED, 0)
        play.clear(character, "encumbered")
