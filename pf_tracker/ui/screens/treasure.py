"""The treasure's things, each given with one key."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.deals import Deals
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Find
from pf_tracker.ui.screens.desk import Desk
from pf_tracker.ui.toolkit.cursor import LIST_KEYS, ListCursor
from pf_tracker.ui.toolkit.dialog import Dialog
from pf_tracker.ui.toolkit.rows import News, Row, Span, clipped, lit, wrapped

_MOST_ON_SHOW = 8


class HandingOut(Dialog):
    """Each key is a step of its own. The box closes when no thing is left."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("minus,delete", "forgo", "nobody takes it"),
        Binding("u", "undo", "undo"),
        *LIST_KEYS,
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__("Treasure")
        self._desk, self._session, self._deals = desk, desk.session, Deals(desk.session)
        self._cursor, self._news = ListCursor(lambda: len(self._things)), News()
        self._tag_so_far = ""

    @property
    def _things(self) -> list[Find]:
        return [find for find in self._session.fight.treasure if not find.money]

    @property
    def _takers(self) -> list[Combatant]:
        return [one for one in self._session.fight.characters() if one.status != "dead"]

    def body_rows(self, width: int, height: int) -> list[Row]:
        things, rows = self._things, list[Row]()
        for index in (shown := self._cursor.on_show(_MOST_ON_SHOW)):
            is_current = index == self._cursor.index
            row = [Span("▶ " if is_current else "  ", "key"), Span(clipped(things[index].words, width - 2))]
            rows.append(lit(row, width) if is_current else row)
        if more := len(things) - len(shown):
            rows.append([Span(f"  and {more} more", "dim")])
        rows += [[], [Span("Who takes it? Press their tag.", "cool")]]
        rows += [[Span(f"{one.tag:>2} ", "key"), Span(clipped(one.name, width - 3))] for one in self._takers]
        return [*rows, [], *wrapped(self._news.text, width, self._news.role)] if self._news.text else rows

    def press(self, key: str) -> bool:
        tag, self._tag_so_far = self._tag_so_far + key, key if key.isdigit() else ""
        taker = next((one for one in self._takers if one.tag == tag), None)
        if taker and self._things:
            find = self._things[self._cursor.index]
            self._settle(self._deals.award(taker, find), f"{taker.name} takes {find.words}.")
        return taker is not None

    def _settle(self, command: Command, told: str) -> None:
        self._desk.take(command)
        self._news = News(told, "good")
        if not self._things:
            self.stack.close()

    def refuse(self, refusal: Refused) -> None:
        self._news = News(str(refusal), "bad")

    def action_move(self, by: int) -> None:
        self._cursor.move(by)

    def action_forgo(self) -> None:
        if self._things:
            find = self._things[self._cursor.index]
            self._settle(self._deals.forgo(find), f"Nobody takes {find.words}.")

    def action_undo(self) -> None:
        last = self._session.history.last
        if not (last and last.verb in ("award", "forgo")):
            raise Refused("The last step handed out no treasure.")
        self._desk.run("undo")
        self._news = News("Taken back.", "warn")
