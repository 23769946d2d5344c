"""The GM's notes from every fight of a campaign, worked out from the fights' headers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker.campaign.saves import Listing, Saves
from pf_tracker.fight.notebook import Note, Notebook, notebook_of
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.header import Header, time_after
from pf_tracker.text import digest


class FightPage(NamedTuple):
    """One fight's part of the journal."""

    path: Path
    header: Header
    notebook: Notebook


class _AsWritten(NamedTuple):
    first_words: str
    written: datetime
    about: str
    place: int


NoteIdentity = str | _AsWritten
"""A note's pin, or how it was first written if it has none."""


class JournalNote(NamedTuple):
    note: Note
    fight: FightPage
    crossed_off: bool
    place: int
    """How many notes before it in its fight said the same at first."""
    rules: str
    """The game whose party it is pinned to, or else that of its fight."""

    @property
    def id(self) -> str:
        return self.note.pin or self.unpinned_id

    @property
    def unpinned_id(self) -> str:
        """Rewording the note does not change it."""
        return digest(self.fight.header.id, self.note.as_first_written, f"{self.place}{self.note.pins}")

    @property
    def in_any_copy(self) -> NoteIdentity:
        """What it has in common with itself in a copy or branch of its fight, where it may have been reworded."""
        note = self.note
        return note.pin or _AsWritten(note.as_first_written, note.written, note.about, self.place)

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
        """Oldest first. One that several copies or branches of a fight hold is here once, as is one pinned later."""
        crossed_off = {pin for fight in self.fights for pin in fight.notebook.crossed_off}
        entries = [entry for fight in reversed(self.fights) for entry in _entries(fight, crossed_off)]
        entries.sort(key=lambda entry: entry.note.written)
        is_any_pinned_later = any(entry.note.pins for entry in entries)
        to_know = entries if is_any_pinned_later else ()
        known_as = {id: entry.in_any_copy for entry in to_know for id in (entry.id, entry.unpinned_id)}
        found: dict[NoteIdentity, JournalNote] = {}
        for entry in entries:
            if entry.in_any_copy not in found or entry.note.first_words:
                found[entry.in_any_copy] = entry
        for key, entry in list(found.items()):
            if (original := known_as.get(entry.note.pins)) and original in found and original != key:
                first, known_as[entry.id] = found[original], original
                note = replace(first.note, pin=entry.note.pin)
                found[original] = first._replace(note=note, crossed_off=entry.crossed_off, rules=entry.rules)
                del found[key]
            elif entry.note.pins and (struck := self._taken_back.get(entry.note.pins)):
                found[key] = entry._replace(note=replace(entry.note, text=struck.text))
        return list(found.values())

    @cached_property
    def _taken_back(self) -> dict[str, JournalNote]:
        """By id. A pin outlasts the note that it pinned, and says what that said last."""
        fights = (fight for fight in self.fights if fight.notebook.taken_back)
        return {entry.id: entry for fight in fights for entry in _entries(fight, set(), fight.notebook.taken_back)}

    def pinned(self, rules: str) -> list[JournalNote]:
        """Those on one game's party that are not crossed off, oldest first."""
        return [entry for entry in self._of_game(rules) if entry.is_pinned]

    def latest(self, rules: str, count: int) -> list[JournalNote]:
        """One game's last notes that were never pinned, oldest first."""
        notes = [entry for entry in self._of_game(rules) if not entry.note.pin]
        return notes[max(0, len(notes) - count) :]

    def _of_game(self, rules: str) -> Iterable[JournalNote]:
        return (entry for entry in self.notes if entry.rules == rules)


def _entries(fight: FightPage, crossed_off: set[str], taken_back: Iterable[Note] = ()) -> Iterator[JournalNote]:
    said = Counter[tuple[str, str]]()
    for note in (*fight.notebook.notes, *taken_back):
        yield JournalNote(note, fight, note.pin in crossed_off, said[note.likeness], fight.header.rules)
        said[note.likeness] += 1
