"""A whole fight's log, read from the newest entry back, so that a long fight costs no more than a short one."""

from collections.abc import Iterator

from pf_tracker.fight import events as e
from pf_tracker.fight.fold import evolve
from pf_tracker.fight.history import History
from pf_tracker.fight.steps import Step
from pf_tracker.game.ruleset import Game
from pf_tracker.text import listed
from pf_tracker.views.log.entry import Entry, entries

_STEPS_AT_A_TIME = 16
_MOST_TURNS_FOLDED = 12
"""It bounds the steps that are read to fill one line."""


class Log:
    """Keep one for as long as a fight is on show: it remembers the entries that it has written."""

    def __init__(self) -> None:
        self._line: tuple[Game, History, int] | None = None
        self._written: dict[int, tuple[Step, list[Entry]]] = {}
        """Each with its step, since one that was withdrawn or forgotten leaves its place on the line to another."""

    def backwards(self, game: Game, history: History) -> Iterator[tuple[int, Entry]]:
        """Each entry with the position after its step. Turns in which nothing happened are folded together."""
        empty: list[tuple[int, Entry]] = []
        follows_a_heading = False
        for position, entry in self._all_backwards(game, history):
            is_empty = follows_a_heading and entry.turn is not None
            if empty and not (is_empty and _can_fold(entry, empty)):
                yield _folded(history, empty)
                empty = []
            if is_empty:
                empty.append((position, entry))
            else:
                yield position, entry
            follows_a_heading = entry.kind == "turn"
        if empty:
            yield _folded(history, empty)

    def of_step(self, game: Game, history: History, position: int) -> list[Entry]:
        """The entries of the step that leads to that position."""
        if self._line != (line := (game, history, history.line.number)):
            self._line, self._written = line, {}
        if position not in self._written or self._written[position][0] is not history.steps[position - 1]:
            self._write_up_to(game, history, position)
        return self._written[position][1]

    def _all_backwards(self, game: Game, history: History) -> Iterator[tuple[int, Entry]]:
        """Only the newest step's traits are still worth a line."""
        for position in range(history.position, 0, -1):
            if not history.amended(position - 1, history.position):
                for entry in reversed(self.of_step(game, history, position)):
                    if entry.kind != "trait" or position == history.position:
                        yield position, entry

    def _write_up_to(self, game: Game, history: History, position: int) -> None:
        """Each is written from the fight as its step left it, and one pass gives several such states."""
        if position == history.position:
            step = history.steps[position - 1]
            self._written[position] = step, entries(game, history.fight, step)
            return
        start = history.origin(max(0, position - _STEPS_AT_A_TIME))
        fight = history.at(start).copy()
        for index in range(start, position):
            if not history.amended(index, position):
                for event in history.steps[index].events:
                    evolve(fight, event)
                self._written[index + 1] = history.steps[index], entries(game, fight, history.steps[index])


def _can_fold(entry: Entry, later: list[tuple[int, Entry]]) -> bool:
    return len(later) < _MOST_TURNS_FOLDED and _turn(entry).round == _turn(later[0][1]).round


def _turn(heading: Entry) -> e.TurnBegan:
    assert heading.turn is not None
    return heading.turn


def _folded(history: History, newest_first: list[tuple[int, Entry]]) -> tuple[int, Entry]:
    headings = [entry for _, entry in reversed(newest_first)]
    names = listed((history.fight[_turn(heading).who].name for heading in headings), 3)
    working = tuple(line for heading in headings for line in heading.working)
    result = f"Round {_turn(headings[0]).round} · {names}: no action"
    return newest_first[0][0], Entry("turn", result, "quiet", working=working)
