"""Putting a forgotten step or reaction into the past. What comes of it is shown before anything is done."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from pf_tracker.commands.session.deciding import is_a_reaction
from pf_tracker.commands.session.fixing import Correction, correct
from pf_tracker.commands.session.offers import reactions_to
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.ui.toolkit.dialog import Dialog
from pf_tracker.ui.toolkit.editor import Editor
from pf_tracker.ui.toolkit.hints import Hint
from pf_tracker.ui.toolkit.rows import Row, Span, wrapped
from pf_tracker.ui.widgets.correction import correction_rows, first_step_of, section
from pf_tracker.ui.widgets.log import entry_rows
from pf_tracker.views.log import Entry, entries


class Insert(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on"),
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
    ]

    def __init__(self, session: Session, number: int, make: Callable[[Correction], None]) -> None:
        """A command goes before step `number`, and a reaction to that step after it."""
        super().__init__(f"Insert at step {number}")
        self._session, self._number, self._make = session, number, make
        fight, step = session.history.at(number), session.history.steps[number - 1]
        self._was = entries(session.game, fight, step)
        self._reactions = {
            str(digit): option for digit, option in zip(range(1, 10), reactions_to(fight, step), strict=False)
        }
        self._editor, self._error = Editor(), ""
        self._correction: Correction | None = None
        self._becomes: list[Entry] = []

    def before_input(self, key: str | None) -> None:
        self._error = ""

    def typing_into(self) -> Editor:
        return self._editor

    def edited(self) -> None:
        self._correction = None
        if reaction := self._reactions.get(self._editor.text):
            self._editor.set(reaction.command)
            self.action_go_on()

    def refuse(self, refusal: Refused) -> None:
        self._error, self._correction = str(refusal), None

    def action_scroll(self, by: int) -> None:
        self.body.scroll_rows(by)

    def action_go_on(self) -> None:
        if self._correction:
            self._make(self._correction)
            return
        session, line = self._session, self._editor.text.strip()
        if not line:
            raise Refused("Type the command that was forgotten.")
        before = self._number + is_a_reaction(session, session.history.up_to(self._number), line)
        self._correction = correct(session, session.history, before, line, session.dice, inserting=True)
        self._becomes = first_step_of(session, self._correction)

    def hints(self) -> list[Hint]:
        return [Hint("enter", "make it so" if self._correction else "see what changes"), Hint("escape", "leave it")]

    def body_rows(self, width: int, height: int) -> list[Row]:
        rows = [[Span("› ", "key"), *self._editor.row(width - 2)]]
        rows += wrapped(self._error, width, "bad") if self._error else []
        step = [row for entry in self._was for row in entry_rows(entry, width, whole=True)]
        if self._correction:
            rows += section("It was" if self._correction.steps[0].amends else "It goes before", step)
            return rows + correction_rows(self._session, self._correction, self._becomes, width)
        offers = [[Span(f" {digit} ", "key"), Span(option.label)] for digit, option in self._reactions.items()]
        return [*rows, *section("A command goes before", step), *section("Or a reaction amends it", offers)]
