"""The party's chance of winning at each step of a fight that has been played, and the step where it turned."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.forecast.fights import Setup
from pf_tracker.forecast.figures import Figures
from pf_tracker.forecast.waiting import Commands, round_that_brings_foes
from pf_tracker.forecast.workers import STEADY_SEED, Forecaster, batches_of
from pf_tracker.game import turns

_MOST_POINTS, _POINTS_IN_A_CLOSER_LOOK = 48, 6
_SKETCH, _FULL = 16, 160
"""Fights for each point."""
_MOST_COMBATANTS_A_POINT = 4_000
_LEAST_SWING = 0.1
_NO_NEWS = (e.TurnBegan, e.TurnEnded, e.Noted, e.Marked, e.Told, e.CalledFor)


class Swing(NamedTuple):
    start: int
    stop: int
    before: float
    after: float


class Chances(NamedTuple):
    points: Sequence[tuple[int, float]]
    """Positions in order, each with its chance."""

    def at(self, position: int) -> float | None:
        """As at the last point up to there."""
        index = bisect_right(self.points, (position, 2.0))
        return self.points[index - 1][1] if index else None

    @property
    def turn(self) -> Swing | None:
        """The greatest toward how the fight ended, or now leans. None if it was never in doubt."""
        swings = [Swing(first[0], second[0], first[1], second[1]) for first, second in pairwise(self.points)]
        toward = 1 if swings and swings[-1].after >= 0.5 else -1
        greatest = max(swings, key=lambda swing: toward * (swing.after - swing.before), default=None)
        return greatest if greatest and toward * (greatest.after - greatest.before) >= _LEAST_SWING else None


def _evenly(positions: Sequence[int], most: int) -> list[int]:
    """With the first and the last."""
    if len(positions) <= most:
        return list(positions)
    return [positions[index * (len(positions) - 1) // (most - 1)] for index in range(most)]


def _eventful(history: History, start: int) -> list[int]:
    """The positions after which the chance may be another."""
    steps = enumerate(history.steps[start : history.position], start + 1)
    return [start, *(at for at, step in steps if not all(isinstance(event, _NO_NEWS) for event in step.events))]


def chart(
    forecaster: Forecaster,
    history: History,
    start: int,
    commands: Commands,
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[Chances]:
    """A rough line, a better one, and then a closer look at the turn until it is down to one step.

    Every point is played with the same seeds, so that a fight is always drawn the same.
    """
    known: dict[int, float] = {}

    def work_out(positions: Sequence[int], fights: int) -> Iterator[Chances]:
        setups: dict[int, Setup] = {}
        for position in positions:
            so_far = history.up_to(position)
            is_open = so_far.fight.both_stand() or round_that_brings_foes(forecaster.game.rules, so_far.fight, commands)
            if is_open and so_far.fight.phase != "ended":
                setups[position] = Setup.of(forecaster.game, so_far, commands)
            elif (result := so_far.fight.result or turns.result(so_far.fight)) != "ended" and so_far.fight.round:
                known[position] = float(result == "victory")
        place = {id(setup): position for position, setup in setups.items()}
        wanted = {
            at: max(2, min(fights, _MOST_COMBATANTS_A_POINT // len(setup.fight.order))) for at, setup in setups.items()
        }
        batches = (batch for at, setup in setups.items() for batch in batches_of(setup, wanted[at], STEADY_SEED))
        totals: dict[int, Figures] = defaultdict(Figures)
        for batch, (forecast,) in forecaster.play(batches, cancelled):
            position = place[id(batch.setup)]
            totals[position] += forecast.overall
            if totals[position].fights == wanted[position]:
                known[position] = totals[position].share(totals[position].wins)
                yield Chances(sorted(known.items()))
        yield Chances(sorted(known.items()))

    eventful = _eventful(history, start)
    for fights in (_SKETCH, _FULL):
        yield from work_out(_evenly(eventful, _MOST_POINTS), fights)
    tried = set(_evenly(eventful, _MOST_POINTS))
    while not cancelled() and (turn := Chances(sorted(known.items())).turn):
        between = [at for at in eventful if turn.start < at < turn.stop and at not in tried]
        if not (closer := _evenly(between, _POINTS_IN_A_CLOSER_LOOK)):
            break
        tried.update(closer)
        yield from work_out(closer, _FULL)
