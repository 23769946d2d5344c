"""The list of saved fights."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from pf_tracker.campaign.catalogue import Listed, catalogue
from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.party_line import PartyLine
from pf_tracker.commands.session import opening
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_list import Entry
from pf_tracker.ui.screens.question import take_up
from pf_tracker.ui.screens.replay import Replay
from pf_tracker.ui.toolkit.browser import Browser
from pf_tracker.ui.toolkit.menu import Choice, Menu
from pf_tracker.ui.toolkit.rows import Row, Span, padded
from pf_tracker.views.listing import COLUMNS, row
from pf_tracker.views.search import ranked

_ROOM_FOR_THE_PARTY = 100


class Fights(Browser[Listed]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "open"),
        Binding("tab", "more", "more"),
        Binding("ctrl+r", "replay", "replay"),
        Binding("ctrl+o", "resume", "resume"),
        Binding("ctrl+g", "choose", "party goes on from this"),
    ]
    placeholder = "a name, a character, a foe, a date or an outcome"

    def __init__(self, campaign: Campaign, held_up: Callable[[], Session] | None = None) -> None:
        """`held_up` opens the fight that the GM launched, once its question is answered."""
        super().__init__("Fights")
        self._held_up = held_up
        self._campaign, self._entries = campaign, catalogue(campaign)
        self._cells = {entry.path: self._cells_of(entry) for entry in self._entries}
        self.search_again()

    def on_mount(self) -> None:
        if self._held_up:
            take_up(self.stack, self._held_up)

    def _cells_of(self, listed: Listed) -> list[str]:
        if listed.entry is None:
            return [listed.path.name, "", "unreadable", "", "", ""]
        header = listed.entry.header
        name, date, *rest = row(header.name, header.created, header.summary)
        return [name, "example" if listed.is_example else "older copy" if listed.is_copy else date, *rest]

    def compose(self) -> ComposeResult:
        yield self.search_panel
        yield self.list_panel
        yield self.foot

    def find(self, query: str) -> Sequence[Listed]:
        rows = [self._cells[entry.path] for entry in self._entries]
        return [self._entries[entry] for entry in ranked(query, [row[0] for row in rows], list(map(" ".join, rows)))]

    def _columns(self, cells: Sequence[str], roles: Sequence[str], width: int) -> Row:
        rest = max(6, width - 31)
        party = rest * 3 // 10 if width >= _ROOM_FOR_THE_PARTY else 0
        name = (rest - party) * 3 // 5
        sizes = (name, 11, 12, 7, party, rest - party - name)
        return [
            Span(f"{padded(cell, size - 1)} ", role)
            for cell, size, role in zip(cells, sizes, roles, strict=True)
            if size
        ]

    def heading_rows(self, width: int) -> list[Row]:
        return [self._columns(COLUMNS, ["cool strong"] * len(COLUMNS), width)]

    def entry_row(self, entry: Listed, width: int) -> Row:
        cells = self._cells[entry.path]
        outcome = {
            "victory": "good",
            "defeat": "bad",
            "retreat": "warn",
            "unreadable": "bad",
            "unfinished": "warn",
        }.get(cells[2], "")
        cells = [f"★ {cells[0]}", *cells[1:]] if entry.has_party else cells
        return self._columns(cells, ("strong", "dim", outcome, "", "", ""), width)

    def remark(self) -> str:
        if self.current is None or self.current.entry is None:
            return self.current.remark if self.current else ""
        name, *_, party, foes = self._cells[self.current.path]
        about = f" {self.current.path.name}: {self.current.remark}." if self.current.remark else ""
        return f"{name}: {party or 'nobody'} against {foes or 'nobody'}.{about}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "choose":
            return bool(self.current and self.current.entry and not self.current.is_example)
        return action not in ("open", "more", "replay", "resume") or self.current is not None

    def _readable(self) -> Entry:
        assert self.current
        if self.current.entry is None:
            raise Refused(self.current.remark)
        return self.current.entry

    def action_open(self) -> None:
        self.action_replay() if self._readable().header.finished else self.action_resume()

    def action_more(self) -> None:
        """VS Code keeps the control keys for itself."""
        choices = [Choice("Replay it", "", self.action_replay), Choice("Resume it", "", self.action_resume)]
        if self.check_action("choose", ()):
            choices.append(Choice("Have the party go on from it", "", self.action_choose))
        self.stack.open(Menu(self._readable().header.name, choices))

    def action_replay(self) -> None:
        self.stack.open(Replay(self._campaign, FightFile.open(self._readable().path)))

    def action_resume(self) -> None:
        entry = self._readable()
        take_up(self.stack, lambda: opening.open_listed(self._campaign, entry))

    def action_choose(self) -> None:
        entry = self._readable()
        party_line = PartyLine(self._campaign, entry.header.rules)

        def choose() -> None:
            chosen = party_line.choose(entry.path)
            take_up(self.stack, lambda: opening.open_fight(self._campaign, chosen.path))

        choices = [Choice(f"Go on from {entry.header.name}", "every other fight is kept as it is", choose)]
        question = "\n".join(party_line.chooser.what_choosing_changes(entry))
        self.stack.open(
            Menu("Make this the campaign's line?", [*choices, Choice("Cancel", "", lambda: None)], question)
        )
