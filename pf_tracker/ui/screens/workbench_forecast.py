"""The workbench's lower pane: the forecast of an encounter or of the evening, or how many foes it takes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.plan import PlannedStep
from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.errors import Refused
from pf_tracker.forecast.fights import Setup
from pf_tracker.forecast.figures import Forecast
from pf_tracker.forecast.sizing import Sizing, size_up
from pf_tracker.forecast.survey import Call
from pf_tracker.forecast.workers import FIGHTS, STEADY_SEED
from pf_tracker.ui.screens.workbench_verdicts import Verdicts
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import Row, wrapped
from pf_tracker.ui.widgets.forecast import Background, Job, evening_rows, forecast_rows, sizing_rows

_EVENINGS = 500


class HowMany(NamedTuple):
    encounter: Encounter
    line: int
    """Which of its lines of foes."""


class Played(NamedTuple):
    setup: Setup
    forecasts: Sequence[Forecast]


Question = Encounter | HowMany | list[PlannedStep] | None
"""A list is the steps of an evening."""


def _is_a_scene(question: Question) -> bool:
    return isinstance(question, Encounter) and not question.has_a_fight


class WorkbenchForecast(Panel):
    def __init__(self, bench: Workbench, changed: Callable[[], object]) -> None:
        super().__init__(self.answer_rows, "forecast")
        self._bench, self._changed = bench, changed
        self._question: Question = None
        self.background = Background[Played | Sizing](self, self._answered)
        self.verdicts = Verdicts(self, bench, changed, must_give_way=lambda: self.background.is_playing)

    def ask(self, question: Question, encounters: Sequence[Encounter]) -> None:
        """An encounter's old figures stay on show, marked as out of date, while it is changed."""
        before, has_changed = self._question, self.verdicts.follow(encounters)
        if question == before and not has_changed:
            return
        self._question, self.top = question, 0
        is_edited = isinstance(before, Encounter) and isinstance(question, Encounter) and before.name == question.name
        self.background.stop(keep=is_edited)
        try:
            if question and not _is_a_scene(question):
                self.background.start(self._bench.game, self._job(question))
        except Refused as refusal:
            self.background.stop(str(refusal))
        # While a forecast is playing, the list waits for its first figures, so that the screen opens sooner.
        if not self.background.is_playing:
            self.call_after_refresh(self.verdicts.work_out)

    def forget(self) -> None:
        """The party, the bestiary or the book has changed."""
        self._question = None
        self.verdicts.forget()

    def _job(self, question: Encounter | HowMany | list[PlannedStep]) -> Job[Played | Sizing]:
        bench = self._bench
        if isinstance(question, HowMany):
            setups = bench.setups_by_count(*question)
            return lambda forecaster, cancelled: size_up(forecaster, setups, STEADY_SEED, cancelled=cancelled)
        setup, fights = (
            (bench.evening(question), _EVENINGS) if isinstance(question, list) else (bench.setup(question), FIGHTS)
        )
        return lambda forecaster, cancelled: (
            Played(setup, forecasts) for forecasts in forecaster.run(setup, fights, STEADY_SEED, cancelled=cancelled)
        )

    def _answered(self) -> None:
        latest = self.background.latest
        if self.background.is_finished and isinstance(self._question, Encounter) and isinstance(latest, Played):
            self.verdicts.take_full_forecast(self._question, latest.forecasts[0].overall)
        self.verdicts.work_out()
        self._changed()

    def call_for(self, encounter: Encounter) -> Call | None:
        """The list never says one thing while this pane says another."""
        call, latest = self.verdicts.calls.get(encounter), self.background.latest
        if encounter != self._question or not (self.background.is_current and isinstance(latest, Played)):
            return call
        shown = latest.forecasts[0].overall
        return call if call and call.verdict == shown.verdict else Call(shown, shown.verdict, is_final=False)

    @property
    def counts(self) -> list[int]:
        """Those that a digit would take."""
        latest = self.background.latest
        return latest.turning_points if isinstance(latest, Sizing) and self.background.is_finished else []

    def on_unmount(self) -> None:
        self.background.close()
        self.verdicts.close()

    def answer_rows(self, width: int, height: int) -> list[Row]:
        question = self._question
        party = "the sample party" if self._bench.uses_the_sample else "the party as it is now"
        subject = (
            "How many" if isinstance(question, HowMany) else "The plan" if isinstance(question, list) else "Forecast"
        )
        self.set_title(f"{subject}, against {party}")
        if not question:
            return wrapped("Nothing is planned yet. In the list of encounters, e adds one.", width, "dim")
        if _is_a_scene(question):
            return wrapped("A scene without foes has no forecast of its own, but the plan plays it.", width, "dim")
        return self.background.rows(self._draw_answer, width, height)

    def _draw_answer(self, answer: Played | Sizing, width: int, height: int) -> list[Row]:
        question, background = self._question, self.background
        if isinstance(answer, Sizing):
            return sizing_rows(answer, background.is_finished, width)
        setup, forecasts = answer
        progress = background.progress(forecasts[0].fights, "evening" if isinstance(question, list) else "fight")
        if isinstance(question, list):
            return evening_rows(setup, forecasts, progress, width)
        return forecast_rows(self._bench.game, setup.fight, forecasts[0], progress, width, height)
