"""The verdict beside each of the workbench's encounters."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import sleep

from textual.widget import Widget

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.forecast.figures import Figures
from pf_tracker.forecast.survey import Call, survey
from pf_tracker.forecast.workers import STEADY_SEED, Forecaster
from pf_tracker.ui.widgets.forecast import Background

Calls = dict[Encounter, Call]

_SECONDS_BETWEEN_LOOKS = 0.05


class Verdicts:
    """They have processes of their own, so that a long forecast of the chosen encounter does not hold them up."""

    def __init__(
        self, owner: Widget, bench: Workbench, changed: Callable[[], object], must_give_way: Callable[[], bool]
    ) -> None:
        """Once only close calls are left, no more is played while `must_give_way`."""
        self._bench, self._changed, self._must_give_way = bench, changed, must_give_way
        self._background = Background[Calls](owner, self._take_in, partial(Forecaster, seconds_alone=0))
        self._encounters: Sequence[Encounter] = ()
        self._brought: dict[Encounter, set[Encounter]] = {}
        self.calls: Calls = {}

    def follow(self, encounters: Sequence[Encounter]) -> bool:
        """Say whether any has changed. Those that may bring that one in lose their verdicts too."""
        if encounters == self._encounters:
            return False
        self._encounters = encounters
        self._background.stop()
        before, self._brought = self._brought, {one: self._bench.brought_by(one) for one in encounters}
        kept = (one for one in encounters if before.get(one) == self._brought[one])
        self.calls = {one: self.calls[one] for one in kept if one in self.calls}
        return True

    def forget(self) -> None:
        self._background.stop()
        self.calls = {}

    def take_full_forecast(self, encounter: Encounter, figures: Figures) -> None:
        self._background.stop()
        self.calls = self.calls | {encounter: Call.of(figures)}

    def work_out(self) -> None:
        """Whatever is still open, unless that is in hand already."""
        if self._background.is_playing or self._background.problem:
            return
        known, fights = self.calls, (one for one in self._encounters if one.has_a_fight)
        setups = {one: self._bench.setup(one) for one in fights if one not in known or not known[one].is_final}

        def job(forecaster: Forecaster, cancelled: Callable[[], bool]) -> Iterator[Calls]:
            for calls in survey(forecaster, setups, known, STEADY_SEED, cancelled):
                yield calls
                while self._must_give_way() and not cancelled() and _can_wait(calls, list(setups)):
                    sleep(_SECONDS_BETWEEN_LOOKS)
                    yield calls  # The screen skips results that come close together.

        if setups:
            self._background.start(self._bench.game, job)
        else:
            self.close()

    def _take_in(self) -> None:
        before, self.calls = self.calls, self._background.latest or self.calls
        if self._background.is_finished and not self._background.problem:
            self.close()
        if _as_shown(before) != _as_shown(self.calls):
            self._changed()

    def close(self) -> None:
        self._background.close()


def _can_wait(calls: Calls, encounters: list[Encounter]) -> bool:
    return all(call and call.can_wait for call in map(calls.get, encounters))


def _as_shown(calls: Calls) -> list[object]:
    return [(call.verdict, call.is_close, call.is_final) for call in calls.values()]
