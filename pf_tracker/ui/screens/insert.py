"""Putting a forgotten step or reaction into the past. What comes of it is shown before anything is done."""

from collections.abc import Callable

from pf_tracker.commands.session.deciding import is_a_reaction
from pf_tracker.commands.session.fixing import Correction, correct
from pf_tracker.commands.session.offers import reactions_to
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.ui.screens.correcting import Correcting
from pf_tracker.ui.toolkit.hints import Hint
from pf_tracker.ui.toolkit.rows import Row, Span, wrapped
from pf_tracker.ui.widgets.correction import correction_rows, first_step_of, section
from pf_tracker.ui.widgets.log import entry_rows


class Insert(Correcting):
    def __init__(self, session: Session, number: int, make: Callable[[Correction], None]) -> None:
        """A command goes before step `number`, and a reaction to that step after it."""
        super().__init__(f"Insert at step {number}", session, number, make)
        reactions = reactions_to(self._fight_then, self._step)
        self._reactions = {str(digit): option for digit, option in zip(range(1, 10), reactions, strict=False)}

    def edited(self) -> None:
        super().edited()
        if reaction := self._reactions.get(self._editor.text):
            self._editor.set(reaction.command)
            self.preview()

    def preview(self) -> None:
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
