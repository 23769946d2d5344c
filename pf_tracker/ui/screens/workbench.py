"""Where the GM prepares: the encounters, the lines of one of them, the plan, and a forecast beside them."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.commands.planning.drafts import Drafts
from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.ui.screens.simulated import Example, simulated
from pf_tracker.ui.screens.workbench_bar import WorkbenchBar
from pf_tracker.ui.screens.workbench_cursor import PANES, Cursor, Pane
from pf_tracker.ui.screens.workbench_encounter import EncounterEditor
from pf_tracker.ui.screens.workbench_forecast import HowMany, Played, WorkbenchForecast
from pf_tracker.ui.screens.workbench_plan import Planner
from pf_tracker.ui.toolkit.hints import Hint, key_hints
from pf_tracker.ui.toolkit.menu import Choice, Menu
from pf_tracker.ui.toolkit.panel import Box, Panel
from pf_tracker.ui.toolkit.reader import Reader
from pf_tracker.ui.toolkit.rows import News, Row, labelled
from pf_tracker.ui.toolkit.view import View
from pf_tracker.ui.widgets import bar
from pf_tracker.ui.widgets.outlook import Outlook
from pf_tracker.ui.widgets.workbench import Picker, encounter_entry, line_entry, step_entry

Compose = Callable[[str, tuple[int, int] | None], None]

KEYS = (
    ("Tab ↑↓", "the next pane; the next line. g finds an encounter by name"),
    ("s", "start the encounter as the next fight"),
    ("n c r", "a new encounter; a copy of this one; rename it"),
    ("m /", "add foes by name, or from the bestiary"),
    ("+ -", "one more or one fewer of these foes"),
    ("h", "how many of these make a hard fight?"),
    ("k w :", "add a cue, a note, or any command that sets the scene"),
    ("t", "add treasure: money, with dice if you like, and things"),
    ("Enter x", "change the line; remove the line or the encounter"),
    ("e z", "add the encounter to the plan; add a rest, or any other command"),
    ("[ ]", "move a step of the plan"),
    ("f", "read the forecast in full. A verdict with … may still change, and one with ? is too close to call"),
    ("T F", "replay a typical fight, or the 1-in-20 disaster"),
    ("u", "undo. Every change is saved at once"),
)
_FIRST_HINTS: dict[Pane, str] = {"encounters": "snemh+", "lines": "m+hktw", "plan": "z]s"}


class WorkbenchScreen(View):
    DEFAULT_CSS = """
    WorkbenchScreen {
        #bench { layout: horizontal; height: 1fr; }
        #bench Panel { border: round $primary 40%; border-title-color: $text-primary; border-title-style: bold; }
        #bench Panel.-focused { border: heavy $accent; border-title-color: $text-accent; }
        #shelf { layout: vertical; width: 32fr; max-width: 44; height: 100%; }
        #desk { layout: vertical; width: 68fr; height: 100%; }
        #encounters, #forecast { height: 2fr; }
        #lines, #plan { height: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start", "start it"),
        Binding("n", "new", "new"),
        Binding("m,a", "type('add ')", "add foes"),
        Binding("plus,equals_sign", "more(1)", "count", key_display="+-"),
        Binding("minus", "more(-1)", show=False),
        Binding("t", "type('treasure ')", "treasure"),
        Binding("h", "how_many", "how many?"),
        Binding("e", "plan", "to plan"),
        Binding("z", "rest", "rest"),
        Binding("enter", "change", "change"),
        Binding("x,delete", "remove", "remove"),
        Binding("u", "undo", "undo"),
        Binding("k", "type('when ')", "cue"),
        Binding("w", "type('note ')", "note"),
        Binding("colon", "type('')", show=False),
        Binding("slash", "look_up", "bestiary"),
        Binding("right_square_bracket", "shift(1)", "move", key_display="[ ]"),
        Binding("left_square_bracket", "shift(-1)", show=False),
        Binding("T", "example('typical')", "typical"),
        Binding("F", "example('disaster')", "disaster"),
        Binding("f", "read", "in full"),
        Binding("c", "copy", "copy"),
        Binding("r", "rename", "rename"),
        Binding("g", "find", "find"),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("shift+tab,left", "pane(-1)", show=False),
        Binding("tab,right", "pane(1)", "pane"),
        Binding("question_mark", "help", "help"),
        Binding("escape,q", "close", "back"),
    ]

    def __init__(
        self, bench: Workbench, look_up: Callable[[Session, Compose], None], start: Callable[[Encounter], None]
    ) -> None:
        super().__init__()
        self._bench, self._drafts, self._look_up, self._start = bench, Drafts(bench), look_up, start
        self._cursor = Cursor(bench, self._drafts)
        self._bar = WorkbenchBar(bench)
        self._editor = EncounterEditor(bench, self._drafts, self._cursor, self._bar)
        self._planner = Planner(bench, self._drafts, self._cursor, self._bar)
        self._how_many: HowMany | None = None
        self._example: Example | None = None
        """To be opened as soon as enough fights have been played."""
        self._outlook = Outlook(self, self.redraw)
        self._panels: dict[Pane, Picker] = {
            "encounters": Picker(self._encounter_entries, "encounters", "Encounters"),
            "lines": Picker(
                self._line_entries, "lines", empty="m adds foes. A scene needs only a note, a cue or treasure: w, k, t."
            ),
            "plan": Picker(self._step_entries, "plan", "Plan", "e adds the encounter, and z a rest."),
        }
        self._forecast, self._bar_panel = WorkbenchForecast(bench, self._forecast_changed), Panel(self._bar_rows, "bar")

    def compose(self) -> ComposeResult:
        shelf = Box(self._panels["encounters"], self._panels["plan"], id="shelf")
        yield Box(shelf, Box(self._panels["lines"], self._forecast, id="desk"), id="bench")
        yield self._bar_panel

    def on_mount(self) -> None:
        self.set_interval(1, self._take_in_files)

    def _take_in_files(self) -> None:
        with suppress(Refused):  # It may be half written. The next change to it says what is wrong.
            if not self._bar.is_open and self._drafts.take_in_plan():
                self.redraw()
        is_stale = False
        with suppress(Refused):  # Which fight has the party may be in doubt until the files have all arrived.
            is_stale = self._bench.catch_up()
        if is_stale:
            self._forecast.forget()
        if is_stale or self._bench.encounters() != self._cursor.encounters:
            self._cursor.reload(self._cursor.encounter)
            if self._how_many and self._how_many.encounter != self._cursor.encounter:
                self._how_many = None  # A digit would save the encounter as it was.
            self.redraw()

    # Moving about

    def action_move(self, by: int) -> None:
        self._cursor.go_to(self._cursor.pane, self._cursor.at[self._cursor.pane] + by)

    def action_pane(self, by: int) -> None:
        self._cursor.pane = PANES[(PANES.index(self._cursor.pane) + by) % len(PANES)]

    def action_find(self) -> None:
        numbered = enumerate(self._cursor.encounters)
        choices = [
            Choice(encounter.name, encounter.foes_in_words, partial(self._cursor.go_to, "encounters", at))
            for at, encounter in numbered
        ]
        self.stack.open(Menu("Encounters", choices, numbered=False))

    def on_panel_picked(self, picked: Panel.Picked) -> None:
        if not isinstance(picked.target, int):
            return
        if picked.panel is self._bar_panel:
            self._bar.composer.take_completion(picked.target)
        for pane, panel in self._panels.items():
            if panel is picked.panel and not self._bar.is_open:
                self._how_many = self._example = None
                self._cursor.go_to(pane, picked.target)
        self.redraw()

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("more", "how_many"):
            return self._cursor.foes_line is not None
        if action == "undo":
            return self._drafts.can_undo
        if self._cursor.pane == "lines" and action in ("change", "remove"):
            return bool(self._cursor.lines)
        if self._cursor.pane != "plan":
            return action != "shift"
        if action in ("change", "remove", "shift", "start"):
            return bool(self._drafts.steps)
        return action not in ("type", "look_up", "example", "copy", "rename", "plan")

    def press(self, key: str) -> bool:
        self._bar.news, self._example = News(), None
        if self._bar.is_open:
            self._bar.press(key)
            return True
        asked, counts = self._how_many, self._forecast.counts
        if asked and key.isdecimal():
            if 1 <= int(key) <= len(counts):
                self._editor.save_change(self._bench.with_count(*asked, counts[int(key) - 1]))
                self._how_many = None
            return True
        self._how_many = None
        return asked is not None and key == "escape"

    def paste(self, text: str) -> bool:
        if self._bar.is_open:
            self._bar.composer.paste(text)
        return True

    def refuse(self, refusal: Refused) -> None:
        self._bar.news = News(str(refusal), "bad")

    def action_help(self) -> None:
        self.stack.open(Reader("Workbench", lambda width, _: labelled(KEYS, width)))

    # Changing an encounter or the plan

    def action_type(self, text: str) -> None:
        self._editor.type_line(text)

    def action_look_up(self) -> None:
        self._look_up(self._bench.party, self._editor.type_line)

    def action_new(self) -> None:
        self.stack.open(self._editor.ask_for_new())

    def action_copy(self) -> None:
        self.stack.open(self._editor.ask_to_copy())

    def action_rename(self) -> None:
        self.stack.open(self._editor.ask_to_rename())

    def action_more(self, more: int) -> None:
        self._editor.change_count(more)

    def action_change(self) -> None:
        if self._cursor.pane == "encounters":
            self._cursor.pane = "lines"
        elif self._cursor.pane == "lines":
            self._editor.change_line()
        else:
            self._planner.change_step()

    def action_remove(self) -> None:
        if self._cursor.pane == "encounters":
            self._editor.delete()
        elif self._cursor.pane == "lines":
            self._editor.remove_line()
        else:
            self._planner.remove_step()

    def action_undo(self) -> None:
        self._planner.require_seen()
        before = set(self._cursor.encounters)
        self._drafts.undo()
        self._cursor.reload(
            next(
                (encounter for encounter in self._bench.encounters() if encounter not in before), self._cursor.encounter
            )
        )

    def action_plan(self) -> None:
        self._planner.add_fight(self._cursor.encounter)

    def action_rest(self) -> None:
        self._planner.type_rest()

    def action_shift(self, by: int) -> None:
        self._planner.move_step(by)

    # Forecasts, and the real thing

    def action_start(self) -> None:
        self._start(self._planner.chosen_encounter() if self._cursor.pane == "plan" else self._cursor.encounter)

    def action_how_many(self) -> None:
        self._how_many = HowMany(self._cursor.encounter, self._cursor.at["lines"])

    def action_read(self) -> None:
        self.stack.open(Reader("Forecast", lambda width, _: self._forecast.answer_rows(width, sys.maxsize)))

    def action_example(self, example: Example) -> None:
        self._example = example
        self._forecast_changed()

    def _forecast_changed(self) -> None:
        self.redraw()
        background, party = self._forecast.background, self._bench.party
        if self._example and background.is_current and isinstance(played := background.latest, Played):
            setup, (forecast, *_) = played
            if forecast.has_examples and self.is_active:
                example, self._example = self._example, None
                self.stack.open(simulated(party.campaign, party.file, setup, forecast, example))

    # Drawing

    def redraw(self) -> None:
        self._forecast.ask(
            list(self._drafts.steps) if self._cursor.pane == "plan" else self._how_many or self._cursor.encounter,
            self._cursor.encounters,
        )
        self._outlook.follow(self._bar.staged, self._bar.composer)
        for pane, panel in self._panels.items():
            is_in_use = (pane == "plan") == (self._cursor.pane == "plan")
            panel.choose(self._cursor.at[pane] if is_in_use else None, pane == self._cursor.pane)
        title = self._cursor.encounter.name + " (built in)" * (not self._cursor.is_own(self._cursor.encounter))
        self._panels["lines"].set_title(title)
        super().redraw()

    def _encounter_entries(self, width: int) -> list[list[Row]]:
        return [
            encounter_entry(encounter.name, self._cursor.is_own(encounter), self._forecast.call_for(encounter), width)
            for encounter in self._cursor.encounters
        ]

    def _line_entries(self, width: int) -> list[list[Row]]:
        return [line_entry(line, width) for line in self._cursor.lines]

    def _step_entries(self, width: int) -> list[list[Row]]:
        return [step_entry(number, step, width) for number, step in enumerate(self._drafts.steps, 1)]

    def _bar_rows(self, width: int, height: int) -> list[Row]:
        if self._bar.is_open:
            rows = bar.composing_rows(
                self._bar.composer, self._bar.news if self._bar.news.text else self._outlook.news, width
            )
        else:
            rows = bar.resting_rows(self._bar.news if self._bar.news.text else self._remark(), (), {}, (), width)
            rows[-1] = key_hints(self._hints(), width, last=3)
        if len(rows) != height:
            self._bar_panel.styles.height = len(rows)
        return rows

    def _remark(self) -> News:
        try:
            foes = self._cursor.foes_line
            return News("" if foes is None else self._bench.describe(self._cursor.encounter.foes[foes]), "dim")
        except Refused as refusal:
            return News(str(refusal), "warn")

    def _hints(self) -> list[Hint]:
        first = _FIRST_HINTS[self._cursor.pane]
        return sorted(self.hints(), key=lambda hint: first.index(hint.key) if hint.key in tuple(first) else len(first))
