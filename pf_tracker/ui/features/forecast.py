"""Showing the forecast beside the log. It starts afresh whenever the fight or the content changes."""

from functools import partial
from typing import TYPE_CHECKING

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Fight
from pf_tracker.fight.steps import Step
from pf_tracker.game.verbs import Verb
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.toolkit.rows import Row

if TYPE_CHECKING:
    from pf_tracker.forecast.fights import Setup
    from pf_tracker.forecast.figures import Forecast
    from pf_tracker.ui.screens.simulated import Example
    from pf_tracker.ui.widgets.forecast import Background


class LiveForecast(Feature):
    _background: "Background[tuple[Setup, Forecast]] | None" = None
    _fight: Fight | None = None
    _content: object = None
    """The book, and the files from which a cue may bring foes."""
    _wanted: "Example | None" = None
    """To be opened as soon as the forecast is finished."""

    def verbs(self) -> list[Verb]:
        return [
            screen_verb("forecast", "f", "Show or hide how the fight is likely to go", self.toggle),
            screen_verb("typical", "T", "Replay a typical fight of the forecast's", partial(self.show, "typical")),
            screen_verb("disaster", "F", "Replay the forecast's 1-in-20 disaster", partial(self.show, "disaster")),
        ]

    def toggle(self) -> None:
        from pf_tracker.ui.widgets.forecast import Background

        self.close()
        board, self._fight = self.tracker.board, None
        self._background = None if self._background else Background(board.detail, self._changed)
        typical, disaster = map(self.tracker.keymap.name_of, ("typical", "disaster"))
        title = f"Forecast · {typical} typical · {disaster} disaster"
        board.show_beside_log(partial(self._background.rows, self._draw) if self._background else None, title)
        self.fight_changed(None)

    def tick(self) -> None:
        self.fight_changed(None)

    def fight_changed(self, step: Step | None) -> None:
        session = self.session
        content = session.game, session.library.stamps
        if not self._background or (session.fight is self._fight and content == self._content):
            return
        from pf_tracker.commands.planning.rehearsal import setup_of
        from pf_tracker.forecast.workers import STEADY_SEED

        self._fight, self._content, self._wanted = session.fight, content, None
        try:
            setup = setup_of(session.campaign, session.game, session.history)
        except Refused as refusal:
            self._background.stop(str(refusal))
            return
        self._background.start(
            session.game,
            lambda forecaster, cancelled: (
                (setup, stages[0]) for stages in forecaster.run(setup, seed=STEADY_SEED, cancelled=cancelled)
            ),
        )

    def show(self, example: "Example") -> None:
        if not self._background:
            self.toggle()
        assert self._background
        if self._background.problem:
            raise Refused(self._background.problem)
        self._wanted = example
        self._changed()

    def _changed(self) -> None:
        background, tracker = self._background, self.tracker
        tracker.board.detail.redraw()
        if not (self._wanted and background and background.is_current and background.latest):
            return
        setup, forecast = background.latest
        if background.is_finished or forecast.has_examples:
            from pf_tracker.ui.screens.simulated import simulated

            example, self._wanted = self._wanted, None
            if tracker.in_front:
                self.open(simulated(self.session.campaign, self.session.file, setup, forecast, example))

    def close(self) -> None:
        if self._background:
            self._background.close()

    def _draw(self, latest: "tuple[Setup, Forecast]", width: int, height: int) -> list[Row]:
        from pf_tracker.ui.widgets.forecast import forecast_rows

        assert self._background
        setup, forecast = latest
        progress = self._background.progress(forecast.fights)
        return forecast_rows(self.session.game, setup.fight, forecast, progress, width, height)
