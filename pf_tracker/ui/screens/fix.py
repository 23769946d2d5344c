"""Changing or striking one earlier step. What comes of it is shown before anything is done."""

import re
from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from pf_tracker.commands.session.fixing import Correction, correct
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.steps import Step
from pf_tracker.ui.screens.correcting import Correcting
from pf_tracker.ui.toolkit.editor import Editor
from pf_tracker.ui.toolkit.hints import Hint
from pf_tracker.ui.toolkit.rows import Row, Span, wrapped
from pf_tracker.ui.widgets.correction import correction_rows, first_step_of, section
from pf_tracker.ui.widgets.log import entry_rows, working_rows
from pf_tracker.views.log import Entry

_WORD = re.compile(r'"[^"]*"|[^\s@]+')
_NUMBER = re.compile(r"(?<=[ =])[0-9]+(?= |$)")


class Fix(Correcting):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "select_word(1)"),
        Binding("shift+tab", "select_word(-1)"),
    ]

    def __init__(self, session: Session, number: int, make: Callable[[Correction], None], strike: bool = False) -> None:
        """A step that cannot be struck raises `Refused` here."""
        super().__init__(f"{'Strike' if strike else 'Fix'} step {number}", session, number, make)
        self._strike = strike
        self._faces = _faces_of(session, self._step)
        self._editor = Editor(" ".join([self._step.command, *(["@", *self._faces] if self._faces else [])]))
        if self._faces:
            first = len(self._step.command) + len(" @ ")
            self._editor.set(self._editor.text, (first, first + len(self._faces[0])))
        elif number_typed := list(_NUMBER.finditer(self._editor.text)):
            self._editor.set(self._editor.text, number_typed[-1].span())
        self._correction = correct(session, session.history, number, None, session.dice) if strike else None

    def typing_into(self) -> Editor | None:
        return None if self._strike else self._editor

    def action_select_word(self, by: int) -> None:
        text, cursor = self._editor.text, self._editor.cursor
        if words := [found.span() for found in _WORD.finditer(text)]:
            current = max((index for index, (start, _) in enumerate(words) if start < cursor), default=0)
            self._editor.set(text, words[(current + by) % len(words)])

    def preview(self) -> None:
        session = self._session
        line = None if self._strike else self._line()
        self._correction = correct(session, session.history, self._number, line, session.dice)
        if line is not None:
            self._becomes = first_step_of(session, self._correction)

    def _line(self) -> str:
        """Faces after the last changed one are left out, so that each stays with its own roll."""
        command, _, rest = (
            self._editor.text.rpartition("@")
            if self._faces and "@" in self._editor.text
            else (self._editor.text, "", "")
        )
        faces = rest.split()
        while faces and faces[-1:] == self._faces[len(faces) - 1 : len(faces)]:
            faces.pop()
        if command.strip() == self._step.command:
            if not faces:
                raise Refused("Change a face or a word first.")
            command = ""
        return f"{command.strip()} @ {' '.join(faces)}".strip() if faces else command

    def hints(self) -> list[Hint]:
        if self._correction:
            return [Hint("enter", "strike it" if self._strike else "make it so"), Hint("escape", "leave it")]
        return [Hint("enter", "see what changes"), Hint("tab", "next word"), Hint("escape", "leave it")]

    def body_rows(self, width: int, height: int) -> list[Row]:
        line = [Span(self._step.command, "struck")] if self._strike else self._editor.row(width - 2)
        rows = [[Span("› ", "key"), *line], *(wrapped(self._error, width, "bad") if self._error else [])]
        rows += section("It was", [row for entry in self._was for row in self._rows_of(entry, width)])
        if self._correction:
            rows += correction_rows(self._session, self._correction, self._becomes, width)
        return rows

    def _rows_of(self, entry: Entry, width: int) -> list[Row]:
        """The working shows which die took each face, for as long as they are being chosen."""
        if self._correction:
            return entry_rows(entry, width, whole=True)
        return [*entry_rows(entry, width), *working_rows(entry, width)]


def _faces_of(session: Session, step: Step) -> list[str]:
    """As they would have been typed after the command."""
    verb, rolls = session.verbs.get(step.verb), list(step.rolls.values())
    if verb and verb.players_dice:
        checks = (event for event in step.events if isinstance(event, e.Checked))
        theirs = [check.roll for check in checks if session.fight[check.who].by_player]
        rolls = (
            [roll for roll in rolls if roll.is_total or roll in theirs]
            if any(roll.is_total for roll in rolls)
            else theirs
        )
    said = step.command.lower().split()
    return [str(call) for roll in rolls if roll.called not in said for call in roll.said]
