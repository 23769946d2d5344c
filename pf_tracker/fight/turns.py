"""Initiative and the passing of time. Everyone gets one turn a round, however the order is changed."""

from collections.abc import Iterable, Mapping

from attrs import evolve as replace

from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.game import Place
from pf_tracker.fight.model import Combatant, Fight, Result
from pf_tracker.fight.play import Play

_NOT_NOW = {
    "setup": "The fight has not started. `start` rolls initiative.",
    "running": "The fight has already started. `initiative` rolls the order again.",
    "ended": "This fight has ended. Begin a new one, or `undo` to go back into it.",
}

_ACTED = "acted-with-pack"
"""A mark: the round in which it last did so."""


def start(play: Play) -> None:
    """Those who tie keep the order that they are in, so a reordering made beforehand holds."""
    if play.fight.phase != "setup":
        raise Refused(_NOT_NOW[play.fight.phase])
    if not any(map(play.game.takes_turns, play.fight.in_order())):
        raise Refused("Nobody is here to fight. Add a character with `pc` or a foe with `add`.")
    _roll_and_seat(play, play.fight.present(), {who: index for index, who in enumerate(play.fight.order)})
    _begin_next_turn(play)


def roll_initiative(play: Play, combatants: Iterable[Combatant]) -> None:
    _roll_and_seat(play, combatants, _joining_order(play.fight))


def seat(play: Play, combatant: Combatant, place: Place) -> None:
    _seat(play, {combatant.id: place}, _joining_order(play.fight))


def _joining_order(fight: Fight) -> dict[int, int]:
    return {who: who for who in fight.order}


def _roll_and_seat(play: Play, combatants: Iterable[Combatant], tie_breaks: Mapping[int, int]) -> None:
    places = {each.id: play.game.initiative(play, each) for each in combatants if not each.benched}
    _seat(play, places, tie_breaks)


def _seat(play: Play, places: Mapping[int, Place], tie_breaks: Mapping[int, int]) -> None:
    """Each goes just ahead of the first who ranks later. Those still waiting for their place are not compared."""
    fight, rank = play.fight, play.game.rank
    seated = {each.id: (rank(each), tie_breaks[each.id]) for each in fight.in_order() if each.id not in places}
    for who, place in places.items():
        own = rank(replace(fight[who], band=place.band, initiative=place.initiative)), tie_breaks[who]
        follower = next((other for other in fight.order if other in seated and seated[other] > own), None)
        play.emit(e.Placed(who, place.band, place.initiative, follower))
        if not fight[who].benched:
            seated[who] = own


def arrive(play: Play, combatant: Combatant) -> None:
    """Seat someone who comes in mid-fight. If their place has gone by, they wait for the next round."""
    fight = play.fight
    if fight.phase == "running" and not combatant.benched:
        roll_initiative(play, [combatant])
        if fight.active is not None and fight.order.index(combatant.id) < fight.order.index(fight.active):
            play.emit(e.TurnEnded(combatant.id, missed=True))


def act_together(play: Play, pack: list[Combatant]) -> list[Combatant]:
    """Who of a pack acts now. On the pack's turn that is those yet to act, and it stands for their own turns."""
    fight = play.fight
    waiting = [each for each in pack if each.id not in fight.done and each.marks.get(_ACTED) != fight.round]
    if not any(each.id == fight.active for each in waiting):
        return pack
    for each in waiting:
        play.mark(each, _ACTED, fight.round)
    return waiting


def next_turn(play: Play) -> None:
    """A turn that was used with the pack still begins and ends, so that its rolls and timers run."""
    _require_running(play.fight)
    while True:
        _end_turn(play)
        _begin_next_turn(play)
        acting = play.fight.acting
        if acting is None or acting.marks.get(_ACTED) != play.fight.round:
            return


def finish_band(play: Play) -> None:
    """Take every turn left to the acting band or, in a game without bands, to the acting side in a row."""
    _require_running(play.fight)
    first, round_number = play.fight.acting, play.fight.round
    next_turn(play)
    while first and (acting := play.fight.acting) and play.fight.round == round_number:
        if (acting.band, acting.side) != (first.band, first.side):
            break
        next_turn(play)


def give_turn(play: Play, combatant: Combatant) -> None:
    """Whoever was acting has not finished: `next` comes back to them."""
    _require_running(play.fight)
    if combatant.benched:
        raise Refused(f"{combatant.name} is sitting this fight out. `unbench` brings them in.")
    interrupted = play.fight.acting
    _begin_turn(play, combatant.id, play.fight.round)
    if interrupted:
        play.settle(interrupted)


def pass_on(play: Play) -> None:
    """Whoever was acting has left."""
    if any(map(play.game.takes_turns, play.fight.in_order())):
        _begin_next_turn(play)


def end(play: Play) -> None:
    if play.fight.phase == "ended":
        raise Refused(_NOT_NOW["ended"])
    play.emit(e.Ended(result(play.fight)))
    for character in play.fight.present("party"):
        if not character.benched:
            play.game.end_fight(play, play.now(character))
            play.clear(character, *(each.name for each in play.now(character).conditions if each.rounds))


def result(fight: Fight) -> Result:
    party, foes = fight.standing("party"), fight.standing("foes")
    if party and not foes:
        return "victory"
    fell = any(each.side == "party" and each.status in ("down", "dead") for each in fight.in_order())
    return "defeat" if fell and not party else "ended"


def _require_running(fight: Fight) -> None:
    if fight.phase != "running":
        raise Refused(_NOT_NOW[fight.phase])


def _end_turn(play: Play) -> None:
    combatant = play.fight.acting
    if combatant is None or combatant.id in play.fight.done:
        return
    play.game.end_turn(play, combatant)
    for condition in play.now(combatant).conditions:
        if condition not in play.now(combatant).conditions:
            continue  # Ending an earlier one changed it.
        if condition.counting and condition.rounds == 1:
            play.game.lift(play, play.now(combatant), condition.name)
        elif condition.counting and condition.rounds:
            play.emit(e.ConditionSet(combatant.id, replace(condition, rounds=condition.rounds - 1), ticked=True))
    play.emit(e.TurnEnded(combatant.id))
    play.settle()


def _begin_next_turn(play: Play) -> None:
    fight = play.fight
    this_round = [(fight.round, fight.done)] if fight.round else []
    for round_number, done in (*this_round, (fight.round + 1, set())):
        passed: list[int] = []
        for who in fight.order:
            if who in done or fight.roster[who].benched:
                continue
            if play.game.takes_turns(fight.roster[who]):
                _begin_turn(play, who, round_number, passed)
                return
            passed.append(who)
    raise Refused("Nobody is left to take a turn. `end` finishes the fight.")


def _begin_turn(play: Play, who: int, round_number: int, passed: Iterable[int] = ()) -> None:
    first_time = round_number != play.fight.round or who not in play.fight.begun
    play.emit(e.TurnBegan(who, round_number))
    for skipped in passed:
        play.emit(e.TurnEnded(skipped, missed=True))
    if first_time:
        play.game.begin_turn(play, play.fight[who])
        play.settle()
