"""How the forecast plays each side."""

from pf_tracker.fight.model import Combatant, opposite
from pf_tracker.fight.play import Play
from pf_tracker.rules.snow_hack import attacks, dying


def act(play: Play, combatant: Combatant) -> None:
    """Stabilize an ally whom one more failed save would kill; otherwise attack whoever has the least HP."""
    if combatant.side == "party":
        for ally in play.fight.in_order():
            if dying.is_dying(ally) and dying.boxes_clear(ally) == 1:
                dying.stabilize(play, ally)
                return
    target = min(play.fight.standing(opposite(combatant.side)), key=lambda each: each.hp)
    attacks.attack(play, combatant, target, ())


def aftermath(play: Play) -> None:
    """The foes leave a beaten party where it lies. Death saves go on until one wakes to help the rest."""
    while left := [each for each in play.fight.in_order() if dying.is_dying(each)]:
        for character in left:
            if play.fight.standing("party"):
                dying.stabilize(play, character)
            else:
                dying.death_save(play, character)
