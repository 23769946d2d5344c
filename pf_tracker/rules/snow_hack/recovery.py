"""What mends when a fight ends, and between fights."""

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.events import PASSES
from pf_tracker.fight.game_time import Passage
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game import clock
from pf_tracker.game.play import Ability, Play
from pf_tracker.rules.snow_hack import checks, dying
from pf_tracker.rules.snow_hack.book import book_of
from pf_tracker.rules.snow_hack.sheets import DEATH_BOXES
from pf_tracker.text import counted


def end_fight(play: Play, combatant: Combatant) -> None:
    play.clear(combatant, *checks.save_ends(combatant))
    _save_an_ally(play, combatant)
    if not dying.is_dying(combatant):
        return
    if play.fight.standing("party"):
        dying.stabilize(play, combatant)
    else:
        play.tell(combatant, "is still dying, with nobody up to help.")


class FallenAlly(Ability):
    """One that goes down when the fight is over makes its save at once."""

    def settle(self, play: Play, bearer: Combatant) -> None:
        if play.fight.phase == "ended":
            _save_an_ally(play, bearer)


def _save_an_ally(play: Play, ally: Combatant) -> None:
    """It has no death boxes, so one save settles it."""
    if ally.status != "down" or ally.is_character or ally.side != "party":
        return
    if checks.roll_save(play, ally, checks.DEATH) in PASSES:
        play.heal(ally, Expression((), book_of(play).numbers.hp_on_waking), "death save", wakes=True)
    else:
        play.set_status(ally, "dead")


def require_nobody_dying(play: Play, to: str) -> None:
    if unstable := next(filter(dying.is_dying, play.fight.party()), None):
        raise Refused(f"{unstable.name} is dying, and cannot {to}.", advice="Use `stabilize`, `heal` or `save`.")


def time_passes(play: Play, member: Combatant, passage: Passage) -> None:
    play.clear(member, *checks.save_ends(member))


def rest(play: Play, days: int = 1) -> None:
    regained = Expression((), days * book_of(play).numbers.hp_a_day)
    resting = _survivors(play.fight)
    require_nobody_dying(play, "wait a day")
    play.tell(None, f"The party rests for {counted(days, 'day')}.")
    clock.pass_time(play, days * play.rules.day_length)
    for character in resting:
        if character.hp < character.max_hp:
            play.heal(character, regained, "rest")


def evening(play: Play) -> None:
    survivors = _survivors(play.fight)
    play.tell(None, "A new evening of play begins.")
    for character in survivors:
        if character.is_character:
            play.adjust(character, DEATH_BOXES, -book_of(play).numbers.boxes_an_evening)


def _survivors(fight: Fight) -> list[Combatant]:
    if not (survivors := [member for member in fight.party() if member.status != "dead"]):
        raise Refused("There is no living character here.")
    return survivors
