"""How long the GM plays on for a cue, when no foe is up."""

from collections.abc import Iterator
from random import Random
from typing import Any, Protocol

from pf_tracker.dice import QuickDice
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.cues import Cue, watches_someone
from pf_tracker.fight.model import Condition, Fight
from pf_tracker.game.play import Play, Rules
from pf_tracker.game.tactics import Tactics

MOST_ROUNDS = 100
"""A fight that has gone on this long is one that nobody can win."""
_LONGEST_CHAIN = 4


class Commands(Protocol):
    """The command language, with a campaign's content. It must survive pickling."""

    def __call__(self, play: Play, line: str) -> None:
        """Carry out the line, or refuse it."""

    def table_brings_foes(self, name: str) -> bool:
        """Whether any roll on that random table can."""


def last_round_of_a_scene(fight: Fight, numbered: int) -> int:
    """`numbered` is the last round that any cue has named. Unless that is past the first, harm may end it instead."""
    if numbered > 1 or all(cue.moment != "each-round" for cue in fight.cues.values()):
        return numbered
    return MOST_ROUNDS if any(map(_ends_it_at_a_wound, fight.cues.values())) else 1


def _ends_it_at_a_wound(cue: Cue) -> bool:
    return watches_someone(cue) and cue.action == "do" and cue.text.lower() == "end"


def is_past_its_scene(fight: Fight, cue: Cue, numbered: int) -> bool:
    """Each round's cue stops with the scene, though the harm that it did may take more rounds to run out."""
    return cue.moment == "each-round" and not fight.had_foes and fight.round > last_round_of_a_scene(fight, numbered)


def harm_is_running_out(tactics: Tactics[Any], fight: Fight) -> bool:
    """Whether someone in the party is taking damage each turn from what will end by itself."""
    return any(map(tactics.passes_in_a_scene, _ongoing_harm(tactics, fight)))


def endless_in_a_scene(tactics: Tactics[Any], fight: Fight, has_a_length: bool) -> list[str]:
    """The names of conditions that would go on doing harm and, unless it has a length, each round's commands."""
    harm = [condition.name for condition in _ongoing_harm(tactics, fight) if not tactics.passes_in_a_scene(condition)]
    if has_a_length:
        return harm
    return [*harm, *(cue.text for cue in fight.cues.values() if cue.moment == "each-round" and cue.action == "do")]


def endless_waves(rules: Rules[Any], fight: Fight, commands: Commands | None) -> list[str]:
    """The commands of each round that would have gone on bringing foes."""
    each_round = (cue for cue in fight.cues.values() if cue.moment == "each-round" and cue.action == "do")
    if not commands or not fight.standing("party"):
        return []
    live = (cue for cue in each_round if cue.who is None or (cue.who in fight.order and fight[cue.who].up))
    return [cue.text for cue in live if _may_bring_foes(rules, fight, commands, cue.id)]


def _ongoing_harm(tactics: Tactics[Any], fight: Fight) -> Iterator[Condition]:
    return filter(tactics.harms, (condition for member in fight.standing("party") for condition in member.conditions))


def round_that_brings_foes(rules: Rules[Any], fight: Fight, commands: Commands | None) -> int:
    """The next in which a cue may bring some, or 0. Each round's cue is waited for only up to a numbered round's."""
    if not commands or fight.phase == "ended" or not fight.standing("party"):
        return 0
    coming = sorted((_round_of(fight, cue), cue.id) for cue in fight.cues.values() if cue.action == "do")
    return next((at for at, cue in coming if at and _may_bring_foes(rules, fight, commands, cue)), 0)


def last_numbered_round(fight: Fight) -> int:
    return max((cue.number for cue in fight.cues.values() if cue.moment == "round"), default=0)


def _round_of(fight: Fight, cue: Cue) -> int:
    """It is 0 for a cue that no round will bring."""
    if cue.id in fight.due:
        return max(1, fight.round)
    if cue.moment == "each-round":
        return fight.round + 1 if not fight.round or fight.round < last_numbered_round(fight) else 0
    return cue.number if cue.moment == "round" and cue.number > fight.round else 0


def _may_bring_foes(rules: Rules[Any], fight: Fight, commands: Commands, cue: int, depth: int = 1) -> bool:
    """It is tried on a copy, with dice of its own, and so is any cue that it sets."""
    scratch = Play(rules, fight, QuickDice(Random(0)))
    try:
        if cue not in fight.due:
            scratch.emit(e.CueDue(cue))
        commands(scratch, f"cue id={cue}")
        scratch.settle()
    except Refused:
        return False
    after = scratch.fight
    if {foe.id for foe in after.standing("foes")} - {foe.id for foe in fight.standing("foes")}:
        return True
    if any(commands.table_brings_foes(event.table) for event in scratch.events if isinstance(event, e.TableRolled)):
        return True
    later = (new for new in after.cues.values() if new.id not in fight.cues and new.action == "do")
    return depth < _LONGEST_CHAIN and any(
        _round_of(after, new) and _may_bring_foes(rules, after, commands, new.id, depth + 1) for new in later
    )
