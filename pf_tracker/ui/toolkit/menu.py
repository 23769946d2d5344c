"""A list to choose from, or a question with a few answers.

It is shown in a box that stays mounted on its screen: a screen of its own would take twice as long to open.
"""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget

from pf_tracker.ui.toolkit.cursor import LIST_KEYS, ListCursor
from pf_tracker.ui.toolkit.editor import Editor, TakesText
from pf_tracker.ui.toolkit.hints import Hint, key_hints
from pf_tracker.ui.toolkit.panel import ListPanel, Panel
from pf_tracker.ui.toolkit.rows import Row, Span, clipped, lit, padded, spread, wrapped

_NARROWEST, _WIDEST = 48, 88
_FRAME_WIDTH, _FRAME_HEIGHT = 4, 2
_DIGITS = tuple("123456789")
_HINTS = (Hint("enter", "choose"), Hint("escape", "close"))


class Choice(NamedTuple):
    label: str
    note: str
    run: Callable[[], object]
    """Called once the menu has closed. It may raise `Refused`."""


class Menu(NamedTuple):
    """A digit or Enter chooses, and letters narrow the list."""

    title: str
    choices: Sequence[Choice]
    question: str = ""
    """It stands above the choices."""
    numbered: bool = True
    back: Callable[[], object] | None = None
    """Called if the menu is left with Esc."""


class MenuBox(TakesText, ListPanel):
    """Where a screen shows its menus. Open one with `stack.open(Menu(...))`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose"),
        Binding("escape", "leave"),
        Binding("shift+tab", "move(-1)"),
        Binding("tab", "move(1)"),
        *LIST_KEYS,
    ]

    def __init__(self, close: Callable[[Callable[[], object] | None], None]) -> None:
        """`close` is the stack's."""
        super().__init__(self._rows, ListCursor(lambda: len(self._matches)), "menu")
        self.menus: list[Menu] = []
        """The last is on show."""
        self._close, self.display = close, False
        self._focused_before: Widget | None = None
        self._filter, self._matches = Editor(), list[Choice]()
        self._label_width = self._note_rows = 0

    def push(self, menu: Menu) -> None:
        if not self.menus:
            self._focused_before = self.screen.focused
        self.menus.append(menu)
        self._begin()

    def pop(self) -> None:
        self.menus.pop()
        self._begin()

    def _begin(self) -> None:
        self.display = self.can_focus = bool(self.menus)
        self.screen.set_focus(self if self.menus else self._focused_before, scroll_visible=False)
        self.capture_mouse(bool(self.menus))
        if self.menus:
            self._filter, self._matches = Editor(), list(self.menus[-1].choices)
            self.cursor.go_to(0)
            self.set_title(self.menus[-1].title)
            self.fit()

    def fit(self) -> None:
        """In the middle of the screen, and no larger than it needs to be."""
        menu, (columns, lines) = self.menus[-1], self.app.size
        label = max((cell_len(choice.label) for choice in menu.choices), default=0)
        note = max((cell_len(choice.note) for choice in menu.choices), default=0)
        wanted = max(_NARROWEST, label + note + 5, *map(cell_len, menu.question.splitlines() or [""]))
        width = max(1, min(wanted + _FRAME_WIDTH, _WIDEST, columns) - _FRAME_WIDTH)
        self._label_width = min(label, max(width * 2 // 3, width - note - 5))
        self._note_rows = 2 if self._label_width + note + 5 > width or self._label_width < label else 0
        height = len(self._question_rows(width)) + len(menu.choices) + self._note_rows + 2
        outer = width + _FRAME_WIDTH, min(height + _FRAME_HEIGHT, max(_FRAME_HEIGHT + 1, lines - 2))
        self.styles.width, self.styles.height = outer
        self.styles.offset = (max(0, columns - outer[0]) // 2, max(0, lines - outer[1]) // 2)

    def _question_rows(self, width: int) -> list[Row]:
        rows = [row for line in self.menus[-1].question.splitlines() for row in wrapped(line, width)]
        return [*rows, []] if rows else []

    def _rows(self, width: int, height: int) -> list[Row]:
        if not self.menus:
            return []
        foot = self._foot_rows(width)
        question = self._question_rows(width)[: max(0, height - len(foot) - min(3, len(self._matches)))]
        room = max(1, height - len(question) - len(foot))
        shown = self.cursor.on_show(room)
        rows = [self._choice_row(index, width) for index in shown] or [[Span("Nothing matches.", "dim")]]
        if below := len(self._matches) - shown.stop:
            foot[-2] = spread([], [Span(f"↓ {below} more", "dim")], width)
        return [*question, *rows, *[[]] * (room - len(rows)), *foot]

    def _choice_row(self, index: int, width: int) -> Row:
        choice, current = self._matches[index], index == self.cursor.index
        number = str(index + 1) if self.menus[-1].numbered and index < len(_DIGITS) else " "
        row = [
            Span(f"{'▶' if current else ' '}{number} ", "key", index),
            Span(padded(choice.label, self._label_width), "strong" if current else "", index),
            Span(f"  {clipped(choice.note, width - self._label_width - 5)}", "dim", index),
        ]
        return lit(row, width) if current else row

    def _foot_rows(self, width: int) -> list[Row]:
        """A choice that its row has no room for is given in full here."""
        in_full: list[Row] = []
        for label, note, _ in self._matches[self.cursor.index : self.cursor.index + 1]:
            if cell_len(label) > self._label_width:
                in_full = wrapped(f"{label}  {note}", width, "cool")
            elif cell_len(note) > width - self._label_width - 5:
                in_full = wrapped(note, width, "cool")
        typed = [
            Span("› ", "key"),
            *self._filter.row(width // 3),
            Span("type to narrow" * (not self._filter.text), "dim"),
        ]
        return [*[*in_full, [], []][: self._note_rows], [], spread(typed, key_hints(_HINTS, width // 2 + 2), width)]

    def press(self, key: str) -> bool:
        if not (self.menus[-1].numbered and key in _DIGITS):
            return super().press(key)
        self._choose(int(key) - 1)
        return True

    def typing_into(self) -> Editor:
        return self._filter

    def edited(self) -> None:
        from pf_tracker.views.search import ranked

        choices = self.menus[-1].choices
        labels, notes = [choice.label for choice in choices], [choice.note for choice in choices]
        self._matches = [choices[index] for index in ranked(self._filter.text, labels, notes)]
        self.cursor.go_to(0)

    def action_move(self, by: int) -> None:
        self.cursor.move(by)

    def action_choose(self) -> None:
        self._choose(self.cursor.index)

    def action_leave(self) -> None:
        self._close(self.menus[-1].back)

    def _choose(self, index: int) -> None:
        if index < len(self._matches):
            self._close(self._matches[index].run)

    def on_click(self, event: events.Click) -> None:
        if not self.region.contains_point(event.screen_offset):
            self.app.simulate_key("escape")

    def on_panel_picked(self, picked: Panel.Picked) -> None:
        picked.stop()
        if isinstance(picked.target, int) and self.menus:
            self.cursor.go_to(picked.target)
            self.app.simulate_key("enter")
