"""Where the campaign stands between fights, for the GM alone: what was played, and what is left to see to."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.summary import Summary
from pf_tracker.game import picking
from pf_tracker.game.ruleset import Game
from pf_tracker.text import counted
from pf_tracker.views.game_time import running_out, time_text

_SMALLEST_DIE = 4
_OUTCOMES = {"running": "unfinished", "ended": ""}


class Point(NamedTuple):
    text: str
    command: str = ""
    """What sees to it."""


class Matter(NamedTuple):
    """Points of one kind, the one that matters most first."""

    label: str
    points: Sequence[Point]
    pressing: bool = False
    weight: int = 2
    """Its share of the room, if there is too little. What the party's cards show too has less.

    With 0 it has one row, however much room there is.
    """


def heading(began: datetime | None) -> str:
    """`began` is when the last evening did, if that is over."""
    day = began and began.astimezone()
    return f"Last time · {day:%a} {day.day} {day:%b}" if day else "This evening"


def in_full(title: str, matters: Sequence[Matter]) -> str:
    lines = [f"{matter.label}: {point.text}" for matter in matters for point in matter.points]
    return "\n".join([title, *lines]) if lines else "There is nothing to tell yet."


def next_up(steps: Sequence[str]) -> Matter:
    return Matter(
        "Next",
        [Point(f"then {name}") if place else Point(name, "onward") for place, name in enumerate(steps)],
        weight=16,
    )


def played(evening: Sequence[tuple[str, Summary]]) -> Matter:
    """`evening` has each fight's name and summary, in the order of play."""
    return Matter("Played", [Point(_how_it_went(name, summary), "fights") for name, summary in reversed(evening)])


def _how_it_went(name: str, summary: Summary) -> str:
    outcome = _OUTCOMES.get(summary.outcome, summary.outcome)
    details = ", ".join(filter(None, [*summary.foes, counted(summary.rounds, "round") if summary.rounds else ""]))
    return (f"{outcome.capitalize()}: " if outcome else "") + name + (f" ({details})" if details else "")


def not_taken(treasure: Sequence[str]) -> Matter:
    return Matter("Untaken", [Point(words) for words in treasure])


def pinned(notes: Sequence[str]) -> Matter:
    return Matter("Pinned", [Point(note) for note in reversed(notes)], pressing=True, weight=8)


def latest(notes: Sequence[str]) -> Matter:
    """Here and in `pinned`, the notes come oldest first."""
    return Matter("Notes", [Point(note) for note in reversed(notes)], weight=4)


def game_time(fight: Fight) -> Matter:
    return Matter("Time", [Point(text) for text in (time_text(fight), *running_out(fight)) if text])


def loose_ends(game: Game, fight: Fight) -> list[Matter]:
    """What the living members of the party are running out of, owe, and have yet to choose."""
    party = [member for member in fight.party() if member.status != "dead"]
    return [
        Matter("Low", [point for member in party for point in _worn(member)], pressing=True, weight=1),
        Matter("Debts", [point for member in party for point in _debts(game, member)], pressing=True, weight=1),
        Matter("Picks", [point for member in party for point in _picks(game, member)], weight=0),
    ]


def _worn(member: Combatant) -> Iterator[Point]:
    """A Use Die that is spent, or has worn down to its last step."""
    dice = member.use_dice.items()
    if low := [f"{name} {die}" for name, die in dice if die.sides <= _SMALLEST_DIE and die.sides < die.full]:
        yield Point(f"{member.name}: {', '.join(low)}", "between")


def _debts(game: Game, member: Combatant) -> Iterator[Point]:
    for name, gauge in member.resources.items():
        if gauge.value < 0:
            yield Point(f"{member.name} {game.presentation.meter(name, gauge).text}")


def _picks(game: Game, member: Combatant) -> Iterator[Point]:
    for option in picking.options(game.sheets, member):
        yield Point(f"{member.name}: {option.note}", option.command)
