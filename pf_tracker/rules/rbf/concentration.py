"""Keeping up ongoing spells."""

from collections.abc import Collection

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.play import Play
from pf_tracker.rules.rbf import checks
from pf_tracker.rules.rbf.conditions import CONCENTRATING

THREATENED = "must roll Meditation to keep concentrating."


def held(play: Play, combatant: Combatant) -> bool:
    return combatant.side == "party" and play.now(combatant).has(CONCENTRATING)


def lose(play: Play, character: Combatant, wild: bool = False) -> None:
    if held(play, character):
        play.clear(character, CONCENTRATING)
        if wild:
            play.tell(character, "loses control of every ongoing spell.")


def maintain(play: Play, character: Combatant, against: checks.Opposition, words: Collection[str] = ()) -> None:
    """The roll is pass or fail: a critical adds nothing."""
    if not held(play, character):
        raise Refused(f"{character.name} is not concentrating. `cast` with `sustain` begins it.")
    if not checks.roll(play, character, "meditation", against, words, what="concentration").passed:
        lose(play, character)


def remind(play: Play, combatant: Combatant) -> None:
    """For damage that came with no TN to roll against."""
    if held(play, combatant):
        play.tell(combatant, THREATENED)
