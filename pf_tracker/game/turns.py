"""Initiative and the passing of time. Everyone gets one turn a round, however the order is changed."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight, Result
from pf_tracker.game import charms, conditions
from pf_tracker.game.play import Place, Play, Rules
from pf_tracker.game.precedent import Turn

_NOT_NOW = {
    "setup": "The {} has not started. `start` rolls initiative.",
    "running": "The {} has already started. `initiative` rolls the order again.",
    "ended": "This {} has ended. Begin a new fight, or `undo` to go back into it.",
}
# Most of a forecast's events are these two, and finding one is quicker than making it.
_turn_began, _turn_ended = lru_cache(1024)(e.TurnBegan), lru_cache(1024)(e.TurnEnded)


def _not_now(fight: Fight) -> Refused:
    return Refused(_NOT_NOW[fight.phase].format(fight.fight_or_scene))


def start(play: Play, surprised: Sequence[Combatant] = ()) -> None:
    """A band given beforehand holds, and so does the order of those who tie."""
    fight = play.fight
    if fight.phase != "setup":
        raise _not_now(fight)
    if not any(map(play.rules.takes_turns, fight.in_order())):
        raise Refused("Nobody is here to fight.", advice="Add a character with `pc` or a foe with `add`.")
    places = {
        combatant.id: Place(combatant.band, combatant.initiative)
        if combatant.band
        else play.rules.initiative(play, play.now(combatant))
        for combatant in fight.present()
        if not combatant.benched
    }
    _seat_everyone(play, places)
    for combatant in surprised:
        play.tell(combatant, "is surprised, and has no turn in round 1.")
    missing = {combatant.id for combatant in surprised}
    if play.turns_taken and (first := play.turns_taken[0]).round == 1:
        # Who is surprised is for this command to say, not for the one that it replaces.
        unable = (who for who in first.missed if who in fight.order and not play.rules.takes_turns(fight[who]))
        play.turns_taken[0] = first._replace(missed=(*missing, *unable))
    _begin_next_turn(play, missing)


def _seat_everyone(play: Play, places: Mapping[int, Place]) -> None:
    """In their new order, each goes to the end."""
    fight, rank = play.fight, _ranking(play)
    seated = sorted((who for who in fight.order if who in places), key=lambda who: rank(who, places[who]))
    for who in seated:
        play.emit(e.Placed(who, *places[who]))


def _ranking(play: Play) -> Callable[[int, Place], tuple[int, int, bool]]:
    roster, bands = play.fight.roster, {band: index for index, band in enumerate(play.rules.bands)}
    return lambda who, place: (bands.get(place.band or "", 0), -(place.initiative or 0), roster[who].side == "foes")


def roll_initiative(play: Play, combatants: Iterable[Combatant]) -> None:
    places = {
        combatant.id: play.rules.initiative(play, play.now(combatant))
        for combatant in combatants
        if not combatant.benched
    }
    _seat(play, places)


def roll_again(play: Play, combatants: Iterable[Combatant]) -> None:
    """If nobody has acted in this round, the turn goes to whoever is now first."""
    fight, rules = play.fight, play.rules
    roll_initiative(play, combatants)
    waiting = (one.id for one in fight.in_order() if one.id not in fight.done and rules.takes_turns(one))
    if (
        not play.turns_taken
        and is_untouched(fight)
        and (first := next(waiting, fight.active)) != fight.active
        and first
    ):
        _begin_turn(play, first, fight.round)


def is_untouched(fight: Fight) -> bool:
    """Whether nobody has acted yet in this round, or finished a turn."""
    return fight.phase == "running" and not (fight.acted or fight.delayed or fight.begun & fight.done)


def seat(play: Play, combatant: Combatant, place: Place) -> None:
    _seat(play, {combatant.id: place})


def _seat(play: Play, places: Mapping[int, Place]) -> None:
    """Each goes just ahead of the first who ranks later, and equals go in their order of precedence."""
    fight, rank = play.fight, _ranking(play)
    joined = {who: number for number, who in enumerate(fight.precedence())}
    others = (combatant for combatant in fight.in_order() if combatant.id not in places)
    seated = {
        combatant.id: (rank(combatant.id, Place(combatant.band, combatant.initiative)), joined[combatant.id])
        for combatant in others
    }
    for who, place in places.items():
        own = rank(who, place), joined[who]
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


def act_together(play: Play, pack: Sequence[Combatant]) -> Iterator[Combatant]:
    """Those of a pack who act now. On the pack's turn, each that has yet to act takes its own turn for it."""
    fight, members = play.fight, [member.id for member in pack]
    on_their_turn = fight.active in members and fight.active not in fight.done
    if not (on_their_turn or play.turns_taken):
        yield from pack
        return
    if on_their_turn and fight.acting:
        yield fight.acting
    if play.turns_taken:
        while play.turns_taken:
            next_turn(play)
            if fight.acting and fight.active in members:
                yield fight.acting
        return
    for who in members:
        if who not in fight.done and who != fight.active and fight[who].up:
            _end_turn(play)
            _begin_turn(play, who, fight.round)
            yield fight[who]


def next_turn(play: Play) -> None:
    if play.fight.phase != "running":
        raise _not_now(play.fight)
    _end_turn_of(play, play.fight.active)
    _begin_next_turn(play)


def finish_band(play: Play) -> None:
    """Take every turn left to the acting band or, in a game without bands, to the acting side in a row."""
    _require_running(play.fight)
    first, round_number, as_taken = play.fight.acting, play.fight.round, bool(play.turns_taken)
    next_turn(play)
    while not as_taken and first and (acting := play.fight.acting) and play.fight.round == round_number:
        if (acting.band, acting.side) != (first.band, first.side):
            break
        next_turn(play)


def delay(play: Play, who: Combatant) -> None:
    """Their turn stays open, and comes back to them when everyone else has had theirs."""
    fight = play.fight
    _require_running(fight)
    if who.id != fight.active or who.id in fight.done:
        raise Refused("Only whoever is acting can delay.")
    if not play.precedent.is_inherited:  # Earlier releases allowed it.
        if not who.up:
            raise Refused(f"{who.name} {who.state}, and so cannot delay.")
        if condition := play.rules.hindrance(who):
            raise Refused(f"{who.name} cannot act until {condition} ends, and so cannot delay.")
    others = (combatant for combatant in fight.in_order() if combatant.id != who.id and combatant.id not in fight.done)
    if not any(map(play.rules.takes_turns, others)):
        raise Refused(f"{who.name} is the last to act in this round already.")
    if who.id in fight.acted:
        play.tell(who, "has already acted this turn.")
    play.emit(e.Delayed(who.id))
    _begin_next_turn(play)
    play.settle(who)


def give_turn(play: Play, combatant: Combatant) -> None:
    """Whoever was acting has not finished: `next` comes back to them."""
    _require_running(play.fight)
    if combatant.benched:
        raise Refused(f"{combatant.name} is sitting this fight out.", advice="`unbench` brings them in.")
    interrupted = play.fight.acting
    round_number = play.turns_taken.pop().round if play.turns_taken else play.fight.round
    _begin_turn(play, combatant.id, max(round_number, play.fight.round))
    if interrupted:
        play.settle(interrupted)


def pass_on(play: Play) -> None:
    """Whoever was acting has left, or sits out."""
    if any(map(play.rules.takes_turns, play.fight.in_order())):
        _end_turn(play)
        _begin_next_turn(play)


def end(play: Play) -> None:
    if play.fight.phase == "ended":
        raise _not_now(play.fight)
    _end_turn(play)
    for who in [who for who in play.fight.order if who in play.fight.begun]:
        _end_turn_of(play, who)  # One that was delayed or interrupted is still open.
    if result(play.fight) != "retreat":  # The players are told the result, and any other might give the charm away.
        charms.lift_the_secret(play)
    outcome = result(play.fight)
    as_seen = result(_without_the_hidden(play.fight)) if play.is_read else outcome
    play.emit(e.Ended(outcome, None if as_seen == outcome else as_seen))
    conditions.end_with_the_fight(play)
    for combatant in play.fight.present():
        if combatant.by_player:
            play.rules.end_fight(play, play.now(combatant))
            play.clear(
                combatant,
                *(condition.name for condition in play.now(combatant).conditions if condition.ends_with_the_fight),
            )
            play.expire(combatant, "fight")
            charms.tell_if_left_behind(play, play.now(combatant))


def _without_the_hidden(fight: Fight) -> Fight:
    in_view = fight.copy()
    in_view.order = [who for who in fight.order if not fight[who].hidden]
    in_view.roster = {who: member for who, member in fight.roster.items() if not member.hidden or who in fight.seen}
    return in_view


def result(fight: Fight) -> Result:
    party = [combatant for combatant in fight.in_order() if combatant.by_player]
    if not (fight.had_foes and party) or fight.both_stand():
        return "ended"
    if fight.standing("party"):
        return "victory"
    return "retreat" if any(member.is_character and member.status == "fled" for member in party) else "defeat"


def up_next(rules: Rules[Any], fight: Fight) -> Combatant | None:
    """Whom `next` would give the turn to, as far as can be told before any dice are rolled."""
    if fight.phase != "running":
        return None
    waiting = (who for who in _in_line(fight) if who not in fight.done and who != fight.active)
    next_round = () if fight.settings.get("initiative") == "each-round" else fight.order
    candidates = map(fight.roster.__getitem__, (*waiting, *next_round))
    return next((combatant for combatant in candidates if not combatant.benched and rules.takes_turns(combatant)), None)


def _in_line(fight: Fight) -> Sequence[int]:
    """This round's order: those who have delayed come last."""
    return [*(who for who in fight.order if who not in fight.delayed), *fight.delayed] if fight.delayed else fight.order


def turns_in(events: Iterable[e.Event]) -> list[Turn]:
    """The turns that these events began."""
    taken: list[Turn] = []
    for event in events:
        if isinstance(event, e.TurnBegan):
            taken.append(Turn(event.round, event.who, ()))
        elif isinstance(event, e.TurnEnded) and event.missed and taken:
            taken[-1] = taken[-1]._replace(missed=(*taken[-1].missed, event.who))
    return taken


def can_take(rules: Rules[Any], fight: Fight, turn: Turn) -> bool:
    return turn.who in fight.order and not fight[turn.who].benched and rules.takes_turns(fight[turn.who])


def _require_running(fight: Fight) -> None:
    if fight.phase != "running":
        raise _not_now(fight)


def _end_turn(play: Play) -> None:
    _end_turn_of(play, play.fight.active)


def _end_turn_of(play: Play, who: int | None) -> None:
    roster = play.fight.roster
    if who is None or who in play.fight.done:
        return
    play.end_exchange()
    for ability in play.rules.hooks(roster[who]).turn_ends:
        ability.turn_ends(play, roster[who])
    if roster[who].conditions:
        conditions.count_down(play, roster[who])
    play.emit(_turn_ended(who))
    play.settle()


def _begin_next_turn(play: Play, surprised: Collection[int] = ()) -> None:
    fight = play.fight
    if play.turns_taken:
        _begin_as_taken(play)
        return
    if fight.round and _begin_first_waiting(play, fight.round, fight.done):
        return
    _open_round(play)
    if not (
        _begin_first_waiting(play, fight.round + 1, (), surprised) or _begin_first_waiting(play, fight.round + 2, ())
    ):
        raise Refused("Nobody is left to take a turn.", advice="`end` finishes the fight.")


def _begin_as_taken(play: Play) -> None:
    """The turn goes to the next who once took it and still can. If none can, it goes on from where they stood."""
    fight, missed = play.fight, dict[int, None]()
    while play.turns_taken:
        turn = play.turns_taken.popleft()
        missed |= dict.fromkeys(who for who in turn.missed if who in fight.order)
        if can_take(play.rules, fight, turn):
            break
    if is_new_round := turn.round > fight.round:
        _open_round(play)
    if can_take(play.rules, fight, turn):
        _begin_turn(play, turn.who, max(turn.round, fight.round), missed)
    elif not _begin_first_waiting(play, max(turn.round, fight.round), () if is_new_round else fight.done, missed):
        _begin_next_turn(play)


def _open_round(play: Play) -> None:
    """Those who had no turn in the round that is over would have had it by now."""
    fight = play.fight
    if not fight.round:
        return
    for who in fight.delayed:
        _end_turn_of(play, who)  # They fell while they waited.
    for who in fight.roster.keys() - fight.begun - fight.done:
        conditions.end_those_awaiting(play, fight.roster[who])
    if fight.settings.get("initiative") == "each-round":
        roll_initiative(play, [combatant for combatant in fight.present() if combatant.by_player])


def _begin_first_waiting(play: Play, round_number: int, done: Collection[int], missing: Collection[int] = ()) -> bool:
    """False if nobody is waiting. Those who are `missing` lose their turn in this round."""
    fight, passed = play.fight, [who for who in play.fight.order if who in missing] if missing else []
    for who in _in_line(fight) if fight.delayed and round_number == fight.round else fight.order:
        if who in done or who in missing or fight.roster[who].benched:
            continue
        if play.rules.takes_turns(fight.roster[who]):
            _begin_turn(play, who, round_number, passed)
            return True
        passed.append(who)
    return False


def _begin_turn(play: Play, who: int, round_number: int, passed: Iterable[int] = ()) -> None:
    fight, roster = play.fight, play.fight.roster
    first_time = round_number != fight.round or who not in fight.begun
    was_delayed = who in fight.delayed and not first_time
    play.emit(_turn_began(who, round_number))
    if was_delayed:
        conditions.count_a_lost_turn(play, roster[who])
    for skipped in passed:
        if skipped != who:
            if skipped in fight.delayed and skipped not in fight.done:
                conditions.count_down(play, roster[skipped])
            play.emit(_turn_ended(skipped, missed=True))
            conditions.end_those_awaiting(play, roster[skipped])
    if first_time:
        conditions.end_those_awaiting(play, roster[who])
        for ability in play.rules.hooks(roster[who]).turn_begins:
            ability.turn_begins(play, roster[who])
    if play.is_read and roster[who].up and (name := play.rules.hindrance(roster[who])):
        shown = roster[who].named(name)
        play.tell(roster[who], f"cannot act: {name}.", secret=bool(shown and shown.secret))
    play.settle()
