"""Stepping through a fight. It works on its own copy of the history, and never writes to the file."""

from collections.abc import Callable
from copy import copy
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session import opening
from pf_tracker.fight.history import History
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.ui.screens.chances import ChanceTrack
from pf_tracker.ui.screens.summary import summary
from pf_tracker.ui.toolkit.hints import Hint, key_hints
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.reader import Reader
from pf_tracker.ui.toolkit.rows import Row, Span, labelled
from pf_tracker.ui.toolkit.view import View
from pf_tracker.ui.widgets.board import Board, heading
from pf_tracker.ui.widgets.picture import Picture
from pf_tracker.ui.widgets.timeline import MARKS, Timeline
from pf_tracker.views.timeline import Moment

KEYS = (
    ("← →", "one step"),
    ("↑ ↓", "one turn"),
    ("r R", "one round on or back; so do ] and [, PgDn and PgUp"),
    ("m M", "the next or previous mark: " + ", ".join(f"{mark.sign} {mark.name}" for mark in MARKS)),
    ("t", "where the fight turned: Win's greatest swing toward the result, if ten points or more"),
    ("g G", "the first or last step; so do Home and End"),
    ("Space", "play or pause"),
    ("- +", "slower or faster"),
    ("b", "branch: go on from here in a new what-if fight"),
    ("p", "each line of play that was played over or fixed, then this one again"),
    ("s", "the summary so far"),
    ("q", "leave the replay"),
)
CHART = (
    ("Party, Foes", "The side's total HP. A spike is wounds, on one scale for both, and + is healing."),
    (
        "Win",
        "The party's chance of winning. It dips when things go badly, on the scale that is written below it. "
        "It is marked rough until it has been worked out.",
    ),
    ("Round", "The rounds and the marks. ▲ is this step. A click on the chart goes there."),
)
_SPEEDS = (0.5, 1, 2, 4, 8)


class Replay(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "back"),
        Binding("right", "step(1)", "step"),
        Binding("up", "turn(-1)", show=False),
        Binding("down", "turn(1)", "turn", key_display="↑↓"),
        Binding("R,left_square_bracket,pageup", "round(-1)", show=False),
        Binding("r,right_square_bracket,pagedown", "round(1)", "round"),
        Binding("m", "mark(1)", "mark"),
        Binding("M", "mark(-1)", show=False),
        Binding("t", "turning_point", "where it turned"),
        Binding("g,home", "first", show=False),
        Binding("G,end", "last", show=False),
        Binding("space", "play", "play"),
        Binding("b", "branch", "branch"),
        Binding("p", "played_over", "played over"),
        Binding("plus,equals_sign", "speed(1)", "faster"),
        Binding("minus", "speed(-1)", "slower"),
        Binding("s", "summary", "summary"),
        Binding("question_mark", "help", "help"),
        Binding("q,escape", "close", "leave"),
    ]

    def __init__(self, campaign: Campaign, file: FightFile) -> None:
        super().__init__()
        self._campaign, self._game = campaign, campaign.library(file.header.rules).game
        self._in_play = self._file = file
        self._lines_back = 0
        """Which of the lines that were set aside is on show, as `restore` counts them; 0 for the one in play."""
        self._selected: int | None = None
        self._speed = _SPEEDS.index(1)
        self._timer: Timer | None = None
        self.timeline = Timeline(copy(file.history))
        self._chances = ChanceTrack(campaign, self._game, self.timeline, self._chances_changed)
        self._chances.add()
        self._seeks_the_turn = False
        """The GM has asked where it turned, and has not moved since. The answer may yet be bettered."""
        self._history.seek(self.timeline.start)
        self._board = Board(self._picture(), self._history)

    @property
    def _history(self) -> History:
        return self.timeline.history

    def compose(self) -> ComposeResult:
        self.timeline.fit()
        yield Panel(self._heading_rows, "heading")
        yield self._board
        yield self.timeline
        yield Panel(self._foot_rows, "foot")

    def on_mount(self) -> None:
        self.call_after_refresh(self._chances.start)

    def on_unmount(self) -> None:
        self._chances.close()

    def on_resize(self) -> None:
        self.timeline.fit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"played_over": bool(self._in_play.history.aside), "mark": bool(self.timeline.marks)}.get(action, True)

    def action_played_over(self) -> None:
        """A line that was set aside opens at the first step in which it differs."""
        aside = self._in_play.history.aside
        back = (self._lines_back + 1) % (len(aside) + 1)
        index = len(aside) - back
        self._file, self._lines_back = self._in_play.set_aside(index) if back else self._in_play, back
        self.timeline.show(copy(self._file.history))
        self._chances.add()
        self._chances.start()
        self.timeline.fit()
        self._go_to(aside[index].shared + 1 if self._lines_back else self.timeline.start)

    def action_mark(self, direction: int) -> None:
        now = self._history.position
        beyond = [position for position in self.timeline.marks if (position - now) * direction > 0]
        self._go_to(min(beyond, key=lambda position: abs(position - now), default=now))

    def action_turning_point(self) -> None:
        self._pause()
        self._seeks_the_turn = True
        self._chances_changed()

    def _chances_changed(self) -> None:
        if not self._seeks_the_turn:
            self.timeline.redraw()
            return
        if turn := self._chances.turn:
            self._history.seek(turn.stop)
        self.redraw()

    def action_step(self, direction: int) -> None:
        self._go_to(self._history.position + direction)

    def action_turn(self, direction: int) -> None:
        self._go_to(self._jump(direction, lambda moment: (moment.round, moment.active)))

    def action_round(self, direction: int) -> None:
        self._go_to(self._jump(direction, lambda moment: moment.round))

    def action_first(self) -> None:
        self._go_to(0)

    def action_last(self) -> None:
        self._go_to(self.timeline.last)

    def action_play(self) -> None:
        self._pause() if self._timer else self._play()

    def action_speed(self, by: int) -> None:
        self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + by))
        if self._timer:
            self._play()

    def action_branch(self) -> None:
        self._pause()
        self.stack.take_up(lambda: opening.branch(self._campaign, self._file, self._history.position))

    def action_summary(self) -> None:
        self._pause()
        self.stack.open(summary(self._game, self._history))

    def action_help(self) -> None:
        self._pause()
        self.stack.open(Reader("Replay", lambda width, _: [*labelled(KEYS, width), [], *labelled(CHART, width)]))

    def _go_to(self, position: int) -> None:
        self._pause()
        self._seek(position)

    def _jump(self, direction: int, part: Callable[[Moment], object]) -> int:
        """The next step, that way, at which a new turn or round begins."""
        index, moments = self._history.position + direction, self.timeline.moments
        while 0 < index < self.timeline.last and part(moments[index]) == part(moments[index - 1]):
            index += direction
        return index

    def _seek(self, position: int) -> None:
        self._seeks_the_turn = False
        self._history.seek(max(0, min(self.timeline.last, position)))

    def _play(self) -> None:
        self._pause()
        if self._history.position == self.timeline.last:
            self._seek(0)
        self._timer = self.set_interval(1 / _SPEEDS[self._speed], self._tick)

    def _pause(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def _tick(self) -> None:
        self._seek(self._history.position + 1)
        if self._history.position == self.timeline.last:
            self._pause()
        self.redraw()

    @on(Panel.Picked, "#chart")
    def _on_timeline(self, picked: Panel.Picked) -> None:
        assert isinstance(picked.target, int)
        self._seek(picked.target)
        self.redraw()

    def on_board_step_picked(self, picked: Board.StepPicked) -> None:
        self._seek(picked.position)
        self.redraw()

    def on_board_combatant_picked(self, picked: Board.CombatantPicked) -> None:
        self._selected = None if picked.who == self._selected else picked.who
        self.redraw()

    def _picture(self) -> Picture:
        fight = self._history.fight
        return Picture(self._game, fight, self._selected if self._selected in fight.order else None)

    def redraw(self) -> None:
        self._board.show(self._picture(), self._history)
        super().redraw()

    def _heading_rows(self, width: int, _: int) -> list[Row]:
        state = [Span("cut off  ", "warn")] if self._file.warning else []
        if back := self._lines_back:
            state.append(Span(f"played over {back}/{len(self._in_play.history.aside)}  ", "warn strong"))
        state.append(Span(f"replay {self._history.position}/{self.timeline.last}", "cool strong"))
        return [heading(self._board.picture, self._file.header.name, state, width)]

    def _foot_rows(self, width: int, _: int) -> list[Row]:
        play = f"{'pause' if self._timer else 'play'} {_SPEEDS[self._speed]:g}/s"
        hints = [hint._replace(label=play) if hint.key == " " else hint for hint in self.hints()]
        if back := self._lines_back:
            own = [Hint("p", "next line"), Hint("b", f"branch (in the fight, :restore {back} brings it back)")]
            hints = [*own, *(hint for hint in hints if hint.key not in ("p", "b"))]
        if self._seeks_the_turn:
            return [[Span(f" {self._chances.account()}", "strong")]]
        return [key_hints(hints, width, last=2)]
