"""The box in which the past is changed. Enter shows what would come of it, and a second Enter makes it so."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from pf_tracker.commands.session.fixing import Correction
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.ui.toolkit.dialog import Dialog
from pf_tracker.ui.toolkit.editor import Editor
from pf_tracker.views.log import Entry, entries


class Correcting(Dialog):
    """A subclass gives `preview`, `body_rows` and `hints`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on"),
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
    ]

    def __init__(self, title: str, session: Session, number: int, make: Callable[[Correction], None]) -> None:
        """`make` is called on confirming, and closes this."""
        super().__init__(title)
        self._session, self._number, self._make = session, number, make
        self._fight_then, self._step = session.history.at(number), session.history.steps[number - 1]
        self._was = entries(session.game, self._fight_then, self._step)
        self._editor, self._error = Editor(), ""
        self._correction: Correction | None = None
        self._becomes: list[Entry] = []

    def preview(self) -> None:
        """Work out `_correction` and `_becomes` from what is typed. It may raise `Refused`."""
        raise NotImplementedError

    def before_input(self, key: str | None) -> None:
        self._error = ""

    def typing_into(self) -> Editor | None:
        return self._editor

    def edited(self) -> None:
        self._correction = None

    def refuse(self, refusal: Refused) -> None:
        self._error, self._correction = str(refusal), None

    def action_scroll(self, by: int) -> None:
        self.body.scroll_rows(by)

    def action_go_on(self) -> None:
        if self._correction:
            self._make(self._correction)
        else:
            self.preview()
