"""Joining and leaving: ids, tags, numbered names, sides, and the party's way from fight to fight."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from string import ascii_lowercase
from typing import Any, Literal

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.fight import cues
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Condition, Fight, Side
from pf_tracker.game import charms, conditions, turns
from pf_tracker.game.play import Place, Play, Rules
from pf_tracker.game.precedent import cue_kind, kind_of
from pf_tracker.monsters.stat_blocks import StatBlock, block_of
from pf_tracker.text import as_name, digest

_LONGEST_KIND = limits.NAME_LENGTH - len(f" {limits.COMBATANTS}")


def join(play: Play, combatant: Combatant) -> Combatant:
    fight = play.fight
    require_room(fight, 1)
    if not combatant.part_of:
        play.precedent.stand_in(kind_of(combatant))
    who = play.new_id(kind_of(combatant))
    if as_before := play.precedent.joined.get(who):
        keeps_the_sheet = as_before.is_character and not play.precedent.is_reworded
        combatant = as_before if keeps_the_sheet else combatant.but(lasting_id=as_before.lasting_id)
    combatant = combatant.but(id=who, tag=_free_tag(fight), name=free_name(fight, combatant.name))
    if combatant.side == "party" and not combatant.lasting_id:
        combatant = _with_lasting_id(fight, combatant)
    play.emit(e.Joined(combatant))
    turns.arrive(play, fight[who])
    if isinstance(combatant.sheet, StatBlock) and combatant.up:
        bring_cues(play, fight[who])
    return fight[who]


def new_lasting_id(fight: Fight, member: Combatant) -> str:
    return digest(fight.id, member.id)


def lasting_id_of(fight: Fight, member: Combatant) -> str:
    """One who joined among the foes has none yet, and goes by the one that the next fight will give them."""
    return member.lasting_id or new_lasting_id(fight, member)


def _with_lasting_id(fight: Fight, member: Combatant) -> Combatant:
    """It outlasts a fix of the step in which they joined. A foe has none until it is won over."""
    return member.but(lasting_id=new_lasting_id(fight, member))


def join_party(play: Play, party: Iterable[Combatant]) -> None:
    """Bring in those that `carried` gave. Parts stay with their bodies."""
    ids: dict[int | None, int] = {}
    for member in party:
        ids[member.id] = join(play, member.but(part_of=ids.get(member.part_of))).id
    play.settle()


def seat_party(play: Play, party: Sequence[Combatant]) -> None:
    """Make these the fight's party. Whoever was here keeps their id, tag and place, so all that was prepared holds."""
    fight, order = play.fight, list(play.fight.order)
    seats = _seats(fight, party)
    ids: dict[int | None, int] = {who: seat.id for who, seat in seats.items()}

    def seated(member: Combatant) -> Combatant:
        seat = seats[member.id]
        member = member.but(name=seat.name) if seat.as_if_alone().name == member.name else member
        member = member.but(marks=(*member.marks, *(mark for mark in seat.marks if mark.lasts == "fight")))
        return member.but(
            id=seat.id, tag=seat.tag, band=seat.band, initiative=seat.initiative, part_of=ids.get(member.part_of)
        )

    unchanged = {seats[member.id].id for member in party if member.id in seats and seated(member) == seats[member.id]}
    for member in fight.party():
        if member.id not in unchanged:
            play.emit(e.Left(member.id))
    for member in party:
        if member.id not in seats:
            _free_the_name(play, member.name)
            ids[member.id] = join(play, member.but(part_of=ids.get(member.part_of))).id
        elif ids[member.id] not in fight.order:
            _free_the_name(play, member.name)
            _rejoin(play, seated(member))
    order = [who for who in dict.fromkeys((*order, *fight.order)) if who in fight.order]
    for index, who in enumerate(order):
        if fight.order[index] != who:
            play.emit(e.Placed(who, fight[who].band, fight[who].initiative, fight.order[index]))
    play.settle()


def _seats(fight: Fight, party: Sequence[Combatant]) -> dict[int, Combatant]:
    """By each one's id in `party`, who they are in this fight. Someone made afresh takes the seat of their namesake."""
    known = {member.lasting_id: member for member in (*fight.roster.values(), *fight.party()) if member.stays}
    seats = {member.id: known[member.lasting_id] for member in party if member.lasting_id in known}
    taken = {seat.id for seat in seats.values()}
    free = {member.name: member for member in fight.party() if member.id not in taken}
    return {member.id: free[member.name] for member in party if member.name in free} | seats


def _free_the_name(play: Play, name: str) -> None:
    for other in play.fight.present():
        if other.name.casefold() == name.casefold():
            ending = f" ({other.tag})"
            play.change(other, name=other.name[: limits.NAME_LENGTH - len(ending)] + ending)


def _rejoin(play: Play, combatant: Combatant) -> None:
    """Join as once before, under the same id. Only a tag or a number that is now another's is changed."""
    fight = play.fight
    names, tags = {combatant.name.casefold() for combatant in fight.present()}, {other.tag for other in fight.present()}
    if combatant.tag in tags:
        combatant = combatant.but(tag=_free_tag(fight))
    if combatant.kind and combatant.name.casefold() in names:
        number = next(
            number for number in count(combatant.number + 1) if f"{combatant.kind} {number}".casefold() not in names
        )
        combatant = combatant.but(name=f"{combatant.kind} {number}", number=number)
    free_name(fight, combatant.name)
    play.emit(e.Joined(combatant))


def add_monsters(
    play: Play, block: StatBlock, copies: int, side: Side = "foes", hidden: bool = False, guest: bool = False
) -> None:
    def enter(monster: Combatant) -> Combatant:
        band = monster.band if side == "foes" else None
        return join_pack(play, monster.but(side=side, hidden=hidden, guest=guest, band=band), copies > 1)

    require_room(play.fight, copies)
    with play.bringing(block.name):
        for _ in range(copies):
            play.rules.sheets.muster(play, block, enter)


def _as_written(cue: cues.Cue) -> tuple[cues.Moment, int, str, str, str]:
    return cue.moment, cue.number, cue.action, cue.text, cue.aside


def bring_cues(play: Play, monster: Combatant, before: Sequence[str] = ()) -> None:
    """Make its cues those of its stat block, which had `before`. One about all the foes comes once for a pack."""
    wanted = block_of(monster).cues
    gone = {_as_written(cues.read_cue(text)) for text in before if text not in wanted}
    for cue in play.fight.cues.values() if gone else ():
        if cue.own and cue.who == monster.id and _as_written(cue) in gone:
            play.emit(e.CueClosed(cue.id, cue.text, withdrawn=True))
    for cue in (cues.read_cue(text) for text in wanted if text not in before):
        alike = (other for other in play.fight.cues.values() if _as_written(other) == _as_written(cue))
        if cue.moment not in ("half-down", "first-down") or not any(alike):
            brought = _brought_by(monster, cue)
            play.emit(e.CueSet(replace(brought, id=play.new_id(cue_kind(brought)))))


def join_pack(play: Play, monster: Combatant, numbered: bool) -> Combatant:
    """A lone one has no number until a second joins. Numbers never shift and are never reused."""
    fight = play.fight
    kind = as_name(monster.name)[:_LONGEST_KIND].rstrip()
    pack = [combatant for combatant in fight.roster.values() if combatant.kind.casefold() == kind.casefold()]
    taken = {combatant.name.casefold() for combatant in fight.present()}
    if pack:
        first = pack[0]
        kind, with_number = first.kind, f"{first.kind} {first.number}"
        was_lone = len(pack) == 1 and first.name == kind and first.id in fight.order
        if was_lone and with_number.casefold() not in taken:
            play.change(first, name=with_number)
    lowest = max((member.number for member in pack), default=0) + 1
    number = next(number for number in count(lowest) if f"{kind} {number}".casefold() not in taken)
    lone = not (pack or numbered or kind.casefold() in taken)
    return join(play, monster.but(name=kind if lone else f"{kind} {number}", kind=kind, number=number))


def names_when_alone(kinds: Sequence[str]) -> list[str]:
    """What monsters of these kinds would be called if they joined, in this order, a fight that had no others."""
    totals, seen = Counter(kinds), Counter[str]()
    names = []
    for kind in kinds:
        seen[kind] += 1
        names.append(f"{kind} {seen[kind]}" if totals[kind] > 1 else kind)
    return names


def require_room(fight: Fight, more: int) -> None:
    if len(fight.order) + more > limits.COMBATANTS:
        raise Refused(f"A fight holds at most {limits.COMBATANTS:,} combatants.")


def free_name(fight: Fight, wanted: str, keeper: int | None = None) -> str:
    name = as_name(wanted)
    if any(who != keeper and fight[who].name.casefold() == name.casefold() for who in fight.order):
        raise Refused(f"There is already someone called {name}.", field="name")
    return name


def _free_tag(fight: Fight) -> str:
    """One letter while any is unused, then any that is free, then `2a`, `2b`: a letter always ends a tag."""
    few = len(fight.roster) < len(ascii_lowercase)
    taken = {fight[who].tag for who in (fight.roster if few else fight.order)}
    tags = (f"{lap if lap > 1 else ''}{letter}" for lap in count(1) for letter in ascii_lowercase)
    return next(tag for tag in tags if tag not in taken)


def with_parts(fight: Fight, bodies: Iterable[Combatant]) -> list[Combatant]:
    named = {body.id for body in bodies}
    return [combatant for combatant in fight.present() if combatant.id in named or combatant.part_of in named]


def change_side(play: Play, combatants: Iterable[Combatant], side: Side) -> None:
    """They keep their place in the order. Before the start, a monster's place waits to be rolled for its new side."""
    turned = with_parts(play.fight, combatants)
    for combatant, as_known in zip(turned, list(map(play.fight.known_side, turned)), strict=True):
        charms.leave_no_way_back(play, combatant)
        crosses = side != combatant.side or side != as_known
        if crosses or side != combatant.own_side:
            play.emit(e.Changed(combatant.id, side=side, audience="secret" if side == as_known else "gm"))
        if crosses and play.fight.phase == "setup" and combatant.band and not combatant.is_character:
            turns.seat(play, play.now(combatant), Place())


def withdraw(play: Play, combatants: Sequence[Combatant], status: Literal["fled", "surrendered"]) -> None:
    """Those who are up flee or surrender, and the rest stay as they are. Whoever gives up frees their charmed."""
    deed = "flee" if status == "fled" else "surrender"
    if not any(combatant.up for combatant in combatants):
        who = combatants[0]
        raise Refused(f"None of them can {deed}." if combatants[1:] else f"{who.name} {who.state} and cannot {deed}.")
    if status == "surrendered":
        giving_up = {combatant.id for combatant in combatants if combatant.up}
        charms.free_on_surrender(play, giving_up, play.fight.known_side(combatants[0]))
        combatants = [one for one in combatants if play.now(one).side == one.side]
    for combatant in combatants:
        if combatant.up:
            play.set_status(combatant, status)
        elif combatant.by_player and not combatant.has_withdrawn:
            play.tell(combatant, f"is {combatant.status} and cannot {deed}.")


def remove(play: Play, combatants: list[Combatant]) -> None:
    was_acting = any(combatant.id == play.fight.active for combatant in combatants)
    for combatant in combatants:
        conditions.hand_on_the_wait(play, combatant)
        play.emit(e.Left(combatant.id))
    play.settle()
    if was_acting:
        turns.pass_on(play)


def bench(play: Play, member: Combatant, benched: bool) -> None:
    if member.benched == benched:
        raise Refused(f"{member.name} is already {'sitting out' if benched else 'in the fight'}.")
    play.change(member, benched=benched)
    if not benched:
        turns.arrive(play, play.now(member))
    elif member.id == play.fight.active:
        turns.pass_on(play)
        if member.id == play.fight.active:
            raise Refused(f"Nobody is left to take the turn from {member.name}.", advice="`end` finishes the fight.")


def carried(rules: Rules[Any], fight: Fight) -> list[Combatant]:
    """The party as the next fight will find it."""
    party: dict[str, Combatant] = {}
    kinds = Counter((member.kind or member.name).casefold() for member in fight.party())
    for member in fight.party():
        if kinds[member.kind.casefold()] == 1:
            member = member.as_if_alone()
        if not member.lasting_id or member.lasting_id in party:
            member = _with_lasting_id(fight, member)
        party[member.lasting_id] = _leaving(fight, rules.carry_over(member))
    return list(party.values())


def _leaving(fight: Fight, member: Combatant) -> Combatant:
    def parted(condition: Condition) -> Condition:
        rating = condition.rating if condition.by is None else fight[condition.by].sheet.rating
        return replace(condition, by=None, rating=rating)

    return member.but(
        side="party",
        status="up" if member.has_withdrawn else member.status,
        band=None,
        initiative=None,
        conditions=tuple(parted(condition) for condition in member.conditions if not condition.ends_with_the_fight),
        marks=tuple(mark for mark in member.marks if mark.lasts in ("day", "lasting")),
        resources=member.resources | (member.sheet.gauges if isinstance(member.sheet, StatBlock) else {}),
    )


def _brought_by(monster: Combatant, cue: cues.Cue) -> cues.Cue:
    """A cue of its stat block, as the fight holds it."""
    itself = {"self": monster.id}
    mentions, aside_mentions = cues.mentions_in(cue.text, itself), cues.mentions_in(cue.aside, itself)
    return replace(cue, who=monster.id, called=monster.kind, own=True, mentions=mentions, aside_mentions=aside_mentions)
