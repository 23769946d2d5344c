"""A character's whole sheet as their player may know it."""

from attrs import evolve as replace

from pf_tracker.dice import NoDice
from pf_tracker.fight.model import Combatant, Condition, Fight
from pf_tracker.game.play import Play
from pf_tracker.game.ruleset import Game
from pf_tracker.views.players.secrets import without_secrets
from pf_tracker.views.players.words import condition_label
from pf_tracker.views.sheet import WholeSheet, whole_sheet


def players_sheet(game: Game, fight: Fight, character: Combatant) -> WholeSheet:
    """As if they bore no secret condition. Armor is stored with what conditions add, so it is worked out again."""
    play, known = Play(game.rules, fight, NoDice()), without_secrets(character)
    conditions = tuple(_less_the_hidden(fight, condition) for condition in known.conditions)
    known = play.fight.roster[character.id] = known.but(ap=game.rules.armor_of(play, known), conditions=conditions)
    words = game.presentation.condition_words()
    return whole_sheet(game, play.fight, known, lambda condition: condition_label(words, condition))


def _less_the_hidden(fight: Fight, condition: Condition) -> Condition:
    """It does not say whose turn ends it, if the players may not know of them."""
    is_known = condition.until is None or (condition.until in fight.order and not fight[condition.until].hidden)
    return condition if is_known else replace(condition, until=None)
