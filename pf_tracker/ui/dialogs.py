"""Boxes that open over a screen: a page to read, and a menu to choose from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult

from pf_tracker.ui.editor import Editor
from pf_tracker.ui.ink import Row, Span, clipped, key_hints, padded, wrapped
from pf_tracker.ui.panel import Draw, Panel
from pf_tracker.ui.view import SCROLL_KEYS, View
from pf_tracker.views.search import ranked

_WIDEST, _FRAME = 88, 4
"""As in the stylesheet: the greatest width, and what border and padding take of it."""


class Dialog(View):
    """A body that scrolls, as tall as it needs to be, over a foot that does not."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.body = Panel(self._fitted_body, "body", title, self.on_body_click)
        self._foot = Panel(self._fitted_foot, "foot", on_pick=self.press_hint)
        self._foot_height = 1

    def compose(self) -> ComposeResult:
        """Sized before the first layout, since each one paints the whole screen behind as well."""
        width = min(_WIDEST, self.app.size.width)
        self._fitted_foot(max(1, width), 1)
        self._fitted_body(max(1, width - _FRAME), 0)
        yield self.body
        yield self._foot

    def body_rows(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def foot_rows(self, width: int) -> list[Row]:
        raise NotImplementedError

    def on_body_click(self, target: object) -> None:
        return None

    def body_height(self, rows: list[Row]) -> int:
        return len(rows)

    def _fitted_body(self, width: int, height: int) -> list[Row]:
        rows = self.body_rows(width, height)
        wanted = max(1, min(self.body_height(rows), self.app.size.height - self._foot_height - 2))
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


class Reader(Dialog):
    def __init__(self, title: str, draw: Draw) -> None:
        super().__init__(title)
        self._draw = draw

    @classmethod
    def of_text(cls, title: str, text: str) -> "Reader":
        lines = text.split("\n")
        return cls(title, lambda width, _: [row for line in lines for row in wrapped(line, width, indent=2)])

    def body_rows(self, width: int, height: int) -> list[Row]:
        return self._draw(width, height)

    def foot_rows(self, width: int) -> list[Row]:
        return [key_hints([("Esc", "close"), ("↑↓", "scroll"), ("Space", "page down")], width)]

    def press(self, key: str) -> bool:
        if key in SCROLL_KEYS or key == " ":
            self.body.scroll_rows(SCROLL_KEYS.get(key, self.body.size.height - 1))
        elif key in ("escape", "enter", "q", "?"):
            self.shell.close()
        return True


class Choice(NamedTuple):
    label: str
    note: str
    run: Callable[[], object]


class Menu(Dialog):
    """A digit or Enter chooses; letters narrow the list."""

    def __init__(self, title: str, choices: Sequence[Choice], numbered: bool = True) -> None:
        super().__init__(title)
        self._choices, self._numbered = choices, numbered
        self._filter, self.shown, self.index = Editor(), list(choices), 0

    def body_height(self, rows: list[Row]) -> int:
        return len(self._choices)

    def body_rows(self, width: int, height: int) -> list[Row]:
        label_width = min(max(cell_len(each.label) for each in self._choices), width * 3 // 5)
        self.body.follow = self.index
        rows = []
        for index, choice in enumerate(self.shown):
            number = f"{index + 1} " if self._numbered and index < 9 else "  "
            label = Span(padded(choice.label, label_width), "strong chosen" if index == self.index else "", index)
            rows.append(
                [Span(number, "key", index), label, Span(f"  {clipped(choice.note, width - label_width - 4)}", "dim")]
            )
        return rows

    def foot_rows(self, width: int) -> list[Row]:
        note = wrapped(self.shown[self.index].note if self.shown else "Nothing matches.", width - 1)[:2]
        typed = [
            Span(" › ", "key"),
            *self._filter.row(width // 3),
            Span("" if self._filter.text else "type to narrow ", "dim"),
        ]
        hints = key_hints([("Enter", "choose"), ("Esc", "close")], width // 2)
        return [*([Span(" "), *row] for row in [*note, [], []][:2]), [*typed, *hints]]

    def press(self, key: str) -> bool:
        if key == "escape":
            self.shell.close()
        elif key == "enter":
            self.on_body_click(self.index)
        elif self._numbered and key in tuple("123456789"):
            self.on_body_click(int(key) - 1)
        elif key in SCROLL_KEYS and self.shown:
            self.index = max(0, min(len(self.shown) - 1, self.index + SCROLL_KEYS[key]))
        elif self._filter.press(key):
            labels, notes = [each.label for each in self._choices], [each.note for each in self._choices]
            self.shown, self.index = [self._choices[each] for each in ranked(self._filter.text, labels, notes)], 0
        return True

    def on_body_click(self, target: object) -> None:
        if isinstance(target, int) and target < len(self.shown):
            self.shell.close(then=self.shown[target].run)
