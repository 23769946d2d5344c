"""Where the GM prepares: the encounters, the lines of one of them, the evening, and a forecast beside them."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from attrs import evolve as replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.evening import PlannedFight, read_step
from pf_tracker.commands.planning.drafts import Drafts
from pf_tracker.commands.planning.lines import command_for, made_of, retyped
from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.ui.screens.simulated import Example, simulated
from pf_tracker.ui.screens.workbench_cursor import PANES, Cursor, Pane
from pf_tracker.ui.screens.workbench_forecast import HowMany, Played, WorkbenchForecast
from pf_tracker.ui.toolkit.hints import Hint, key_hints
from pf_tracker.ui.toolkit.menu import Choice, Menu
from pf_tracker.ui.toolkit.panel import Box, Panel
from pf_tracker.ui.toolkit.prompt import Prompt
from pf_tracker.ui.toolkit.reader import Reader
from pf_tracker.ui.toolkit.rows import News, Row, labelled
from pf_tracker.ui.toolkit.view import View
from pf_tracker.ui.widgets import bar
from pf_tracker.ui.widgets.composer import Composer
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
    ("Enter x", "change the line; remove the line or the encounter"),
    ("e z", "add the encounter to the evening; add a rest, or any other command"),
    ("[ ]", "move a step of the evening"),
    ("f", "read the forecast in full"),
    ("T F", "replay a typical fight, or the 1-in-20 disaster"),
    ("u", "undo. Every change is saved at once"),
)
_FIRST_HINTS: dict[Pane, str] = {"encounters": "snemh+", "lines": "m+hkw", "evening": "z]s"}


class WorkbenchScreen(View):
    DEFAULT_CSS = """
    WorkbenchScreen {
        #bench { layout: horizontal; height: 1fr; }
        #bench Panel { border: round $primary 40%; border-title-color: $text-primary; border-title-style: bold; }
        #bench Panel.-focused { border: heavy $accent; border-title-color: $text-accent; }
        #shelf { layout: vertical; width: 32fr; max-width: 44; height: 100%; }
        #desk { layout: vertical; width: 68fr; height: 100%; }
        #encounters, #forecast { height: 2fr; }
        #lines, #evening { height: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start", "start it"),
        Binding("n", "new", "new"),
        Binding("m,a", "type('add ')", "add foes"),
        Binding("plus,equals_sign", "more(1)", "count", key_display="+-"),
        Binding("minus", "more(-1)", show=False),
        Binding("h", "how_many", "how many?"),
        Binding("e", "plan", "to evening"),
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
        self._news = News(bench.library.problems[0], "warn") if bench.library.problems else News()
        self._how_many: HowMany | None = None
        self._example: Example | None = None
        """To be opened as soon as enough fights have been played."""
        self._new_name = ""
        """Of an encounter that is waiting for its first foes."""
        self._staged = bench.party
        self._composer, self._outlook = Composer(lambda: self._staged), Outlook(self, self.redraw)
        self._submit: Callable[[str], None] = self._add_line
        self._panels: dict[Pane, Picker] = {
            "encounters": Picker(self._encounter_entries, "encounters", "Encounters"),
            "lines": Picker(self._line_entries, "lines"),
            "evening": Picker(self._step_entries, "evening", "Evening", "e adds the encounter, and z a rest."),
        }
        self._forecast, self._bar = WorkbenchForecast(bench, self._forecast_changed), Panel(self._bar_rows, "bar")

    def compose(self) -> ComposeResult:
        shelf = Box(self._panels["encounters"], self._panels["evening"], id="shelf")
        yield Box(shelf, Box(self._panels["lines"], self._forecast, id="desk"), id="bench")
        yield self._bar

    def on_mount(self) -> None:
        self.set_interval(1, self._take_in_files)

    def _take_in_files(self) -> None:
        if self._bench.library.refresh():
            self._forecast.forget()
            self._cursor.reload(self._cursor.encounter)
            self.redraw()

    # Moving about

    def action_move(self, by: int) -> None:
        self._cursor.go_to(self._cursor.pane, self._cursor.at[self._cursor.pane] + by)

    def action_pane(self, by: int) -> None:
        self._cursor.pane = PANES[(PANES.index(self._cursor.pane) + by) % len(PANES)]

    def action_find(self) -> None:
        numbered = enumerate(self._cursor.encounters)
        choices = [
            Choice(one.name, one.foes_in_words, partial(self._cursor.go_to, "encounters", at)) for at, one in numbered
        ]
        self.stack.open(Menu("Encounters", choices, numbered=False))

    def on_panel_picked(self, picked: Panel.Picked) -> None:
        if not isinstance(picked.target, int):
            return
        if picked.panel is self._bar:
            self._composer.take_completion(picked.target)
        for pane, panel in self._panels.items():
            if panel is picked.panel and self._composer.mode == "idle":
                self._how_many = self._example = None
                self._cursor.go_to(pane, picked.target)
        self.redraw()

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("more", "how_many"):
            return self._cursor.foes_line is not None
        if action == "undo":
            return self._drafts.can_undo
        if self._cursor.pane != "evening":
            return action != "shift"
        if action in ("change", "remove", "shift", "start"):
            return bool(self._drafts.evening)
        return action not in ("type", "look_up", "example", "copy", "rename", "plan")

    def press(self, key: str) -> bool:
        self._news, self._example = News(), None
        if self._composer.mode != "idle":
            self._press_in_the_bar(key)
            return True
        asked, counts = self._how_many, self._forecast.counts
        if asked and key.isdecimal():
            if 1 <= int(key) <= len(counts):
                self._save(self._bench.with_count(*asked, counts[int(key) - 1]))
            return True
        self._how_many = None
        return asked is not None and key == "escape"

    def _press_in_the_bar(self, key: str) -> None:
        if key == "enter":
            self._submit(self._composer.editor.text)
        if key in ("enter", "escape"):
            self._composer.close()
            self._new_name = ""
        elif key not in ("up", "down"):
            self._composer.press(key)

    def paste(self, text: str) -> bool:
        if self._composer.mode != "idle":
            self._composer.paste(text)
        return True

    def refuse(self, refusal: Refused) -> None:
        self._news = News(str(refusal), "bad")

    def action_help(self) -> None:
        self.stack.open(Reader("Workbench", lambda width, _: labelled(KEYS, width)))

    # Changing an encounter

    def _open_bar(
        self,
        submit: Callable[[str], None],
        staged: Encounter | None,
        text: str,
        selected: tuple[int, int] | None = None,
    ) -> None:
        """An encounter that no longer loads can still be mended."""
        self._staged, self._submit = self._bench.staged(None), submit
        with suppress(Refused):
            self._staged = self._bench.staged(staged)
        self._composer.open(text, selected)
        if self._composer.mode == "picking":  # A lone `_` in a note is no blank to fill.
            self._composer.open()
            self._composer.paste(text)

    def action_type(self, text: str, selected: tuple[int, int] | None = None) -> None:
        self._open_bar(self._add_line, self._cursor.encounter, text, selected)

    def action_look_up(self) -> None:
        self._look_up(self._bench.party, self.action_type)

    def _add_line(self, typed: str, in_place_of: int | None = None) -> None:
        line, lines = self._bench.read_line(self._staged, typed), self._cursor.lines
        if in_place_of is None:
            lines.append(line)
        else:
            lines[in_place_of] = line = retyped(lines[in_place_of], line)
        self._save(made_of(self._cursor.encounter.name, lines))
        self._cursor.go_to(
            "lines", next((at for at, own in enumerate(self._cursor.lines) if own == line), len(self._cursor.lines))
        )

    def _save(self, encounter: Encounter) -> None:
        library = self._bench.library
        hides = encounter.name.casefold() in library.encounters and not library.has_kept_encounter(encounter.name)
        self._drafts.save(encounter)
        self._how_many = None
        self._cursor.reload(encounter)
        if hides:
            self._news = News("Saved as a copy, which hides the original. x in the list brings that back.", "warn")

    def action_new(self) -> None:
        def begin(name: str) -> None:
            self._open_bar(partial(first_line, name := self._drafts.free_name(name)), None, "add ")
            self._new_name = name

        def first_line(name: str, typed: str) -> None:
            self._save(made_of(name, [self._bench.read_line(self._staged, typed)]))
            self._cursor.go_to("lines", 0)

        self.stack.open(Prompt("New encounter", "Its name, which the fight will have too.", begin))

    def action_copy(self) -> None:
        def copy(name: str) -> None:
            self._save(replace(self._cursor.encounter, name=self._drafts.free_name(name)))

        self.stack.open(Prompt("Copy", "The name of the copy.", copy, self._cursor.encounter.name))

    def action_rename(self) -> None:
        if not self._bench.library.has_kept_encounter(self._cursor.encounter.name):
            raise Refused("Only one that was saved here can be renamed. c makes a copy.")

        def rename(name: str) -> None:
            self._cursor.reload(self._drafts.rename(self._cursor.encounter, name))

        self.stack.open(Prompt("Rename", "Its new name.", rename, self._cursor.encounter.name))

    def action_more(self, more: int) -> None:
        self._save(self._bench.with_more(self._cursor.encounter, self._cursor.at["lines"], more))

    def action_change(self) -> None:
        at = self._cursor.at[self._cursor.pane]
        if self._cursor.pane == "encounters":
            self._cursor.pane = "lines"
        elif self._cursor.pane == "lines":
            others = self._cursor.encounter if self._cursor.foes_line is not None else self._without(at)
            self._open_bar(partial(self._add_line, in_place_of=at), others, command_for(self._cursor.lines[at]))
        else:
            self._open_bar(partial(self._put_step, slice(at, at + 1)), None, self._drafts.evening[at].command)

    def _without(self, line: int) -> Encounter:
        return made_of(self._cursor.encounter.name, [*self._cursor.lines[:line], *self._cursor.lines[line + 1 :]])

    def action_remove(self) -> None:
        at, encounter = self._cursor.at[self._cursor.pane], self._cursor.encounter
        if self._cursor.pane == "encounters":
            self._drafts.delete(encounter)
            self._news = News(f"Deleted {encounter.name}. u brings it back.", "warn")
        elif self._cursor.pane == "lines":
            self._save(self._without(at))
        else:
            self._drafts.plan([*self._drafts.evening[:at], *self._drafts.evening[at + 1 :]])
        self._cursor.reload(encounter)

    def action_undo(self) -> None:
        before = set(self._cursor.encounters)
        self._drafts.undo()
        self._cursor.reload(
            next((one for one in self._bench.encounters() if one not in before), self._cursor.encounter)
        )

    # The evening

    def _put_step(self, place: slice, typed: str) -> None:
        step = read_step(typed)
        encounter, steps = self._bench.encounter_in(step), list(self._drafts.evening)
        steps[place] = [PlannedFight(encounter.name) if encounter else step]
        self._drafts.plan(steps)
        self._cursor.lists["evening"].go_to(place.start)

    def _next_place(self) -> slice:
        """After the chosen step, or else last."""
        at = (
            self._cursor.at["evening"] + 1
            if self._cursor.pane == "evening" and self._drafts.evening
            else len(self._drafts.evening)
        )
        return slice(at, at)

    def action_plan(self) -> None:
        self._put_step(self._next_place(), PlannedFight(self._cursor.encounter.name).command)
        self._news = News("Added to the evening. Tab goes there, and shows how the whole of it goes.")

    def action_rest(self) -> None:
        self._open_bar(partial(self._put_step, self._next_place()), None, "rest", (0, len("rest")))

    def action_shift(self, by: int) -> None:
        steps, at = list(self._drafts.evening), self._cursor.at["evening"]
        if 0 <= at + by < len(steps):
            steps.insert(at + by, steps.pop(at))
            self._drafts.plan(steps)
            self._cursor.lists["evening"].go_to(at + by)

    # Forecasts, and the real thing

    def action_start(self) -> None:
        if self._cursor.pane != "evening":
            self._start(self._cursor.encounter)
        elif encounter := self._bench.encounter_in(self._drafts.evening[self._cursor.at["evening"]]):
            self._start(encounter)
        else:
            raise Refused("That step is no fight. The tracker offers it when the fight before it has ended.")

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
            list(self._drafts.evening) if self._cursor.pane == "evening" else self._how_many or self._cursor.encounter
        )
        self._outlook.follow(self._staged, self._composer)
        for pane, panel in self._panels.items():
            is_in_use = (pane == "evening") == (self._cursor.pane == "evening")
            panel.choose(self._cursor.at[pane] if is_in_use else None, pane == self._cursor.pane)
        title = self._cursor.encounter.name + " (built in)" * (not self._cursor.is_own(self._cursor.encounter))
        self._panels["lines"].set_title(f"{self._new_name}: who is in it?" if self._new_name else title)
        super().redraw()

    def _encounter_entries(self, width: int) -> list[list[Row]]:
        verdicts = self._forecast.verdicts
        return [
            encounter_entry(one.name, self._cursor.is_own(one), verdicts.get(one), width)
            for one in self._cursor.encounters
        ]

    def _line_entries(self, width: int) -> list[list[Row]]:
        return [line_entry(line, width) for line in self._cursor.lines if not self._new_name]

    def _step_entries(self, width: int) -> list[list[Row]]:
        return [step_entry(number, step, width) for number, step in enumerate(self._drafts.evening, 1)]

    def _bar_rows(self, width: int, height: int) -> list[Row]:
        if self._composer.mode != "idle":
            rows = bar.composing_rows(self._composer, self._news if self._news.text else self._outlook.news, width)
        else:
            rows = bar.resting_rows(self._news if self._news.text else self._remark(), (), (), (), width)
            rows[-1] = key_hints(self._hints(), width, last=3)
        if len(rows) != height:
            self._bar.styles.height = len(rows)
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
