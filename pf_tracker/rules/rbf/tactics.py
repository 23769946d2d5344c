"""How the forecast plays each side: put out fires, pick up weapons, and attack whoever has the least HP."""

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, opposite
from pf_tracker.fight.play import Play
from pf_tracker.rules.rbf import actions, attacks, conditions, defense, mishaps
from pf_tracker.rules.rbf.book import Effect, book_of
from pf_tracker.rules.rbf.sheets import ACTIONS


def act(play: Play, combatant: Combatant) -> None:
    book = book_of(play)
    for _ in range(book.numbers.foe_attacks if combatant.side == "foes" else play.now(combatant).left(ACTIONS)):
        combatant, opponents = play.now(combatant), play.fight.standing(opposite(combatant.side))
        if not (combatant.up and opponents) or conditions.helpless(book, combatant):
            return
        if condition := conditions.first(book, combatant, _worth_an_action):
            actions.remedy(condition, play, combatant)
        else:
            _attack(play, combatant, min(opponents, key=lambda each: each.hp))


def _worth_an_action(effect: Effect) -> bool:
    return bool(effect.remedy and (effect.hp_a_turn or effect.unarmed))


def _attack(play: Play, combatant: Combatant, target: Combatant) -> None:
    if combatant.side == "foes":
        defense.attack(play, combatant, [target], ())
        return
    start = len(play.events)
    attacks.attack(play, combatant, [target], ())
    if any(isinstance(each, e.Told) and each.text == mishaps.OPEN_TO_ATTACK for each in play.events[start:]):
        defense.attack(play, target, [combatant], ())
