"""What is chosen in each of the workbench's panes, kept in range as encounters and steps come and go."""

from collections.abc import Mapping
from typing import Literal, get_args

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.commands.planning.drafts import Drafts
from pf_tracker.commands.planning.lines import EncounterLine, lines_of
from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.ui.toolkit.cursor import ListCursor

Pane = Literal["encounters", "lines", "plan"]
PANES: tuple[Pane, ...] = get_args(Pane)


class Cursor:
    def __init__(self, bench: Workbench, drafts: Drafts) -> None:
        self._bench = bench
        self.pane: Pane = "encounters"
        self.lists: dict[Pane, ListCursor] = {
            "encounters": ListCursor(lambda: len(self.encounters)),
            "lines": ListCursor(lambda: len(self.lines)),
            "plan": ListCursor(lambda: len(drafts.steps)),
        }
        self.encounters: list[Encounter] = []
        self._own: set[str] = set()
        self.reload()

    @property
    def at(self) -> Mapping[Pane, int]:
        return {pane: cursor.index for pane, cursor in self.lists.items()}

    @property
    def encounter(self) -> Encounter:
        """Every game has some that are built in."""
        return self.encounters[self.lists["encounters"].index]

    @property
    def lines(self) -> list[EncounterLine]:
        return lines_of(self.encounter)

    @property
    def foes_line(self) -> int | None:
        """The line whose count `+`, `-` and `h` are about."""
        is_foes = self.pane != "plan" and self.at["lines"] < len(self.encounter.foes)
        return self.at["lines"] if is_foes else None

    def reload(self, chosen: Encounter | None = None) -> None:
        self.encounters, self._own = self._bench.encounters(), set(self._bench.library.own_encounters())
        names = [encounter.name for encounter in self.encounters]
        if chosen and chosen.name in names:
            self.lists["encounters"].go_to(names.index(chosen.name))

    def go_to(self, pane: Pane, index: int) -> None:
        """The pane gets the focus as well."""
        if pane == "encounters" and index != self.at[pane]:
            self.lists["lines"].go_to(0)
        self.pane = pane
        self.lists[pane].go_to(index)

    def is_own(self, encounter: Encounter) -> bool:
        return encounter.name.casefold() in self._own
