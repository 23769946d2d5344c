"""The step that brings the party into a fight."""

from collections.abc import Sequence
from random import Random

from pf_tracker.dice import RandomDice
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.steps import PARTY_ARRIVES, Step
from pf_tracker.game import roster
from pf_tracker.game.play import Play
from pf_tracker.game.ruleset import Game
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.text import digest


def as_it_would_arrive(game: Game, source: FightFile) -> list[Combatant]:
    play = Play(game.rules, Fight(source.history.fight.settings), RandomDice(Random(0)))
    roster.join_party(play, roster.carried(game.rules, source.history.fight))
    return play.fight.party()


def likeness(party: Sequence[Combatant]) -> str:
    """The same for two parties that differ only in their seats."""
    seatless = {"id": 0, "tag": "", "band": None, "initiative": None, "part_of": None, "lasting_id": ""}
    return digest(sorted(repr(member.but(**seatless)) for member in party))


def arrival(game: Game, fight: Fight, source: FightFile) -> Step:
    """It makes the party in `fight` the one that `source` leaves."""
    play, given = Play(game.rules, fight, RandomDice(Random(0))), source.offered
    roster.seat_party(play, as_it_would_arrive(game, source))
    if (left := source.history.fight).clock != play.fight.clock:
        play.emit(e.ClockSet(left.clock))
    if left.wandering_table != play.fight.wandering_table:
        play.emit(e.WanderingTableSet(left.wandering_table))
    if source.warning:
        play.emit(e.Noted(f"{source.path.name} is cut off, so the party may be out of date. Check each sheet."))
    events = (*play.events, e.Arrived(given.fight, given.mark))
    return Step(f"(the party from {source.header.name})", events, verb=PARTY_ARRIVES)
