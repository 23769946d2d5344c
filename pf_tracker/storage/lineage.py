"""What a fight's steps say of its place in the party's line."""

from attrs import evolve as replace

from pf_tracker.fight import events as e
from pf_tracker.fight.game_time import Clock
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.step_index import has_verb
from pf_tracker.fight.steps import PARTY_ARRIVES, Step
from pf_tracker.storage.header import Header, Lineage, Marks, Source
from pf_tracker.text import digest

REMEMBERED = 50
"""How many earlier states of the party, and how many moves, a header names."""


def arrived_at(history: History) -> int:
    """The position just after the party last arrived, or 0."""
    return max(history.places_of(has_verb(PARTY_ARRIVES)), default=-1) + 1


def last_arrival(history: History) -> Step | None:
    return history.steps[position - 1] if (position := arrived_at(history)) else None


def source_of(arrival: Step) -> Source:
    return next((Source(event.fight, event.mark) for event in arrival.events if type(event) is e.Arrived), Source())


def _unplaced(fight: Fight) -> list[Combatant]:
    """Less what merely setting up the fight does to them."""
    return [
        member.as_if_alone().but(
            band=None, initiative=None, marks=tuple(mark for mark in member.marks if mark.lasts != "fight")
        )
        for member in fight.party()
    ]


def _travels(fight: Fight) -> tuple[object, ...]:
    """What goes with the party besides its members. Until there is any, it adds nothing to a mark."""
    return (fight.clock, fight.wandering_table) if fight.clock != Clock() or fight.wandering_table else ()


def was_played(history: History) -> bool:
    """A party that has died out or left is a party too, so those who were removed count."""
    if not (position := arrived_at(history)):
        return any(combatant.stays for combatant in history.fight.roster.values())
    if history.fight.phase != "setup":
        return True
    now, then = history.fight, history.at(position)
    return _unplaced(now) != _unplaced(then) or _travels(now) != _travels(then)


def mark_of(header: Header, party: Lineage, fight: Fight) -> str:
    return digest(header.id, party.took and party.took.mark, party.choice, _unplaced(fight), *_travels(fight))


def lineage_of(header: Header, history: History, took: Source | None) -> Lineage:
    """A choice lapses when the party arrives afresh."""
    choice = header.party.choice if took == header.party.took else ""
    party = replace(header.party, took=took, choice=choice, played=bool(choice) or was_played(history))
    mark, inherited = mark_of(header, party, history.fight), party.inherited
    return replace(party, mark=inherited.mark if inherited and inherited.stands_for == mark else mark)


def offered(header: Header) -> Source:
    """The party that a next fight would get from this one."""
    party, took = header.party, header.party.took
    if took and not party.played:
        return took
    before = (*([took.mark] if took else ()), *party.sets_aside, *(took.before if took else ()))
    return Source(
        header.id,
        party.mark,
        header.saved,
        header.writer,
        Marks(list(filter(None, dict.fromkeys(before)))[:REMEMBERED]),
    )
