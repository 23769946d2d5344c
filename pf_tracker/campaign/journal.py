"""The GM's notes from every fight of a campaign, worked out from the fights' headers."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pf_tracker.campaign.saves import Listing, Saves
from pf_tracker.fight.notebook import Note, Notebook, notebook_of
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.header import Header, time_after


class FightPage(NamedTuple):
    """One fight's part of the journal."""

    path: Path
    header: Header
    notebook: Notebook


class JournalNote(NamedTuple):
    note: Note
    fight: FightPage
    crossed_off: bool

    @property
    def is_pinned(self) -> bool:
        return bool(self.note.pin) and not self.crossed_off

    @property
    def text(self) -> str:
        return self.note.in_full


class Journal:
    def __init__(self, saves: Saves, open_fight: FightFile | None = None, listing: Listing | None = None) -> None:
        """The open fight counts as it stands, saved or not. Any other what-if is left out.

        Without a `listing` this looks at every fight's file, so keep it for as long as nothing has changed.
        """
        open_id = open_fight.header.id if open_fight else None
        others = (entry for entry in (listing or saves.listing()).fights if entry.header.id != open_id)
        self.fights = [FightPage(e.path, e.header, saves.notebook_of(e)) for e in others if not e.header.branch_of]
        """Newest first, after the open one."""
        if open_fight:
            header = open_fight.header
            notebook = notebook_of(open_fight.history, header.notebook, time_after(header.saved))
            self.fights.insert(0, FightPage(open_fight.path, header, notebook))

    @cached_property
    def notes(self) -> list[JournalNote]:
        """Oldest first. One that several copies or branches of a fight hold is here once."""
        crossed_off = {pin for fight in self.fights for pin in fight.notebook.crossed_off}
        found: dict[Note, list[JournalNote]] = {}
        for fight in reversed(self.fights):
            for note in [note for note in fight.notebook.notes if note not in found]:
                found.setdefault(note, []).append(JournalNote(note, fight, note.pin in crossed_off))
        return sorted((entry for alike in found.values() for entry in alike), key=lambda entry: entry.note.written)

    def pinned(self, rules: str) -> list[JournalNote]:
        """Those on one game's party that are not crossed off, oldest first."""
        return [entry for entry in self._of_game(rules) if entry.is_pinned]

    def latest(self, rules: str, count: int) -> list[JournalNote]:
        """One game's last notes that were never pinned, oldest first."""
        notes = [entry for entry in self._of_game(rules) if not entry.note.pin]
        return notes[max(0, len(notes) - count) :]

    def _of_game(self, rules: str) -> Iterable[JournalNote]:
        return (entry for entry in self.notes if entry.fight.header.rules == rules)
