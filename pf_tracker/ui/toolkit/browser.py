"""A screen with a search line over a list. It draws only the entries on show, however many there are."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual import on
from textual.binding import Binding, BindingType

from pf_tracker.errors import Refused
from pf_tracker.ui.toolkit.cursor import LIST_KEYS, ListCursor
from pf_tracker.ui.toolkit.editor import Editor
from pf_tracker.ui.toolkit.hints import key_hints
from pf_tracker.ui.toolkit.panel import ListPanel, Panel
from pf_tracker.ui.toolkit.rows import News, Row, Span, clipped, spread, width_of, wrapped
from pf_tracker.ui.toolkit.view import View

T = TypeVar("T")


class Browser(View, Generic[T]):
    """A subclass gives `compose`, `find` and `entry_row`, calls `search_again` once, and binds keys to `current`."""

    BINDINGS: ClassVar[list[BindingType]] = [*LIST_KEYS, Binding("escape", "close", "back")]
    placeholder = ""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.search = Editor()
        self.found: Sequence[T] = []
        self.cursor = ListCursor(lambda: len(self.found))
        self.message = News()
        self.search_panel = Panel(self._search_rows, "search")
        self.list_panel = ListPanel(self._list_rows, self.cursor, "list", title)
        self.foot = Panel(self._foot_rows, "foot")

    def find(self, query: str) -> Sequence[T]:
        """The entries that match, best first. An empty query gives them all."""
        raise NotImplementedError

    def entry_row(self, entry: T, width: int) -> Row:
        """An entry takes exactly one row."""
        raise NotImplementedError

    def heading_rows(self, width: int) -> list[Row]:
        """Rows that stay above the list as it scrolls."""
        return []

    def remark(self) -> str:
        """What to say of the current entry that its row has no room for."""
        return ""

    @property
    def current(self) -> T | None:
        return self.found[self.cursor.index] if self.found else None

    def search_again(self) -> None:
        self.found = self.find(self.search.text[:200])
        self.cursor.go_to(0)

    def action_move(self, by: int) -> None:
        self.cursor.move(by)

    def before_input(self, key: str | None) -> None:
        self.message = News()

    def typing_into(self) -> Editor | None:
        return self.search

    def edited(self) -> None:
        self.search_again()

    def refuse(self, refusal: Refused) -> None:
        self.message = News(str(refusal), "bad")

    @on(Panel.Picked, "#list")
    def _on_entry(self, picked: Panel.Picked) -> None:
        assert isinstance(picked.target, int)
        self.cursor.go_to(picked.target)
        self.redraw()

    def _search_rows(self, width: int, _: int) -> list[Row]:
        count = [Span(f"{len(self.found):,} found ", "dim")]
        room = width - width_of(count) - 4
        advice = Span("" if self.search.text else clipped(self.placeholder, room - 1), "dim")
        return [spread([Span(" / ", "key"), *self.search.row(room), advice], count, width)]

    def _list_rows(self, width: int, height: int) -> list[Row]:
        rows = self.heading_rows(width)
        for index in self.cursor.on_show(max(1, height - len(rows))):
            spans, is_chosen = self.entry_row(self.found[index], width), index == self.cursor.index
            rows.append([Span(span.text, "key chosen" if is_chosen else span.role, index) for span in spans])
        return rows if self.found else [[Span("Nothing matches.", "dim")]]

    def _foot_rows(self, width: int, height: int) -> list[Row]:
        text, role = self.message if self.message.text else (self.remark(), "")
        rows = [*(wrapped(text, width, role)[:4] if text else []), key_hints(self.hints(), width, last=1)]
        if len(rows) != height:
            self.foot.styles.height = len(rows)
        return rows
