"""How many of one foe make a fight hard, and how many make it deadly."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from pf_tracker.forecast.fights import Setup
from pf_tracker.forecast.figures import Figures, Forecast, Verdict, verdict_of
from pf_tracker.forecast.workers import Forecaster, batches_of
from pf_tracker.game.tactics import Style

MOST_FOES = 64

_CHECKPOINTS = (50, 100, 150, 200, 300, 400)
"""Numbers of fights. A count is played no further than the first at which its rank is clear."""
_HARD, _DEADLY = 1, 2
_RANKS = {"easy": 0, "fair": 0, "hard": _HARD}


def _rank(verdict: Verdict) -> int:
    return _RANKS.get(verdict, _DEADLY)


class Sizing(NamedTuple):
    tried: dict[int, Forecast]
    """By the number of foes."""

    def _fewest(self, rank: int) -> int | None:
        """A count is taken to be no milder than a smaller one, whatever the dice made of it."""
        ranks = ((count, _rank(forecast.overall.verdict)) for count, forecast in self.tried.items())
        return min((count for count, own in ranks if own >= rank), default=None)

    @property
    def fewest_hard(self) -> int | None:
        """Hard or worse."""
        return self._fewest(_HARD)

    @property
    def fewest_deadly(self) -> int | None:
        return self._fewest(_DEADLY)

    @property
    def turning_points(self) -> list[int]:
        """The counts on either side of each change of verdict, or the most that was tried if there is none."""
        edges = {count - less for count in (self.fewest_hard, self.fewest_deadly) if count for less in (0, 1)}
        return sorted(edges & self.tried.keys()) or [max(self.tried)]

    def next_to_try(self) -> int | None:
        """Double until it is hard, and halve the gap to the last that was not. Then the same for deadly."""
        for rank in (_HARD, _DEADLY):
            enough = self._fewest(rank)
            too_few = max((count for count in self.tried if enough is None or count < enough), default=0)
            if enough is None:
                return min(MOST_FOES, max(1, 2 * too_few)) if too_few < MOST_FOES else None
            if enough - too_few > 1:
                return (enough + too_few) // 2
        return None


def is_clear(figures: Figures) -> bool:
    """Whether more fights are unlikely to change its rank. So it is if all were won, and hardly anyone fell."""
    falls = figures.share(figures.with_a_fall)
    if figures.wins == figures.fights and not figures.with_someone_gone and falls < 0.25:
        return True
    fewest_wins, most_wins = figures.interval(figures.wins)
    fewest_deaths, most_deaths = figures.interval(figures.with_someone_gone)
    return _rank(verdict_of(most_wins, falls, fewest_deaths)) == _rank(verdict_of(fewest_wins, falls, most_deaths))


def size_up(
    forecaster: Forecaster,
    setup_with: Callable[[int], Setup],
    seed: int | None = None,
    style: Style | None = None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[Sizing]:
    """What is known after each count that is tried."""
    sizing = Sizing({})
    while count := sizing.next_to_try():
        setup, forecast = setup_with(count), Forecast()
        for start, stop in pairwise((0, *_CHECKPOINTS)):
            for _, (played,) in forecaster.play(batches_of(setup, stop, seed, style, start), cancelled):
                forecast += played
            if cancelled():
                return
            if is_clear(forecast.overall):
                break
        sizing = Sizing(sizing.tried | {count: forecast})
        yield sizing
