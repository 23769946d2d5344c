"""What the fights cannot say for themselves: that one is missing, or is kept outside the folder.

These notes never decide where the party is. Without them the campaign is whole, and only notices less.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import tomli_w
from attrs import Factory, frozen
from attrs import evolve as replace

from pf_tracker.campaign.upgrades import listed_elsewhere
from pf_tracker.errors import Refused
from pf_tracker.records import decode, parse_toml
from pf_tracker.storage.disk import BRIEFLY, Stamp, Status, read_file, real, stamp, was_withheld, write_atomically
from pf_tracker.storage.layout import RECORDS

_NOTICE = "# Written by pf-tracker, so that it can tell when a fight is missing.\n"


@frozen(repr=False)
class Holder:
    """A fight that had the party when it was last played."""

    rules: str
    fight: str
    name: str
    file: str
    changed: datetime
    """When it was saved."""
    writer: str = ""
    mark: str = ""


@frozen(repr=False)
class Notes:
    """A file inside the campaign is named from its folder, so that the folder can move."""

    folder: str = ""
    """Where the campaign was when it noted files outside itself."""
    elsewhere: dict[str, str] = Factory(dict)
    """Each file outside saves/ that has been played in, the latest last, with the id of its fight."""
    holders: tuple[Holder, ...] = ()
    passed_over: tuple[str, ...] = ()
    """Missing or broken files that the GM chose to go on without."""


class Whereabouts:
    def __init__(self, home: Path) -> None:
        self._home = real(home)
        self._path = self._home / "whereabouts.toml"
        self._stamp: Stamp = None
        self._notes = Notes()
        self._unwritten = False

    @property
    def notes(self) -> Notes:
        if (on_disk := stamp(self._path)) != self._stamp:
            try:
                notes = RECORDS.structure(parse_toml(decode(read_file(self._path, BRIEFLY))), Notes)
                self._notes, self._stamp = self._own(notes), on_disk
            except Refused as refusal:
                if on_disk is None or not was_withheld(refusal):
                    self._notes, self._stamp = Notes(), on_disk
        return self._notes

    def _own(self, notes: Notes) -> Notes:
        """A copy of a campaign leaves the files outside it to the original."""
        if notes.folder and real(Path(notes.folder)) != self._home and Path(notes.folder, "saves").is_dir():
            inside = {file: fight for file, fight in notes.elsewhere.items() if not Path(file).is_absolute()}
            return replace(notes, folder="", elsewhere=inside)
        return notes

    def write(self, notes: Notes) -> None:
        """The disk may be full. The notes then hold for this run, and each later call tries again."""
        outside = any(Path(file).is_absolute() for file in notes.elsewhere)
        notes = replace(notes, folder=str(self._home) if outside else "")
        if notes == self.notes and list(notes.elsewhere) == list(self._notes.elsewhere) and not self._unwritten:
            return
        self._notes, self._unwritten = notes, True
        text = _NOTICE + tomli_w.dumps(RECORDS.unstructure(notes))
        with suppress(Refused):
            self._stamp = Status.of(write_atomically(self._path, [text.encode(errors="replace")], flush=False))
            self._unwritten = False

    def name_of(self, path: Path) -> str:
        return path.relative_to(self._home).as_posix() if path.is_relative_to(self._home) else str(path)

    def path_of(self, file: str) -> Path:
        return self._home / file

    def elsewhere(self) -> list[Path]:
        return [self.path_of(file) for file in self.notes.elsewhere]

    def gone(self, fight: str) -> Path | None:
        """The file outside saves/ in which that fight was last played, if it is no longer there."""
        file = next((file for file, held in reversed(self.notes.elsewhere.items()) if held == fight), None)
        return self.path_of(file) if file and not stamp(self.path_of(file)) else None

    def unclaimed(self) -> list[Path]:
        """Files that the campaign follows, though they may belong to the one that it is a copy of."""
        return listed_elsewhere(self._home)
