"""What happens by itself as turns and fights begin and end."""

from attrs import evolve as replace

from pf_tracker.fight.model import Combatant, Gauge
from pf_tracker.fight.play import Play
from pf_tracker.rules.rbf import actions, concentration, conditions, harm, order
from pf_tracker.rules.rbf.book import Book, book_of
from pf_tracker.rules.rbf.sheets import ACTIONS, EP


def begin_turn(play: Play, combatant: Combatant) -> None:
    order.thaw(play, combatant)
    actions.refresh(play, combatant)
    for name, effect in conditions.effects(book_of(play), combatant).items():
        if effect.hp_a_turn and play.now(combatant).up:
            harm.hit(play, combatant, play.blow(effect.hp_a_turn, name, _source(play, combatant, name), pierce=True))
        if effect.ep_a_turn and play.now(combatant).left(EP):
            harm.drain(play, combatant, max(0, play.throw(effect.ep_a_turn, name, combatant)))


def _source(play: Play, bearer: Combatant, name: str) -> Combatant | None:
    condition = bearer.condition(name)
    return play.fight[condition.by] if condition and condition.by else None


def end_fight(play: Play, character: Combatant) -> None:
    conditions.clear_all(play, character, lambda effect: effect.ends_with_fight)


def settle(play: Play) -> None:
    """Whoever is acting keeps their seat until their turn ends."""
    fight = play.fight
    for combatant in list(fight.in_order()):
        if combatant.status in ("down", "dead"):
            concentration.lose(play, combatant)
        if fight.phase == "running" and combatant.id != fight.active:
            order.reseat(play, combatant)


def carry_over(book: Book, character: Combatant) -> Combatant:
    passing = {name for name, effect in conditions.effects(book, character).items() if effect.ends_with_fight}
    return replace(
        character,
        conditions=tuple(each for each in character.conditions if each.name not in passing),
        resources=character.resources | {ACTIONS: Gauge(book.numbers.actions, book.numbers.actions)},
        marks={name: value for name, value in character.marks.items() if name != order.OWN_INITIATIVE},
    )
