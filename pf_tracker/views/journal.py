"""The GM's notes in words."""

from pf_tracker.fight.notebook import Note


def standing(note: Note, crossed_off: bool) -> str:
    return "crossed off" if crossed_off else "pinned" if note.pin else "note"


def date_of(note: Note) -> str:
    return f"{note.written:%Y-%m-%d}"


def note_line(note: Note, crossed_off: bool, fight: str) -> str:
    mark = f"[{standing(note, crossed_off)}] " if note.pin else ""
    return f"{date_of(note)}  {fight}  {mark}{note.in_full}"
