"""How many of one foe make a fight hard, and how many make it deadly.

Each of the two edges is found by bisecting on a handful of fights at a time. A handful can mislead, so an edge lies
where all the fights so far put it, and the next are played beside it. It moves until it is settled.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from attrs import Factory, frozen

from pf_tracker.forecast.batches import Batch
from pf_tracker.forecast.fights import Setup
from pf_tracker.forecast.figures import FAIR, HARD, Figures, Forecast, Limits
from pf_tracker.forecast.workers import Forecaster, first_trial
from pf_tracker.game.tactics import Style

MOST_FOES = 64

EDGES = (FAIR, HARD)
"""The limits past which a fight is hard, and deadly."""

_FIRST_LOOK, _LATER_LOOK, _FEWEST_SHOWN = 2, 10, 20
"""Numbers of fights. They are even, so that the foes' two styles are played equally often."""
_NEAR = 0.1
"""As a share of the count. Such counts differ so little that the fights of one speak for the others."""
_FIGHTS_FOR_EACH_FOE, _MORE_IF_CLOSE, _MOST_FIGHTS = 8, 100, 320
"""Near an edge. The more foes there are, the less one more of them changes, and the more fights it takes to see."""
_CLEAR = 1.4
"""In standard errors."""


def _excess(figures: Figures, limits: Limits) -> float:
    """How far beyond the limits the fights went, or within them if negative, in standard deviations of one fight."""
    wins, deaths = figures.share(figures.got_through), figures.share(figures.with_someone_gone)
    least_wins, most_deaths = limits
    distance = max(
        (least_wins - wins) / sqrt(least_wins * (1 - least_wins)),
        (deaths - most_deaths) / sqrt(most_deaths * (1 - most_deaths)),
    )
    return min(distance, -1e-9) if limits.allow(wins, deaths) else max(distance, 1e-9)


def _clarity(figures: Figures, limits: Limits) -> float:
    """How far from the limits the fights went, in standard errors."""
    return abs(_excess(figures, limits)) * sqrt(figures.fights)


class Edge(NamedTuple):
    """Two counts with none tried between them."""

    too_few: int
    """It is 0 if one foe may be enough."""
    enough: int | None


@frozen(eq=False)
class Sizing:
    tried: dict[int, Forecast] = Factory(dict)
    """By the number of foes."""
    _overall: dict[int, Figures] = Factory(dict)
    """Each forecast's, kept so that it is not added up again at every look."""

    def with_more(self, count: int, played: Forecast) -> "Sizing":
        forecast = self.tried.get(count, Forecast()) + played
        return Sizing(self.tried | {count: forecast}, self._overall | {count: forecast.overall})

    def _edge(self, limits: Limits) -> Edge:
        """Where the fights below fall furthest within the limits, and so those above go furthest beyond them."""
        counts = sorted(self.tried)
        weights = (self._overall[count].fights * _excess(self._overall[count], limits) for count in counts)
        totals = list(accumulate(weights, initial=0.0))
        place = totals.index(min(totals))
        return Edge(counts[place - 1] if place else 0, counts[place] if place < len(counts) else None)

    @property
    def fewest_hard(self) -> int | None:
        """Hard or worse."""
        return self._edge(FAIR).enough

    @property
    def fewest_deadly(self) -> int | None:
        return self._edge(HARD).enough

    @property
    def turning_points(self) -> list[int]:
        """The counts on either side of each change of verdict, or the most that was tried if there is none."""
        edges = {count - less for count in (self.fewest_hard, self.fewest_deadly) if count for less in (0, 1)}
        return sorted(edges & self.tried.keys()) or [max(self.tried)]

    @property
    def close_calls(self) -> list[int]:
        """The counts beside an edge that were still not clearly on their side of it when the search gave up."""
        sides = ((limits, self._beside(self._edge(limits))) for limits in EDGES)
        close = {count for limits, beside in sides for count in beside if _clarity(beside[count], limits) < _CLEAR}
        return sorted(close.intersection(self.turning_points))

    def _beside(self, edge: Edge) -> dict[int, Figures]:
        return {count: self._overall[count] for count in edge if count}

    def next_to_try(self) -> dict[int, range]:
        """Counts, each with the numbers of the fights to play. There are none once both edges are settled."""
        wanted = {}
        for count in filter(None, map(self._next_for, EDGES)):
            played = self._overall[count].fights if count in self.tried else 0
            wanted[count] = range(played, played + (_LATER_LOOK if played else _FIRST_LOOK))
        return wanted

    def _next_for(self, limits: Limits) -> int | None:
        too_few, enough = edge = self._edge(limits)
        if enough is None and too_few < MOST_FOES:
            return min(MOST_FOES, max(1, 2 * too_few))
        if enough and enough - too_few > 1:
            return (enough + too_few) // 2
        sides = self._beside(edge)
        least_clear = min(sides, key=lambda count: _clarity(sides[count], limits))
        wanted = _FIGHTS_FOR_EACH_FOE * too_few if enough else 0
        if _clarity(sides[least_clear], limits) < _CLEAR:
            wanted += _MORE_IF_CLOSE
        near = (count for count in self.tried if count in sides or abs(count - too_few - 0.5) < _NEAR * too_few)
        if sum(self._overall[count].fights for count in near) < min(wanted, _MOST_FIGHTS):
            return least_clear
        return next((count for count, side in sides.items() if side.fights < _FEWEST_SHOWN), None)


def size_up(
    forecaster: Forecaster,
    setup_with: Callable[[int], Setup],
    seed: int | None = None,
    style: Style | None = None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[Sizing]:
    """What is known after each look. Every count meets the same dice."""
    sizing, setup_with, dice = Sizing(), cache(setup_with), first_trial(seed)
    while wanted := sizing.next_to_try():
        counts = {id(setup_with(count)): count for count in wanted}
        batches = [Batch(setup_with(count), numbers, dice, style) for count, numbers in wanted.items()]
        for batch, (played,) in forecaster.play(batches, cancelled):
            sizing = sizing.with_more(counts[id(batch.setup)], played)
        if cancelled():
            return
        yield sizing
