"""A box that asks for one line of text."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from pf_tracker.ui.toolkit.dialog import Dialog
from pf_tracker.ui.toolkit.editor import Editor
from pf_tracker.ui.toolkit.rows import Row, Span, wrapped


class Prompt(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "done")]

    def __init__(self, title: str, advice: str, submit: Callable[[str], object], text: str = "") -> None:
        """`submit` is called once the box has closed, so it may open another."""
        super().__init__(title)
        self._advice, self._submit, self._editor = advice, submit, Editor()
        self._editor.set(text, (0, len(text)) if text else None)

    def body_rows(self, width: int, height: int) -> list[Row]:
        return [*wrapped(self._advice, width, "dim"), [Span("› ", "key"), *self._editor.row(width - 2)]]

    def typing_into(self) -> Editor:
        return self._editor

    def action_submit(self) -> None:
        if text := self._editor.text.strip():
            self.stack.close(then=partial(self._submit, text))
