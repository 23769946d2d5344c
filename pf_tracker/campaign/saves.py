"""The campaign's fights, as their files have them now. File times tell only which must be read again."""

import os
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from attrs import evolve as replace

from pf_tracker.campaign import glance
from pf_tracker.campaign.whereabouts import Whereabouts
from pf_tracker.errors import Refused, at
from pf_tracker.fight.notebook import Notebook
from pf_tracker.storage import copies
from pf_tracker.storage.disk import PATIENTLY, Stamp, Status, read_file, real, stamp, unused, write_atomically
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_list import Broken, Entry, read_entry, read_notebook, read_whole_entry

_LONG_AGO = datetime(1972, 1, 1, tzinfo=UTC)
_WORTH_KEEPING = 5


class Listing(NamedTuple):
    fights: list[Entry]
    """Newest first. A fight is here more than once only if its copies differ."""
    superseded: list[Entry]
    """Copies that have nothing which one of `fights` lacks."""
    broken: list[Broken]
    latest: datetime
    """When any of them was last saved."""

    def copies_of(self, fight: str) -> list[Entry]:
        return [entry for entry in self.fights if entry.header.id == fight]

    def line_of(self, rules: str) -> list[Entry]:
        """Those through which one game's party can pass."""
        return [entry for entry in self.fights if entry.header.rules == rules and not entry.header.branch_of]


class Saves:
    def __init__(self, home: Path) -> None:
        self.folder = real(home / "saves")
        self.whereabouts = Whereabouts(home)
        self.spares = self.folder / "elsewhere"
        """The campaign's own copy of each fight that is played outside it."""
        self._followers_file = home / ".followers"
        self._stamps: dict[str, Status] = {}
        self._read: dict[str, Entry | Broken] = {}
        self._listing: Listing | None = None
        self._held_since: dict[Path, float] = {}
        self._glancing = False
        self.passed_by = 0
        """How many files the glance has left out."""
        self.likenesses: dict[tuple[Path, str], tuple[str, str]] = {}
        """For `PartyLine`, which has to read a whole fight for each."""
        self._spares_written: dict[Path, Status] = {}
        self._notebooks: dict[tuple[Path, Stamp], Notebook] = {}
        self._sums: dict[Path, tuple[Stamp, int]] = {}
        self._extended_by: dict[tuple[Path, Stamp], datetime] = {}
        self._played_on: dict[Path, tuple[datetime | None, datetime]] = {}
        """For each file that this program has saved: the save that it went on from, and its own."""

    @cached_property
    def followers(self) -> dict[str, str]:
        """By marks, which fight was found to follow which. Finding that out means reading both of them whole."""
        with suppress(Refused, ValueError):
            return dict(line.split() for line in read_file(self._followers_file).decode().splitlines())
        return {}

    def note_followers(self, found: dict[str, str]) -> None:
        self.followers.update(found)
        if len(found) >= _WORTH_KEEPING:
            with suppress(Refused):
                write_atomically(self._followers_file, ["\n".join(map(" ".join, self.followers.items())).encode()])

    def holds(self, path: Path) -> bool:
        """Whether a fight at this path is one of the campaign's."""
        path = real(path.parent) / path.name
        if _is_listed(path.name) and path.parent in (self.folder, self.spares):
            return True
        return path in self.whereabouts.elsewhere() or path in self.whereabouts.unclaimed()

    def time_to_pass(self) -> datetime:
        """A save dated after this is the campaign's latest, even if some computer's clock was wrong."""
        if self._listing and self._listing.latest < datetime.now(UTC):
            return self._listing.latest
        return self.listing().latest

    def take_in(self, file: FightFile, saved_before: datetime | None = None) -> None:
        """Follow a fight that has just been saved, and keep a copy of it if it is outside saves/."""
        self._played_on[file.path] = saved_before, file.header.saved
        if file.path.parent == self.folder and _is_listed(file.path.name):
            return
        notes, name = self.whereabouts.notes, self.whereabouts.name_of(file.path)
        noted = {other: fight for other, fight in notes.elsewhere.items() if other != name} | {name: file.header.id}
        with suppress(Refused):  # The campaign's disk may be the one that is full. Each later save tries again.
            self._write_spare(file)
        self.whereabouts.write(replace(notes, elsewhere=noted))

    def _write_spare(self, file: FightFile) -> None:
        """A sync tool may have put another computer's copy in its place. That is kept if it has more."""
        spare, theirs = self.spares / f"{file.header.id}.toml", None
        if stamp(spare) not in (None, self._spares_written.get(spare)):
            with suppress(Refused):
                theirs = None if copies.extends(file.data, data := read_file(spare, PATIENTLY)) else data
        if theirs:
            write_atomically(unused(spare), [theirs])
        self._spares_written[spare] = Status.of(write_atomically(spare, [file.data]))

    def has_all_of(self, file: FightFile, copy: Entry) -> bool:
        with at(copy.path):
            return copies.extends(file.data, read_file(copy.path, PATIENTLY))

    def is_in(self, file: FightFile, copy: Entry) -> bool:
        with at(copy.path):
            return copies.extends(read_file(copy.path, PATIENTLY), file.data)

    def is_spare(self, path: Path) -> bool:
        """Whether it stands for a file outside, or is outside and unclaimed. Play then goes on in a new one."""
        outside = Path(self.whereabouts.name_of(path)).is_absolute() and path.parent != self.folder
        unclaimed = outside and path not in self.whereabouts.elsewhere() and path in self.whereabouts.unclaimed()
        return unclaimed or path.parent == self.spares

    def found_broken(self, path: Path) -> bool:
        """Its header can be read, but it would not open. Says whether it is now listed as broken."""
        self._read[str(path)], self._listing = (entry := read_whole_entry(path)), None
        return isinstance(entry, Broken)

    def notebook_of(self, entry: Entry) -> Notebook:
        """A fight that has not been saved since notes were listed in headers is read for them once."""
        if not entry.header.notebook.unread:
            return entry.header.notebook
        if (key := (entry.path, self._stamps[str(entry.path)])) not in self._notebooks:
            with suppress(Refused):  # Opening the fight says what is wrong with it.
                self._notebooks[key] = read_notebook(entry)
        return self._notebooks.get(key, entry.header.notebook)

    def is_settling(self) -> bool:
        """Whether a file has only just become unreadable, as when antivirus or a sync tool holds it."""
        now, held = time.monotonic(), (broken.path for broken in self.listing().broken if broken.held)
        self._held_since = {path: self._held_since.get(path, now) for path in held}
        return any(now - since < PATIENTLY for since in self._held_since.values())

    def settled(self) -> Listing:
        """As `listing`, once no file is settling."""
        while self.is_settling():
            time.sleep(0.05)
        return self.last_listing()

    @contextmanager
    def at_a_glance(self) -> Iterator[None]:
        """For launching: inside, the listing stands still and leaves out the fights of long ago.

        The line is then as it would be had they been deleted. They are read as soon as the screen is up.
        """
        stamps = dict(self._files())
        holders = {str(self.whereabouts.path_of(holder.file)) for holder in self.whereabouts.notes.holders}
        if past := glance.long_past(stamps) - holders:
            recent = self._list({file: on_disk for file, on_disk in stamps.items() if file not in past})
            lines = (recent.line_of(rules) for rules in {entry.header.rules for entry in recent.fights})
            self._glancing = not recent.broken and all(any(e.header.party.played for e in line) for line in lines)
            self.passed_by = len(past) if self._glancing else 0
        try:
            yield
        finally:
            self._glancing, self.passed_by = False, 0

    def listing(self) -> Listing:
        """The same object as last time if nothing has changed."""
        return self._listing if self._glancing and self._listing else self._list(dict(self._files()))

    def last_listing(self) -> Listing:
        """Without looking at the disk again, for what is asked at every key."""
        return self._listing or self.listing()

    def _list(self, stamps: dict[str, Status]) -> Listing:
        if self._listing and stamps == self._stamps and not any(broken.held for broken in self._listing.broken):
            return self._listing
        doubtful = {str(self.whereabouts.path_of(file)) for file in self.whereabouts.notes.passed_over}
        read = {}
        for file, on_disk in stamps.items():
            entry = self._read.get(file) if self._stamps.get(file) == on_disk else None
            if entry is None or (isinstance(entry, Broken) and entry.held):
                entry = (read_whole_entry if file in doubtful else read_entry)(Path(file))
            read[file] = entry
        self._stamps, self._read = stamps, read
        self._listing = self._sorted_out()
        return self._listing

    def _files(self) -> Iterator[tuple[str, Status]]:
        for folder in (self.folder, self.spares):
            with suppress(OSError), os.scandir(folder) as found:
                for file in found:
                    with suppress(OSError):
                        if _is_listed(file.name) and file.is_file():
                            yield file.path, Status.of(file.stat())
        for path in (*self.whereabouts.elsewhere(), *self.whereabouts.unclaimed()):
            if (on_disk := stamp(path)) and path.is_file():
                yield str(path), on_disk

    def _sorted_out(self) -> Listing:
        by_id, fights, superseded = defaultdict(list), [], []
        readable = [entry for entry in self._read.values() if isinstance(entry, Entry)]
        for entry in readable:
            by_id[entry.header.id].append(entry)
        for entries in by_id.values():
            kept = self._not_superseded(entries) if len(entries) > 1 else entries
            fights += [_with_saves_of(kept[0], entries)] if len(entries) > len(kept) == 1 else kept
            superseded += [entry for entry in entries if not any(entry is other for other in kept)]
        fights.sort(key=lambda entry: entry.header.created, reverse=True)
        broken = sorted(entry for entry in self._read.values() if isinstance(entry, Broken))
        latest = max((entry.header.saved for entry in readable), default=_LONG_AGO)
        return Listing(fights, superseded, broken, latest)

    def _not_superseded(self, entries: Iterable[Entry]) -> list[Entry]:
        """Of copies that are alike, the one kept is the one that the GM plays in."""
        outside = set(self.whereabouts.elsewhere())

        def preference(entry: Entry) -> tuple[object, ...]:
            path = entry.path
            return entry.cut_off, path not in outside, path.parent == self.spares, len(path.name), path.name

        distinct: dict[int, Entry] = {}
        for entry in sorted(entries, key=preference):
            distinct.setdefault(self._sum_of(entry.path), entry)
        kept: list[Entry] = []
        for entry in sorted(distinct.values(), key=lambda entry: entry.header.saved, reverse=True):
            if not any(self._extends(other, entry) for other in kept):
                kept = [*(other for other in kept if not self._extends(entry, other)), entry]
        return kept

    def _sum_of(self, path: Path) -> int:
        on_disk = self._stamps[str(path)]
        if path not in self._sums or self._sums[path][0] != on_disk:
            try:
                self._sums[path] = on_disk, crc32(read_file(path, PATIENTLY))
            except Refused:
                return hash(path)
        return self._sums[path][1]

    def _extends(self, longer: Entry, shorter: Entry) -> bool:
        """Playing on never drops a step, so the open fight need not be compared again after each one."""
        key = (shorter.path, self._stamps[str(shorter.path)])
        if (before := self._extended_by.get(key)) and self._played_on.get(longer.path) == (before, longer.header.saved):
            self._extended_by[key] = longer.header.saved
            return True
        with suppress(Refused):
            if copies.extends(read_file(longer.path, PATIENTLY), read_file(shorter.path, PATIENTLY)):
                self._extended_by[key] = longer.header.saved
                return True
        return False


def _with_saves_of(latest: Entry, copies: Iterable[Entry]) -> Entry:
    """It has all that its copies have, so it counts as having been through their saves."""
    saves = sorted(save for copy in copies for save in copy.header.writers.items())
    return latest._replace(header=replace(latest.header, writers=dict(saves)))


def _is_listed(name: str) -> bool:
    return name.endswith(".toml") and not name.startswith(".")
