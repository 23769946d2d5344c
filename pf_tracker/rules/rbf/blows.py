"""Damage and healing: how a blow grows and shrinks, and what EP and conditions have to do with it."""

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.events import Modifiers, Outcome
from pf_tracker.fight.model import Combatant
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Play
from pf_tracker.rules.rbf import conditions
from pf_tracker.rules.rbf.book import book_of
from pf_tracker.rules.rbf.sheets import EP
from pf_tracker.text import listed, title

NONLETHAL = "nonlethal"
NONLETHAL_WORD = {NONLETHAL: "at 0 HP the target is only knocked out"}


def roll(play: Play, dice: Expression, what: str, by: Combatant, bonuses: Modifiers, type: str = "") -> Blow:
    blow = play.blow(dice, what, by, type=type)
    if blow.is_called:
        return blow
    return blow._replace(amount=max(0, blow.amount + sum(bonuses.values())), modifiers={"": dice.bonus, **bonuses})


def critical(play: Play, blow: Blow) -> Blow:
    """A total has the critical in it already, unless doom has made one of what was rolled or called as a plain hit."""
    return blow if blow.is_called and play.said_critical is not False else doubled(play, blow)


def doubled(play: Play, blow: Blow) -> Blow:
    times = book_of(play).numbers.critical_times
    return blow.rescaled(blow.amount * times, f"×{times}")


def by_outcome(play: Play, attacker: Combatant, blow: Blow, outcome: Outcome) -> Blow:
    """For an attack roll that deals something."""
    if outcome == "failure":
        play.tell(attacker, "still deals half.")
        return blow.halved()
    return critical(play, blow) if outcome == "critical" else blow


def require_nonlethal(play: Play, skill: str) -> None:
    skills = book_of(play).all_skills
    if not skills[skill].nonlethal:
        able = listed(title(name) for name in skills if skills[name].nonlethal)
        raise Refused(f"{title(skill)} cannot be nonlethal. These can: {able}.")


def spare(play: Play, target: Combatant) -> None:
    """`target` is as they were before a nonlethal blow."""
    if target.up and play.now(target).status == "down":
        conditions.afflict(play, target, conditions.KNOCKED_OUT)


def drain(play: Play, combatant: Combatant, amount: int) -> None:
    """Take EP, as far as there is any."""
    if EP in combatant.resources:
        play.adjust(combatant, EP, -amount)


def mend(play: Play, target: Combatant, amount: int, what: str) -> None:
    """Heal, unless a condition forbids it."""
    if condition := conditions.first(book_of(play), play.now(target), lambda effect: effect.no_healing):
        conditions.tell_of(play, target, condition, f"cannot be healed while {condition}.")
    else:
        play.heal(target, Expression((), amount), what)
