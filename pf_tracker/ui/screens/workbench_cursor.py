"""What is chosen in each of the workbench's panes, kept in range as encounters and steps come and go."""

from typing import Literal, get_args

from pf_tracker.campaign.library import Encounter
from pf_tracker.commands.planning.drafts import Drafts
from pf_tracker.commands.planning.workbench import Line, Workbench, lines_of

Pane = Literal["encounters", "lines", "evening"]
PANES: tuple[Pane, ...] = get_args(Pane)


class Cursor:
    def __init__(self, bench: Workbench, drafts: Drafts) -> None:
        self._bench, self._drafts = bench, drafts
        self.pane: Pane = "encounters"
        self.at: dict[Pane, int] = dict.fromkeys(PANES, 0)
        self.encounters: list[Encounter] = []
        self._own: set[str] = set()
        self.reload()

    @property
    def encounter(self) -> Encounter:
        """Every game has some that are built in."""
        return self.encounters[self.at["encounters"]]

    @property
    def lines(self) -> list[Line]:
        return lines_of(self.encounter)

    @property
    def foes_line(self) -> int | None:
        """The line whose count `+`, `-` and `h` are about."""
        is_foes = self.pane != "evening" and self.at["lines"] < len(self.encounter.foes)
        return self.at["lines"] if is_foes else None

    def reload(self, chosen: Encounter | None = None) -> None:
        self.encounters, self._own = self._bench.encounters(), set(self._bench.library.own_encounters())
        names = [encounter.name for encounter in self.encounters]
        if chosen and chosen.name in names:
            self.at["encounters"] = names.index(chosen.name)
        self._keep_in_range()

    def _keep_in_range(self) -> None:
        self.at["encounters"] = max(0, min(self.at["encounters"], len(self.encounters) - 1))
        self.at["lines"] = max(0, min(self.at["lines"], len(self.lines) - 1))
        self.at["evening"] = max(0, min(self.at["evening"], len(self._drafts.evening) - 1))

    def go_to(self, pane: Pane, index: int) -> None:
        if pane == "encounters" and index != self.at[pane]:
            self.at["lines"] = 0
        self.pane, self.at[pane] = pane, index
        self._keep_in_range()

    def is_own(self, encounter: Encounter) -> bool:
        return encounter.name.casefold() in self._own
