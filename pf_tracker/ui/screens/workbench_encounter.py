"""Making and changing encounters on the workbench."""

from functools import partial

from attrs import evolve as replace

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.commands.planning.drafts import Drafts
from pf_tracker.commands.planning.lines import command_for, made_of, retyped
from pf_tracker.commands.planning.renumbering import Changed
from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.errors import Refused
from pf_tracker.text import counted, listed
from pf_tracker.ui.screens.workbench_bar import WorkbenchBar
from pf_tracker.ui.screens.workbench_cursor import Cursor
from pf_tracker.ui.toolkit.prompt import Prompt
from pf_tracker.ui.toolkit.rows import News


class EncounterEditor:
    """It acts on the encounter and the line that the cursor is at."""

    def __init__(self, bench: Workbench, drafts: Drafts, cursor: Cursor, bar: WorkbenchBar) -> None:
        self._bench, self._drafts, self._cursor, self._bar = bench, drafts, cursor, bar

    def save(self, encounter: Encounter) -> None:
        library = self._bench.library
        hides = encounter.name.casefold() in library.encounters and not library.has_kept_encounter(encounter.name)
        self._drafts.save(encounter)
        self._cursor.reload(encounter)
        if hides:
            self._bar.news = News("Saved as a copy, which hides the original. x in the list brings that back.", "warn")

    def save_change(self, change: Changed) -> None:
        self.save(change.encounter)
        if dropped := change.dropped:
            lines = listed((f"`{command_for(line)}`" for line in dropped), 3)
            self._bar.news = News(
                f"{counted(len(dropped), 'line')} went with the foes, and u undoes it: {lines}", "warn"
            )

    def ask_for_new(self) -> Prompt:
        def begin(name: str) -> None:
            self.save(Encounter(self._drafts.free_name(name)))
            self._cursor.go_to("lines", 0)
            self.type_line("add ")

        return Prompt("New encounter", "Its name, which the fight will have too.", begin)

    def ask_to_copy(self) -> Prompt:
        def copy(name: str) -> None:
            self.save(replace(self._cursor.encounter, name=self._drafts.free_name(name)))

        return Prompt("Copy", "The name of the copy.", copy, self._cursor.encounter.name)

    def ask_to_rename(self) -> Prompt:
        if not self._bench.library.has_kept_encounter(self._cursor.encounter.name):
            raise Refused("Only one that was saved here can be renamed. c makes a copy.")

        def rename(name: str) -> None:
            self._cursor.reload(self._drafts.rename(self._cursor.encounter, name))

        return Prompt("Rename", "Its new name.", rename, self._cursor.encounter.name)

    def delete(self) -> None:
        encounter = self._cursor.encounter
        self._drafts.delete(encounter)
        self._cursor.reload(encounter)
        self._bar.news = News(f"Deleted {encounter.name}. u brings it back.", "warn")

    def type_line(self, text: str, selected: tuple[int, int] | None = None) -> None:
        self._bar.open(partial(self._put_line, self._cursor.encounter), self._cursor.encounter, text, selected)

    def change_line(self) -> None:
        at = self._cursor.at["lines"]
        others = self._cursor.encounter if self._cursor.foes_line is not None else self._without_line(at)
        put = partial(self._put_line, self._cursor.encounter, in_place_of=at)
        self._bar.open(put, others, command_for(self._cursor.lines[at]))

    def remove_line(self) -> None:
        self.save_change(self._bench.with_line(self._cursor.encounter, self._cursor.at["lines"], None))

    def change_count(self, more: int) -> None:
        self.save_change(self._bench.with_more(self._cursor.encounter, self._cursor.at["lines"], more))

    def _put_line(self, seen: Encounter, typed: str, in_place_of: int | None = None) -> None:
        if seen != self._cursor.encounter:
            raise Refused(f"{seen.name} was changed in its file meanwhile. Press Esc, look at it, then try again.")
        line, lines = self._bench.read_line(self._bar.staged, typed), self._cursor.lines
        if in_place_of is not None:
            line = retyped(lines[in_place_of], line)
        index = len(lines) if in_place_of is None else in_place_of
        self.save_change(self._bench.with_line(self._cursor.encounter, index, line))
        saved = self._cursor.lines  # A note is joined to the others, which come last.
        self._cursor.go_to("lines", saved.index(line) if line in saved else len(saved))

    def _without_line(self, at: int) -> Encounter:
        lines = self._cursor.lines
        return made_of(self._cursor.encounter.name, [*lines[:at], *lines[at + 1 :]])
