"""Initiative, and the frozen waiting at the foot of it.

Moving someone never costs or grants a turn: the tracker gives everyone one a round wherever they sit.
"""

from pf_tracker.dice import Expression
from pf_tracker.fight import turns
from pf_tracker.fight.game import Place
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.play import Play
from pf_tracker.rules.rbf.book import book_of
from pf_tracker.rules.rbf.conditions import FROZEN
from pf_tracker.rules.rbf.sheets import block_of, sheet_of
from pf_tracker.text import title

OWN_INITIATIVE = "initiative"
"""A mark: the score to go back to after thawing."""

_FOOT = Place(initiative=0)


def initiative(play: Play, combatant: Combatant) -> Place:
    score = block_of(combatant).tn if combatant.side == "foes" else _roll(play, combatant)
    frozen = combatant.has(FROZEN)
    play.mark(combatant, OWN_INITIATIVE, score if frozen else 0)
    return _FOOT if frozen else Place(initiative=score)


def _roll(play: Play, character: Combatant) -> int:
    book, sheet = book_of(play), sheet_of(character)
    skill = max((name for name, each in book.skills.items() if each.initiative), key=sheet.level, default="")
    what = f"initiative ({title(skill)})" if sheet.level(skill) else "initiative"
    return play.throw(Expression(book.numbers.check_dice.dice, sheet.level(skill)), what, character)


def thaw(play: Play, combatant: Combatant) -> None:
    """At the start of their turn, unless the GM froze them for longer."""
    if (frozen := combatant.condition(FROZEN)) and frozen.rounds in (None, 1):
        play.clear(combatant, FROZEN)


def reseat(play: Play, combatant: Combatant) -> None:
    """Move someone who has frozen or thawed since they were last seated."""
    own = combatant.marks.get(OWN_INITIATIVE)
    if own is None and combatant.initiative and combatant.has(FROZEN):
        play.mark(combatant, OWN_INITIATIVE, combatant.initiative)
        turns.seat(play, combatant, _FOOT)
        play.tell(combatant, "drops to initiative 0.")
    elif own is not None and not combatant.has(FROZEN):
        play.mark(combatant, OWN_INITIATIVE, 0)
        turns.seat(play, combatant, Place(initiative=own))
