"""What one fight adds to the campaign's journal. Each save holds it ahead of the steps."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from attrs import evolve as replace
from attrs import frozen

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Fight, Find
from pf_tracker.fight.step_index import has_verb
from pf_tracker.fight.steps import Step

NOTE, PIN, CROSS_OFF = "note", "pin", "cross-off"
"""The verbs by which the GM writes in it. An encounter's notes and the tracker's own remarks are not in it."""
_MAY_PIN = (NOTE, PIN, "cue", "encounter")


@frozen(repr=False)
class Note:
    text: str
    written: datetime
    about: str = ""
    """The name of whoever it is on."""
    pin: str = ""
    """Its id, if it was pinned to the party."""
    pins: str = ""
    """The id of an earlier note. The journal has the two as one."""
    first_words: str = ""
    """What it said before it was first reworded, if it has been."""

    @property
    def as_first_written(self) -> str:
        return self.first_words or self.text

    @property
    def likeness(self) -> tuple[str, str]:
        """A pin has the words of the note that it pins, and must not be taken for it."""
        return self.as_first_written, self.pins

    @property
    def in_full(self) -> str:
        return f"{self.about}: {self.text}" if self.about else self.text


@frozen(repr=False)
class Notebook:
    notes: tuple[Note, ...] = ()
    crossed_off: tuple[str, ...] = ()
    """The pins that were crossed off here, whichever fight they were written in."""
    met: tuple[str, ...] = ()
    """Each kind of monster that ever joined, and each name of its own that one had."""
    unread: bool = False
    """The steps may hold notes and foes that are not listed here."""
    taken: tuple[Find, ...] = ()
    """What was taken here of the treasure that earlier fights left."""
    taken_back: tuple[Note, ...] = ()
    """The notes that were undone or struck. One that comes back keeps its time."""


def notebook_of(history: History, before: Notebook, now: datetime, only_added: bool = False) -> Notebook:
    """Steps have no time, so a note keeps the one that it had `before`, and a new one is dated `now`.

    If steps were `only_added` since, a note with the words of one that was taken back is a new one.
    """
    steps = history.steps_that(has_verb(CROSS_OFF, *_MAY_PIN))
    crossed_off = (event.pin for step in steps for event in step.events if type(event) is e.CrossedOff)
    may_be_back, still_gone = ((), before.taken_back) if only_added else (before.taken_back, ())
    notes, gone = _dated_as((*before.notes, *may_be_back), _notes_in(steps, history.fight, now))
    met = tuple(dict.fromkeys(_met(history.fight)))
    return Notebook(
        notes, tuple(crossed_off), met, taken=history.fight.taken_from_earlier, taken_back=gone + still_gone
    )


def _notes_in(steps: Iterable[Step], fight: Fight, written: datetime) -> Iterator[Note]:
    for step in steps:
        for event in step.events:
            if type(event) is e.Noted and (step.verb == NOTE or event.pin):
                about = "" if event.who is None else fight[event.who].name
                yield Note(event.text, written, about, event.pin, event.pins, event.first_words)


def _dated_as(before: Iterable[Note], notes: Iterable[Note]) -> tuple[tuple[Note, ...], tuple[Note, ...]]:
    """The notes, each with the time that it had, and those from `before` that are not among them."""
    unmatched: dict[tuple[str, str], list[Note]] = {}
    for note in before:
        unmatched.setdefault(note.likeness, []).append(note)
    dated = tuple(
        replace(note, written=earlier.pop(0).written) if (earlier := unmatched.get(note.likeness)) else note
        for note in notes
    )
    return dated, tuple(note for alike in unmatched.values() for note in alike)


def _met(fight: Fight) -> Iterator[str]:
    for monster in fight.roster.values():
        if not monster.stays:
            yield monster.kind
            if not monster.is_numbered:
                yield monster.name
