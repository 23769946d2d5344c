"""Replay's track of the party's chance of winning, which is worked out in the background."""

from collections.abc import Callable

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.planning.rehearsal import Rehearsal
from pf_tracker.forecast.chances import Chances, Swing, chart
from pf_tracker.game.ruleset import Game
from pf_tracker.text import percent
from pf_tracker.ui.widgets.forecast import Background
from pf_tracker.ui.widgets.timeline import Timeline, WinLine


class ChanceTrack:
    def __init__(self, campaign: Campaign, game: Game, timeline: Timeline, changed: Callable[[], object]) -> None:
        self._game, self._timeline, self._rehearsal = game, timeline, Rehearsal(campaign.first.home, game.id)
        self._background = Background[Chances](timeline, self._take_in)
        self._changed = changed

    def add(self) -> None:
        """To the timeline, for the line of play that it now shows."""
        self._background.stop()
        self._draw()

    def _draw(self) -> None:
        if self._timeline.moments[-1].round:
            self._timeline.show_chances(WinLine(self._chance, is_rough=not self.is_finished))

    def _take_in(self) -> None:
        self._draw()
        self._changed()

    def start(self) -> None:
        timeline = self._timeline
        history, start = timeline.history.up_to(timeline.last), timeline.start
        if timeline.moments[-1].round:
            self._background.start(
                self._game, lambda forecaster, cancelled: chart(forecaster, history, start, self._rehearsal, cancelled)
            )

    def close(self) -> None:
        self._background.close()

    @property
    def is_finished(self) -> bool:
        return self._background.is_finished

    @property
    def turn(self) -> Swing | None:
        """As far as is known yet."""
        return self._background.latest.turn if self._background.latest else None

    def account(self) -> str:
        if not self.is_finished and self._timeline.moments[-1].round:
            return "Looking for the step where it turned…"
        if turn := self.turn:
            return f"It turned here: the chance of winning went from {percent(turn.before)} to {percent(turn.after)}."
        return self._background.problem or "It never turned: no step swung Win ten points toward the result."

    def _chance(self, position: int) -> float | None:
        chances = self._background.latest
        is_known = chances and chances.points and (self.is_finished or position <= chances.points[-1][0])
        return chances.at(position) if chances and is_known else None
