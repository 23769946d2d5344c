"""Counting a turn's actions, and the small things that take one."""

from collections.abc import Iterator
from functools import partial

from pf_tracker.fight.model import Combatant
from pf_tracker.game.conditions import source_of
from pf_tracker.game.play import Ability, Play, Use
from pf_tracker.rules.rbf import checks, conditions
from pf_tracker.rules.rbf.book import Book, book_of
from pf_tracker.rules.rbf.sheets import ACTIONS, sheet_of
from pf_tracker.text import title


def spend(play: Play, combatant: Combatant) -> None:
    """Only a character's own turn is counted, and one action too many is noted, never refused."""
    if play.fight.active != combatant.id or ACTIONS not in combatant.resources:
        return
    if play.now(combatant).left(ACTIONS):
        play.adjust(combatant, ACTIONS, -1)
    else:
        play.tell(combatant, "had no action left for that.")


def _require_able_for_a_simple_task(play: Play, combatant: Combatant) -> None:
    combatant = play.now(combatant)
    effects = conditions.effects(book_of(play), combatant)
    allowing = [name for name, effect in effects.items() if effect.allows_simple_tasks]
    others = tuple(condition for condition in combatant.conditions if condition.name not in allowing)
    if not play.rules.is_able(combatant.but(conditions=others)):
        play.require_able(combatant)


def remedy(condition: str, play: Play, combatant: Combatant) -> None:
    effect, borne = book_of(play).conditions[condition], play.now(combatant).named(condition)
    if effect.remedy_roll:
        play.require_able(combatant)
    else:
        _require_able_for_a_simple_task(play, combatant)
    against = checks.opposition(play, source_of(play, borne) if borne else None)
    if not effect.remedy_roll or checks.roll(play, combatant, effect.remedy_roll, against).passed:
        play.clear(combatant, condition)
        if effect.remedy_leaves:
            conditions.afflict(play, combatant, effect.remedy_leaves)
    spend(play, combatant)


def _narrate(text: str, play: Play, character: Combatant) -> None:
    _require_able_for_a_simple_task(play, character)
    play.tell(character, text)
    spend(play, character)


class Actions(Ability):
    def __init__(self, book: Book) -> None:
        self._book = book

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        if gauge := bearer.resources.get(ACTIONS):
            caps = [effect.actions for effect in conditions.effects(self._book, bearer).values()]
            allowed = min([gauge.full, *(cap for cap in caps if cap is not None)])
            play.adjust(bearer, ACTIONS, allowed - gauge.value)

    def uses(self, bearer: Combatant) -> Iterator[tuple[str, Use]]:
        for name, effect in conditions.effects(self._book, bearer).items():
            if effect.remedy:
                roll = effect.remedy_roll and f" and a {title(effect.remedy_roll)} roll"
                yield effect.remedy, Use(f"an action{roll}; ends {name}", partial(remedy, name))
        if bearer.is_character:
            movement = sheet_of(bearer).movement
            yield "move", Use(f"an action; movement {movement}", partial(_narrate, f"moves up to {movement}."))
            yield "action", Use("count an action spent on anything else", partial(_narrate, "takes an action."))
