"""A screen with a search line over a list. It draws only the entries on show, however many there are."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from pf_tracker.errors import Refused
from pf_tracker.ui.editor import Editor
from pf_tracker.ui.ink import Row, Span, clipped, key_hints, spread, width_of, wrapped
from pf_tracker.ui.panel import Panel
from pf_tracker.ui.view import SCROLL_KEYS, View

T = TypeVar("T")


class _List(Panel):
    def scroll_rows(self, by: int) -> None:
        assert isinstance(self.screen, Browser)
        self.screen.move(by // 2)
        self.screen.redraw()


class Browser(View, Generic[T]):
    placeholder = ""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.search = Editor()
        self.found: Sequence[T] = []
        self.index = self._first = 0
        self.message = ("", "")
        self.search_panel = Panel(self._search_rows, "search")
        self.list_panel = _List(self._list_rows, "list", title, self._on_entry)
        self.foot = Panel(self._foot_rows, "foot", on_pick=self.press_hint)

    def find(self, query: str) -> Sequence[T]:
        raise NotImplementedError

    def entry_row(self, entry: T, width: int) -> Row:
        raise NotImplementedError

    def heading_rows(self, width: int) -> list[Row]:
        return []

    def hints(self) -> list[tuple[str, str]]:
        raise NotImplementedError

    def remark(self) -> str:
        """What to say of the current entry that its row has no room for."""
        return ""

    def command(self, key: str) -> None:
        """A key that is not for searching or moving."""

    @property
    def current(self) -> T | None:
        return self.found[self.index] if self.found else None

    def search_again(self) -> None:
        self.found, self.index = self.find(self.search.text[:200]), 0

    def move(self, by: int) -> None:
        self.index = max(0, min(len(self.found) - 1, self.index + by))

    def press(self, key: str) -> bool:
        self.message, before = ("", ""), self.search.text
        if key == "escape":
            self.shell.close()
        elif key in SCROLL_KEYS:
            self.move(SCROLL_KEYS[key])
        elif not self.search.press(key):
            try:
                self.command(key)
            except Refused as refusal:
                self.message = (str(refusal), "bad")
        elif self.search.text != before:
            self.search_again()
        return True

    def paste(self, text: str) -> bool:
        self.search.insert(text.strip())
        self.search_again()
        return True

    def _on_entry(self, index: object) -> None:
        assert isinstance(index, int)
        self.index = index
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
            chosen = " chosen" if index == self.index else ""
            spans = self.entry_row(self.found[index], width)
            rows.append([Span(span.text, "strong chosen" if chosen else span.role, index) for span in spans])
        return rows if self.found else [[Span("Nothing matches.", "dim")]]

    def _foot_rows(self, width: int, height: int) -> list[Row]:
        text, role = self.message if self.message[0] else (self.remark(), "")
        rows = [*(wrapped(text, width, role)[:4] if text else []), key_hints(self.hints(), width, last=1)]
        if len(rows) != height:
            self.foot.styles.height = len(rows)
        return rows
