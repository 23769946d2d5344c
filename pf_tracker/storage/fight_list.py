"""A fight as the list of fights knows it: from the two ends of its file, without reading the steps."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Summary, summarize
from pf_tracker.records import read_bytes
from pf_tracker.storage.fight_format import Header, has_end, may_be_a_fight, read_fight, read_header

_HEAD_BYTES, _TAIL_BYTES = 4_096, 256


class Entry(NamedTuple):
    """A fight in the list. One that cannot be read has a `problem` in place of a header."""

    path: Path
    header: Header | None
    problem: str = ""
    cut_off: bool = False
    stray: bool = False
    """It cannot be read, and shows no sign of ever having been a fight."""

    @property
    def finished(self) -> bool:
        return self.header is not None and self.header.summary.outcome not in ("setup", "running")


def read_entry(path: Path) -> Entry:
    head = b""
    with suppress(OSError, Refused), path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
        header = read_header(head)
        file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
        if header.summary != Summary() and has_end(file.read()):
            return Entry(path, header)
    # The summary is missing, or may tell of steps that are gone.
    try:
        saved = read_fight(read_bytes(path, limits.FIGHT_FILE_BYTES))
    except Refused as refusal:
        dated = path.name[:4].isdigit()
        return Entry(path, None, f"{path.name}: {refusal}", stray=not (dated or may_be_a_fight(head)))
    return Entry(path, replace(saved.header, summary=summarize(saved.history.fight)), cut_off=saved.cut_off)
