"""Finding the few steps of one kind in a long fight, without reading every step at every save."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from pf_tracker.fight.steps import Step

StepTest = Callable[[Step], object]


@cache
def has_verb(*verbs: str) -> StepTest:
    return lambda step: step.verb in verbs


def equal_start(ours: list[Step], theirs: list[Step]) -> int:
    """A number of steps that both begin with. It is quick, and near the most, if they differ only near their ends."""
    length, back = min(len(ours), len(theirs)), 1
    while ours[:length] != theirs[:length]:
        length, back = max(0, length - back), back * 8
    return length


class StepIndex:
    """It checks for itself which steps are the ones that it has read, so nothing has to tell it of a change."""

    def __init__(self) -> None:
        self._steps: list[Step] = []
        self._places: dict[StepTest, list[int]] = {}

    def places(self, steps: list[Step], test: StepTest) -> list[int]:
        """The indexes of the steps that pass. `test` is remembered, so it must be the same function each time."""
        if steps != self._steps:
            kept, self._steps = equal_start(self._steps, steps), list(steps)
            for known, places in self._places.items():
                places[bisect_left(places, kept) :] = self._passing(known, kept)
        if test not in self._places:
            self._places[test] = self._passing(test, 0)
        return self._places[test]

    def _passing(self, test: StepTest, start: int) -> list[int]:
        return [index for index, step in enumerate(self._steps[start:], start) if test(step)]
