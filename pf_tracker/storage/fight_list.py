"""A fight as the list of fights knows it: from the two ends of its file, without reading the steps."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pf_tracker.errors import Refused
from pf_tracker.fight.notebook import Notebook
from pf_tracker.fight.summary import Summary
from pf_tracker.rules import game_type
from pf_tracker.storage.disk import read_file, was_withheld
from pf_tracker.storage.fight_format import parse_step, read_fight
from pf_tracker.storage.header import Header
from pf_tracker.storage.layout import STEP, has_end, may_be_a_fight, read_header, read_layout, version_of
from pf_tracker.storage.lineage import arrived_at
from pf_tracker.storage.upgrades import FORMAT

_HEAD_BYTES, _TAIL_BYTES = 4_096, 256


class Entry(NamedTuple):
    path: Path
    header: Header
    cut_off: bool = False
    whole_mark: str | None = None
    """If it is cut off, the mark of the party that the whole file had."""
    lost_its_party: bool = False
    """It is cut off before anyone of the party is in it."""


class Broken(NamedTuple):
    """A file among the fights that cannot be read."""

    path: Path
    problem: str
    stray: bool = False
    """It shows no sign of ever having been a fight."""
    held: bool = False
    """The system would not give it, so it may be readable in a moment."""


def read_entry(path: Path) -> Entry | Broken:
    with suppress(OSError, Refused), path.open("rb", buffering=0) as file:
        head = tail = file.read(_HEAD_BYTES)
        if version_of(head) != FORMAT or STEP not in head:
            head = tail = read_file(path)
        elif len(head) == _HEAD_BYTES:
            file.seek(-_TAIL_BYTES, 2)
            tail = file.read()
        if (header := read_header(head)[0]).summary != Summary() and has_end(tail[-_TAIL_BYTES:]):
            return Entry(path, header)
    # The summary is missing, or may tell of steps that are gone.
    return read_whole_entry(path)


def read_notebook(entry: Entry) -> Notebook:
    """For a header whose notebook is `unread`. Only the steps that hold a note are parsed."""
    from pf_tracker.storage.upgrades.notes import foes_named_in, notes_as_typed

    laid_out, game = read_layout(read_file(entry.path)), game_type(entry.header.rules)
    played = laid_out.steps[: laid_out.position]
    tables = (table for table in played if b"noted" in table.text)
    steps = (parse_step(table.text, game, table.mark, laid_out.version) for table in tables)
    notes = tuple(note for step in steps for note in notes_as_typed(step, entry.header.created))
    return Notebook(notes, met=foes_named_in(b"".join(table.text for table in played)))


def read_whole_entry(path: Path) -> Entry | Broken:
    data = b""
    try:
        saved = read_fight(data := read_file(path))
    except Refused as refusal:
        stray = not (path.name[:4].isdigit() or may_be_a_fight(data[:_HEAD_BYTES]))
        return Broken(path, f"{path.name}: {refusal}", stray, held=was_withheld(refusal))
    if not saved.cut_off:
        return Entry(path, saved.header)
    has_party = arrived_at(saved.history) or any(member.stays for member in saved.history.fight.roster.values())
    return Entry(path, saved.header, True, read_header(data)[0].party.mark, not has_party)
