"""Keeping up ongoing spells."""

from collections.abc import Collection

from pf_tracker.errors import Refused
from pf_tracker.fight.events import Damaged
from pf_tracker.fight.model import Combatant
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Ability, Play
from pf_tracker.rules.rbf import checks, conditions
from pf_tracker.rules.rbf.book import book_of
from pf_tracker.rules.rbf.conditions import CONCENTRATING

THREATENED = "concentration-threatened"
"""The code of the line that calls for a Meditation roll."""


def held(play: Play, combatant: Combatant) -> bool:
    return combatant.is_character and play.now(combatant).has(CONCENTRATING)


def lose(play: Play, character: Combatant, wild: bool = False) -> None:
    if held(play, character):
        play.clear(character, CONCENTRATING)
        if wild:
            play.tell(character, "loses control of every ongoing spell.")


def maintain(play: Play, character: Combatant, against: checks.Opposition, words: Collection[str] = ()) -> None:
    """The roll is pass or fail: a critical adds nothing."""
    if not held(play, character):
        raise Refused(f"{character.name} is not concentrating.", advice="`cast` with `sustain` begins it.")
    if not checks.roll(play, character, "meditation", against, words, what="concentration").passed:
        lose(play, character)


class Concentration(Ability):
    def after_blow(self, play: Play, bearer: Combatant, blow: Blow, damaged: Damaged) -> None:
        """A blow that met a defense has a TN, which the defense's own ladder rolls against."""
        if blow.armor is None and 0 < damaged.after < damaged.before and held(play, bearer):
            play.call_for(bearer, THREATENED, "must roll Meditation to keep concentrating.")

    def settle(self, play: Play, bearer: Combatant) -> None:
        is_senseless = bearer.conditions and conditions.first(
            book_of(play), bearer, lambda effect: effect.ends_concentration
        )
        if is_senseless or bearer.status in ("down", "dead"):
            lose(play, bearer)
