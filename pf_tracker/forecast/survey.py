"""The verdicts of many encounters, each from no more fights than it takes to settle it."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from pf_tracker.forecast.fights import Setup
from pf_tracker.forecast.figures import Figures, Verdict
from pf_tracker.forecast.workers import FIGHTS, Forecaster, Unplayable, batches_of

Key = TypeVar("Key", bound=Hashable)

_SKETCH, _SOON = 80, 240
"""Numbers of fights: enough to tell a close call, and enough to settle any other."""
_CHECKPOINTS = (10, 30, _SKETCH, 140, _SOON, 400, 640, FIGHTS)


class Call(NamedTuple):
    """What is known of one encounter, from the first fights of its full forecast."""

    figures: Figures
    verdict: Verdict | None
    """None if it cannot be played."""
    is_close: bool = False
    is_final: bool = True
    """One that stays too close to call is played in full."""

    @classmethod
    def of(cls, figures: Figures) -> "Call":
        is_final = figures.fights >= FIGHTS or figures.is_clear_enough_to_stop
        return cls(figures, figures.verdict, bool(figures.could_be), is_final)

    @property
    def can_wait(self) -> bool:
        """Whether it is settled, or so close that it will take many more fights."""
        figures = self.figures
        return self.is_final or (figures.fights >= _SKETCH and not figures.would_be_clear_after(_SOON))


def survey(
    forecaster: Forecaster,
    setups: Mapping[Key, Setup],
    known: Mapping[Key, Call],
    seed: int,
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[dict[Key, Call]]:
    """It goes on from what is `known`. Those with the fewest fights go first, but close calls go last."""
    calls, keys = dict(known), {id(setup): key for key, setup in setups.items()}
    while not cancelled():
        open_calls = {key: calls.get(key) for key in setups if key not in calls or not calls[key].is_final}
        if not open_calls:
            return
        pressing = {key: call for key, call in open_calls.items() if not (call and call.can_wait)}
        totals = {key: call.figures if call else Figures() for key, call in (pressing or open_calls).items()}
        fewest = min(figures.fights for figures in totals.values())
        stop = next(checkpoint for checkpoint in _CHECKPOINTS if checkpoint > fewest)
        in_turn = sorted(totals, key=lambda key: totals[key].fights)
        batches = [batch for key in in_turn for batch in batches_of(setups[key], stop, seed, start=totals[key].fights)]
        try:
            for batch, (forecast,) in forecaster.play(batches, cancelled):
                key = keys[id(batch.setup)]
                totals[key] += forecast.overall
                if totals[key].fights == stop:
                    calls = calls | {key: Call.of(totals[key])}
                yield calls  # Even unchanged, since the screen skips results that come close together.
        except Unplayable as refusal:
            yield (calls := calls | {keys[id(refusal.batch.setup)]: Call(Figures(), None)})
