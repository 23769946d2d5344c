"""Initiative, and the frozen waiting at the foot of it.

Moving someone never costs or grants a turn: the tracker gives everyone one a round wherever they sit.
"""

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Mark
from pf_tracker.game import turns
from pf_tracker.game.abilities.edge import initiative_edge
from pf_tracker.game.play import Ability, Place, Play
from pf_tracker.rules.rbf import checks
from pf_tracker.rules.rbf.book import book_of
from pf_tracker.rules.rbf.conditions import FROZEN
from pf_tracker.rules.rbf.sheets import block_of
from pf_tracker.text import title

_OWN_INITIATIVE = Mark("own-initiative", "fight")
"""The score to go back to after thawing."""
_FOOT = Place(initiative=0)


def initiative(play: Play, combatant: Combatant) -> Place:
    score = _roll(play, combatant) if combatant.by_player else block_of(combatant).tn
    frozen = combatant.has(FROZEN)
    play.mark(combatant, _OWN_INITIATIVE, score if frozen else 0)
    return _FOOT if frozen else Place(initiative=score)


def _roll(play: Play, who: Combatant) -> int:
    book, edge = book_of(play), initiative_edge(play, who)
    levels = {name: checks.level(book, who, name) for name, skill in book.skills.items() if skill.initiative}
    skill = max(levels, key=levels.__getitem__, default="")
    bonus = levels.get(skill, 0)
    what = f"initiative ({title(skill)})" if bonus and who.is_character else "initiative"
    roll = play.roll(
        book.numbers.pool(bool(edge.advantages) - bool(edge.disadvantages)), what, who, subject="initiative"
    )
    play.emit(e.Rolled(what, roll, who.id, bonus))
    return roll.total + bonus


class Frost(Ability):
    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        """They thaw, unless the GM froze them for longer."""
        if (frozen := bearer.condition(FROZEN)) and frozen.rounds in (None, 1) and not (frozen.save or frozen.until):
            play.clear(bearer, FROZEN)

    def turn_ends(self, play: Play, bearer: Combatant) -> None:
        reseat(play, bearer)


def settle(play: Play) -> None:
    """Whoever is acting keeps their seat until their turn ends."""
    for combatant in list(play.fight.in_order()) if play.fight.phase == "running" else ():
        if combatant.id != play.fight.active and (combatant.conditions or combatant.marks):
            reseat(play, combatant)


def reseat(play: Play, combatant: Combatant) -> None:
    """Move someone who has frozen or thawed since they were last seated."""
    own = combatant.marked(_OWN_INITIATIVE)
    if not own and combatant.initiative and combatant.has(FROZEN):
        play.mark(combatant, _OWN_INITIATIVE, combatant.initiative)
        turns.seat(play, combatant, _FOOT)
        play.tell(combatant, "drops to initiative 0.")
    elif own and not combatant.has(FROZEN):
        play.mark(combatant, _OWN_INITIATIVE, 0)
        turns.seat(play, combatant, Place(initiative=own))
