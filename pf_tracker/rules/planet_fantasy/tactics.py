"""How the forecast plays each side."""

from pf_tracker.fight.model import Combatant, opposite
from pf_tracker.fight.play import Play


def act(play: Play, combatant: Combatant) -> None:
    target = min(play.fight.standing(opposite(combatant.side)), key=lambda each: each.hp)
    play.game.attack(play, combatant, [target], ())
