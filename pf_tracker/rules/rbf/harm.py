"""Damage and healing: how a blow grows and shrinks, and what it does when it lands."""

from pf_tracker.dice import Expression
from pf_tracker.fight.events import Modifiers
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.play import Blow, Play
from pf_tracker.rules.rbf import concentration, conditions
from pf_tracker.rules.rbf.book import Book, book_of
from pf_tracker.rules.rbf.sheets import EP


def roll_blow(play: Play, dice: Expression, what: str, by: Combatant, bonuses: Modifiers) -> Blow:
    blow = play.blow(dice, what, by)
    return blow._replace(amount=max(0, blow.amount + sum(bonuses.values())), modifiers={"": dice.bonus, **bonuses})


def _reworked(blow: Blow, amount: int, how: str) -> Blow:
    """The blow at a new amount, with its working kept for the log."""
    modifiers = blow.modifiers or {"": blow.amount}
    return blow._replace(amount=amount, modifiers=modifiers, scaled=f"{blow.scaled} {how}".strip())


def halved(blow: Blow) -> Blow:
    return _reworked(blow, blow.amount // 2, "halved")


def critical(book: Book, blow: Blow) -> Blow:
    times = book.numbers.critical_times
    return _reworked(blow, blow.amount * times, f"×{times}")


def aggravated(play: Play, target: Combatant, blow: Blow, physical: bool) -> Blow:
    """The hit as the target's conditions make it. Those that wait for the next hit are used up."""
    effects = conditions.effects(book_of(play), play.now(target))
    for name, effect in effects.items():
        if physical and effect.physical_times > 1:
            blow = _reworked(blow, blow.amount * effect.physical_times, f"×{effect.physical_times} {name}")
    for name, effect in effects.items():
        if effect.next_hit:
            blow = _reworked(blow, blow.amount + effect.next_hit, f"+{effect.next_hit} {name}")
            play.clear(target, name)
    return blow


def land(play: Play, target: Combatant, blow: Blow, armor: int) -> bool:
    """Take the blow off HP. True if any was lost."""
    damaged = play.wound(target, blow, armor)
    if not damaged.after:
        play.set_status(target, "down")
    return damaged.after < damaged.before


def hit(play: Play, target: Combatant, blow: Blow, physical: bool = True) -> None:
    """Deal a blow that no defense was rolled against. One that pierces is dealt exactly as it is."""
    target = play.now(target)
    if target.status in ("down", "dead"):
        play.tell(target, f"is already {target.status}.")
        return
    if not blow.pierce:
        blow = aggravated(play, target, blow, physical)
    if land(play, target, blow, target.ap):
        concentration.remind(play, target)


def drain(play: Play, combatant: Combatant, amount: int) -> None:
    """Take EP, as far as there is any."""
    if EP in combatant.resources:
        play.adjust(combatant, EP, -amount)


def mend(play: Play, target: Combatant, amount: int, what: str) -> None:
    """Heal, unless a condition forbids it."""
    if condition := conditions.first(book_of(play), play.now(target), lambda effect: effect.no_healing):
        play.tell(target, f"cannot be healed while {condition}.")
    else:
        play.heal(target, Expression((), amount), what)
