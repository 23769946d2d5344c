"""Joining and leaving: ids, tags, numbered names, and the party's way from fight to fight."""

from itertools import count
from string import ascii_lowercase

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight import turns
from pf_tracker.fight.game import Game, StatBlock
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.play import Play
from pf_tracker.text import as_name

_LONGEST_KIND = limits.NAME_LENGTH - len(f" {limits.COMBATANTS}")


def join(play: Play, combatant: Combatant) -> Combatant:
    fight = play.fight
    require_room(fight, 1)
    who = max(fight.roster, default=0) + 1
    play.emit(e.Joined(replace(combatant, id=who, tag=_free_tag(fight), name=free_name(fight, combatant.name))))
    turns.arrive(play, fight[who])
    return fight[who]


def add_foes(play: Play, block: StatBlock, copies: int, hidden: bool = False) -> None:
    require_room(play.fight, copies)
    for _ in range(copies):
        play.game.muster(play, block, lambda foe: _join_pack(play, replace(foe, hidden=hidden), copies > 1))


def _join_pack(play: Play, foe: Combatant, numbered: bool) -> Combatant:
    """A lone foe has no number until a second joins. Numbers never shift and are never reused."""
    fight = play.fight
    kind = as_name(foe.name)[:_LONGEST_KIND].rstrip()
    pack = [each for each in fight.roster.values() if each.kind.casefold() == kind.casefold()]
    taken = {each.name.casefold() for each in fight.present()}
    if pack:
        first = pack[0]
        kind, with_number = first.kind, f"{first.kind} {first.number}"
        was_lone = len(pack) == 1 and first.name == kind and first.id in fight.order
        if was_lone and with_number.casefold() not in taken:
            play.change(first, name=with_number)
    lowest = max((each.number for each in pack), default=0) + 1
    number = next(each for each in count(lowest) if f"{kind} {each}".casefold() not in taken)
    lone = not (pack or numbered or kind.casefold() in taken)
    return join(play, replace(foe, name=kind if lone else f"{kind} {number}", kind=kind, number=number))


def require_room(fight: Fight, more: int) -> None:
    if len(fight.order) + more > limits.COMBATANTS:
        raise Refused(f"A fight holds at most {limits.COMBATANTS:,} combatants.")


def free_name(fight: Fight, wanted: str, keeper: int | None = None) -> str:
    name = as_name(wanted)
    if any(who != keeper and fight[who].name.casefold() == name.casefold() for who in fight.order):
        raise Refused(f"There is already someone called {name}.")
    return name


def _free_tag(fight: Fight) -> str:
    """One letter while any is free, then `2a`, `2b`: digits first, so a letter always ends a tag."""
    if len(fight.roster) < len(ascii_lowercase):
        return ascii_lowercase[len(fight.roster)]
    taken = {fight[who].tag for who in fight.order}
    tags = (f"{lap if lap > 1 else ''}{letter}" for lap in count(1) for letter in ascii_lowercase)
    return next(tag for tag in tags if tag not in taken)


def remove(play: Play, combatants: list[Combatant]) -> None:
    was_acting = any(each.id == play.fight.active for each in combatants)
    for combatant in combatants:
        play.emit(e.Left(combatant.id))
    play.settle()
    if was_acting:
        turns.pass_on(play)


def bench(play: Play, character: Combatant, benched: bool) -> None:
    if character.benched == benched:
        raise Refused(f"{character.name} is already {'sitting out' if benched else 'in the fight'}.")
    play.change(character, benched=benched)
    if not benched:
        turns.arrive(play, play.now(character))
    elif character.id == play.fight.active:
        turns.pass_on(play)
        if character.id == play.fight.active:
            raise Refused(f"Nobody is left to take the turn from {character.name}. `end` finishes the fight.")


def leaving(game: Game, character: Combatant) -> Combatant:
    """A character as the next fight will find them."""
    lasting = tuple(replace(each, by=None) for each in character.conditions if each.rounds is None)
    status = "up" if character.status == "fled" else character.status
    return game.carry_over(replace(character, conditions=lasting, status=status, band=None, initiative=None))
