"""Counting a turn's actions, and the small things that take one."""

from functools import partial

from pf_tracker.fight.game import Use
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.play import Play
from pf_tracker.rules.rbf import conditions
from pf_tracker.rules.rbf.book import Book, book_of
from pf_tracker.rules.rbf.sheets import ACTIONS, sheet_of


def refresh(play: Play, character: Combatant) -> None:
    if gauge := character.resources.get(ACTIONS):
        caps = [each.actions for each in conditions.effects(book_of(play), character).values()]
        allowed = min([gauge.full, *(cap for cap in caps if cap is not None)])
        play.adjust(character, ACTIONS, allowed - gauge.value)


def spend(play: Play, combatant: Combatant) -> None:
    """Only a character's own turn is counted, and one action too many is noted, never refused."""
    if play.fight.active != combatant.id or ACTIONS not in combatant.resources:
        return
    if play.now(combatant).left(ACTIONS):
        play.adjust(combatant, ACTIONS, -1)
    else:
        play.tell(combatant, "had no action left for that.")


def remedy(condition: str, play: Play, combatant: Combatant) -> None:
    conditions.require_able(play, combatant)
    play.clear(combatant, condition)
    if leaves := book_of(play).conditions[condition].remedy_leaves:
        conditions.afflict(play, combatant, leaves)
    spend(play, combatant)


def _narrate(text: str, play: Play, character: Combatant) -> None:
    conditions.require_able(play, character)
    play.tell(character, text)
    spend(play, character)


def uses(book: Book, combatant: Combatant) -> dict[str, Use]:
    found = {
        effect.remedy: Use(f"an action; ends {name}", partial(remedy, name))
        for name, effect in conditions.effects(book, combatant).items()
        if effect.remedy
    }
    if combatant.side == "party":
        movement = sheet_of(combatant).movement
        found["move"] = Use(f"an action; movement {movement}", partial(_narrate, f"moves up to {movement}."))
        found["action"] = Use("count an action spent on anything else", partial(_narrate, "takes an action."))
    return found
