"""A screen with a search line over a list. It draws only the entries on show, however many there are."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual import on
from textual.binding import Binding, BindingType
from textual.message import Message

from pf_tracker.errors import Refused
from pf_tracker.ui.toolkit.editor import Editor
from pf_tracker.ui.toolkit.hints import key_hints
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import News, Row, Span, clipped, spread, width_of, wrapped
from pf_tracker.ui.toolkit.view import View

T = TypeVar("T")


class _List(Panel):
    class Scrolled(Message):
        def __init__(self, by: int) -> None:
            super().__init__()
            self.by = by

    def scroll_rows(self, by: int) -> None:
        self.post_message(self.Scrolled(by // 2))


class Browser(View, Generic[T]):
    """A subclass gives `compose`, `find` and `entry_row`, calls `search_again` once, and binds keys to `current`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("escape", "close", "back"),
    ]
    placeholder = ""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.search = Editor()
        self.found: Sequence[T] = []
        self.index = self._first = 0
        self.message = News()
        self.search_panel = Panel(self._search_rows, "search")
        self.list_panel = _List(self._list_rows, "list", title)
        self.foot = Panel(self._foot_rows, "foot")

    def find(self, query: str) -> Sequence[T]:
        raise NotImplementedError

    def entry_row(self, entry: T, width: int) -> Row:
        raise NotImplementedError

    def heading_rows(self, width: int) -> list[Row]:
        return []

    def remark(self) -> str:
        """What to say of the current entry that its row has no room for."""
        return ""

    @property
    def current(self) -> T | None:
        return self.found[self.index] if self.found else None

    def search_again(self) -> None:
        self.found, self.index = self.find(self.search.text[:200]), 0

    def action_move(self, by: int) -> None:
        self.index = max(0, min(len(self.found) - 1, self.index + by))

    def press(self, key: str) -> bool:
        self.message, before = News(), self.search.text
        typed = self.search.press(key)
        if self.search.text != before:
            self.search_again()
        return typed

    def refuse(self, refusal: Refused) -> None:
        self.message = News(str(refusal), "bad")

    def paste(self, text: str) -> bool:
        self.search.insert(text.strip())
        self.search_again()
        return True

    @on(Panel.Picked, "#list")
    def _on_entry(self, picked: Panel.Picked) -> None:
        assert isinstance(picked.target, int)
        self.index = picked.target
        self.redraw()

    @on(_List.Scrolled)
    def _on_wheel(self, scrolled: _List.Scrolled) -> None:
        self.action_move(scrolled.by)
        self.redraw()

    def _search_rows(self, width: int, _: int) -> list[Row]:
        count = [Span(f"{len(self.found):,} found ", "dim")]
        room = width - width_of(count) - 4
        advice = Span("" if self.search.text else clipped(self.placeholder, room - 1), "dim")
        return [spread([Span(" / ", "key"), *self.search.row(room), advice], count, width)]

    def _list_rows(self, width: int, height: int) -> list[Row]:
        rows = self.heading_rows(width)
        height = max(1, height - len(rows))
        self._first = max(0, min(max(self._first, self.index - height + 1), self.index))
        for index in range(self._first, min(len(self.found), self._first + height)):
            spans = self.entry_row(self.found[index], width)
            rows.append([Span(span.text, "key chosen" if index == self.index else span.role, index) for span in spans])
        return rows if self.found else [[Span("Nothing matches.", "dim")]]

    def _foot_rows(self, width: int, height: int) -> list[Row]:
        text, role = self.message if self.message.text else (self.remark(), "")
        rows = [*(wrapped(text, width, role)[:4] if text else []), key_hints(self.hints(), width, last=1)]
        if len(rows) != height:
            self.foot.styles.height = len(rows)
        return rows
