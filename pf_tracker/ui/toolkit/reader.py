"""A page to read."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from pf_tracker.ui.toolkit.dialog import Dialog
from pf_tracker.ui.toolkit.panel import Draw
from pf_tracker.ui.toolkit.rows import Row, wrapped


class Reader(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll(1)", "scroll", key_display="↑↓"),
        Binding("up", "scroll(-1)", show=False),
        Binding("space,pagedown", "page(1)", "page down"),
        Binding("b,pageup", "page(-1)", "page up"),
        Binding("enter,q,question_mark", "close", show=False),
    ]

    def __init__(self, title: str, draw: Draw) -> None:
        super().__init__(title)
        self._draw = draw

    @classmethod
    def of_text(cls, title: str, text: str) -> "Reader":
        lines = text.split("\n")
        return cls(title, lambda width, _: [row for line in lines for row in wrapped(line, width, indent=2)])

    def body_rows(self, width: int, height: int) -> list[Row]:
        return self._draw(width, height)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.overflows or action not in ("scroll", "page")

    def action_scroll(self, by: int) -> None:
        self.body.scroll_rows(by)

    def action_page(self, direction: int) -> None:
        self.body.scroll_rows(direction * (self.body.size.height - 1))
