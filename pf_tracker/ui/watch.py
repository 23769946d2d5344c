"""The players' view, for a second terminal. It only reads."""

from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult

from pf_tracker.errors import Refused
from pf_tracker.fight.history import History
from pf_tracker.storage.campaign import Campaign
from pf_tracker.storage.fight_file import FightFile, Stamp, stamp
from pf_tracker.ui.board import Board, heading
from pf_tracker.ui.ink import Row, Span
from pf_tracker.ui.panel import Panel
from pf_tracker.ui.scene import Scene
from pf_tracker.ui.view import View

_LOOK_EVERY = 0.2


class Watch(View):
    def __init__(self, campaign: Campaign, file: FightFile | None) -> None:
        super().__init__()
        self._campaign, self._file = campaign, file
        self._folder: Stamp = None
        self._latest = self._last_played() if file else None
        self._board = Board(Scene(campaign.library().game, History({}).fight, for_players=True), History({}))
        self._board.welcome = ["Waiting for a fight."]
        self._look()

    def compose(self) -> ComposeResult:
        yield Panel(self._heading_rows, "heading")
        yield self._board

    def on_mount(self) -> None:
        self.set_interval(_LOOK_EVERY, self._look)

    def press(self, key: str) -> bool:
        if key == "q":
            self.shell.close()
        return True

    def _last_played(self) -> tuple[Path, Stamp] | None:
        """A what-if is the GM's own business, so it is never moved on to."""
        entry = self._campaign.last_played()
        return (entry.path, stamp(entry.path)) if entry and entry.header and not entry.header.branch_of else None

    def _look(self) -> None:
        """Follow whichever fight the GM saves. A file that cannot be read leaves the last good one on show."""
        with suppress(Refused):
            if self._file:
                self._file.refresh()
            if (folder := stamp(self._campaign.saves)) != self._folder:
                self._folder, latest = folder, self._last_played()
                if latest and latest != self._latest and not (self._file and self._file.path == latest[0].resolve()):
                    self._file = FightFile.open(latest[0])
                self._latest = latest
        if self._file and self._file.history.fight is not self._board.scene.fight:
            game, history = self._campaign.library(self._file.header.rules).game, self._file.history
            self._board.show(Scene(game, history.fight, for_players=True), history)
            self.redraw()

    def _heading_rows(self, width: int, _: int) -> list[Row]:
        return [
            heading(self._board.scene, self._file.header.name if self._file else "", [Span("q quits", "dim")], width)
        ]
