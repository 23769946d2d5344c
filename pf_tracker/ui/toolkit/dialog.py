"""A box that opens over a screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from pf_tracker.ui.toolkit.hints import key_hints
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import Row
from pf_tracker.ui.toolkit.view import View

_WIDEST, _FRAME = 88, 4
"""As in the stylesheet: the greatest width, and what border and padding take of it."""


class Dialog(View):
    """A body that scrolls, as tall as it needs to be, over a foot that does not."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "close")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.body = Panel(self._fitted_body, "body", title)
        self._foot = Panel(self._fitted_foot, "foot")
        self._foot_height, self.overflows = 1, False

    def compose(self) -> ComposeResult:
        """It is sized before the first layout, since every layout also paints the whole screen behind it."""
        width = min(_WIDEST, self.app.size.width)
        self._fitted_foot(max(1, width), 1)
        self._fitted_body(max(1, width - _FRAME), 0)
        yield self.body
        yield self._foot

    def body_rows(self, width: int, height: int) -> list[Row]:
        """What the box holds. It grows to fit them, and scrolls if the screen is too short."""
        raise NotImplementedError

    def foot_rows(self, width: int) -> list[Row]:
        return [key_hints(self.hints(), width, last=1)]

    def body_height(self, rows: list[Row]) -> int:
        return len(rows)

    def _fitted_body(self, width: int, height: int) -> list[Row]:
        rows = self.body_rows(width, height)
        wanted = max(1, min(self.body_height(rows), self.app.size.height - self._foot_height - 2))
        self.overflows = len(rows) > wanted
        if wanted != height:
            self.body.styles.height = wanted + 2
        return rows

    def _fitted_foot(self, width: int, height: int) -> list[Row]:
        rows = self.foot_rows(width)
        if len(rows) != height:
            self._foot.styles.height = self._foot_height = len(rows)
            self.body.redraw()
        return rows

    def on_resize(self) -> None:
        self.redraw()
